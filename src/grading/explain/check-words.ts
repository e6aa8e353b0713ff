import { listed } from "../../model/notation.ts";
import type { CheckResult } from "../../model/result.ts";
import type { Check } from "../../model/spec.ts";
import type { Verdict } from "../attribute/verdict.ts";
import type { Account, Doubted, Repair, Sighting } from "../observe/evidence.ts";
import { hintFor } from "./hints.ts";

type Words = Pick<
  CheckResult,
  "message" | "mistake" | "location" | "difference" | "errorOutput" | "declaration" | "wrongAnswers" | "lintFindings"
>;

/** What a student is told of one check. */
export function wordsFor({ status, sighting, causes = [], surcharge }: Verdict, check: Check): Words {
  if (surcharge)
    return {
      message: surcharge.message,
      mistake: surcharge.message,
      location: surcharge.location,
      declaration: surcharge.declaration,
    };
  if (!sighting || status === "passed") return { message: "" };
  if (status === "consequence") return { message: consequence(sighting.repairs, causes, check) };
  if (status === "undecided") {
    const { message, location } = reasonFor(sighting);
    return { message: sentences(sighting.outcome === "unobserved" && sighting.account?.text, message), location };
  }
  if (sighting.outcome !== "fail")
    return sighting.outcome === "unobserved" && sighting.unwritten ? told(sighting.unwritten) : { message: "" };

  const { account, tally, repairs } = sighting;
  const words = told(
    account,
    tally && `Wrong on ${tally.wrong.toLocaleString("en-US")} of ${tally.of.toLocaleString("en-US")} ${tally.noun}.`,
    whatWasReplaced(repairs),
    !account.takesNoHint && hintFor(account, check.hints),
    causes.length > 0 && `Fix ${listed(causes)} first.`,
  );
  if (causes.length > 0) return { ...words, mistake: `It fails because of ${listed(causes)}` };
  return { ...words, wrongAnswers: repairs.length === 0 ? sighting.wrongAnswers : undefined };
}

/** Why the points of an undecided check wait for a person. */
export function reasonFor(sighting: Sighting): Doubted {
  if (sighting.outcome === "unobserved") return sighting.why;
  const message = `It was seen to work only with ${listed(sighting.repairs.map(({ name }) => name ?? "other code"))} replaced, which could not be judged either.`;
  return { kind: "undecided", message };
}

function consequence(repairs: Repair[], causes: string[], { id }: Check): string {
  const lent = namesOf(repairs, "lent-class");
  if (lent) return `Goes wrong only because of ${lent}: it is right with the reference's in place of yours.`;
  const [part] = repairs.flatMap(({ paidBy }) => paidBy);
  const isOfSameItem = causes.length === 1 && id.startsWith(`${causes[0]}/`) && part?.startsWith(`${causes[0]}/`);
  return `Goes wrong only because of ${isOfSameItem ? `the fault under ${part}` : listed(causes)}.`;
}

/** A value that the program gave only under a repair is not one that the student can see at home. */
function whatWasReplaced(repairs: Repair[]): string | undefined {
  const replaced = [namesOf(repairs, "lent-class"), namesOf(repairs, "stand-in")].filter(Boolean);
  const changes = [
    ...(replaced.length > 0 ? [`a right version of ${listed(replaced)} in place of yours`] : []),
    ...repairs.filter(({ kind }) => kind === "edit").map(({ name }) => `the fault under ${name} mended`),
  ];
  return changes.length > 0 ? `That is with ${listed(changes)}.` : undefined;
}

function namesOf(repairs: Repair[], kind: Repair["kind"]): string {
  return listed(repairs.flatMap((repair) => (repair.kind === kind && repair.name) || []));
}

function told(account: Account, ...more: (string | false | undefined)[]): Words {
  const { text, mistake, location, difference, errorOutput, declaration, lintFindings } = account;
  return { message: sentences(text, ...more), mistake, location, difference, errorOutput, declaration, lintFindings };
}

function sentences(...all: (string | false | undefined)[]): string {
  return all.filter(Boolean).join(" ");
}
