import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Result } from "../../model/result.ts";
import type { Passage, SharedMistake } from "../../model/similarity.ts";
import { shortHash } from "../../support/short-hash.ts";
import { groupOf } from "../copies.ts";
import { listingOf } from "../html/listing.ts";
import { printable } from "../printable.ts";
import { count, studentOf } from "../wording.ts";
import { type Page, usePage } from "./context.ts";
import { Gone, Html, ShortList, Stepper, StudentLink } from "./parts.tsx";
import { hrefOf } from "./route.ts";

const FIRST_LEADS = 6;
const CAUTION = "These are leads for a person to judge. They change no mark, and no student sees them.";
const SIDES = ["a", "b"] as const;

interface Side extends Pick<Result, "sources"> {
  title: string;
  /** Absent for work from outside the class. */
  student?: string;
}

interface Lead extends Record<"a" | "b", Side> {
  key: string;
  score: number;
  passages: Passage[];
  mistakes: SharedMistake[];
  /** All who have this program, where there are more than these two. */
  group?: Result[];
}

export function LeadList(): VNode | null {
  const entries = leadsOf(usePage()).map((lead) => (
    <li key={lead.key} class="split">
      <span>
        <a href={hrefOf({ view: "lead", key: lead.key })}>
          {lead.group ? `${lead.group.length} students with one program` : `${lead.a.title} and ${lead.b.title}`}
        </a>{" "}
        <span class="soft">{evidenceOf(lead)}</span>
      </span>
      <span>{lead.score.toFixed(2)}</span>
    </li>
  ));
  if (entries.length === 0) return null;
  return (
    <section>
      <h2>Similar work</h2>
      <p class="soft">{CAUTION} The score, from 0 to 1, only ranks them.</p>
      <ShortList entries={entries} first={FIRST_LEADS} class="leads" rest="weaker" />
    </section>
  );
}

/** Two programs side by side, with the passages that match. */
export function LeadView(): VNode {
  const page = usePage();
  const leads = leadsOf(page);
  const index = leads.findIndex(({ key }) => key === page.route.key);
  const lead = leads[index];
  useLayoutEffect(() => void (lead?.passages[0] && showPassage(lead, lead.passages[0])), [lead?.key]);
  if (!lead) return <Gone>This pair is no longer among the strongest leads.</Gone>;
  return (
    <>
      <Stepper
        up={{ label: "The whole class", route: {} }}
        routes={leads.map(({ key }) => ({ view: "lead", key }))}
        index={index}
      />
      <h1>Similar work, scored {lead.score.toFixed(2)}</h1>
      <p class="soft">{CAUTION}</p>
      {lead.group && (
        <p class="group">
          These {lead.group.length} have one program, but for names and layout. Two of them are shown.
          {lead.group.map((result) => (
            <span key={result.id}>
              {" · "}
              <StudentLink result={result} />
            </span>
          ))}
        </p>
      )}
      {lead.mistakes.map(({ check, mistake, students }) => (
        <p key={check}>
          Both fail <b>{check}</b> in the same way
          {students > 2 ? `, with ${count(students - 2, "other")}` : ", and nobody else does"}: {printable(mistake)}
        </p>
      ))}
      <p class="row">
        {lead.passages.map((passage, i) => (
          <button key={i} type="button" class="button" onClick={() => showPassage(lead, passage)}>
            Passage {i + 1}
          </button>
        ))}
      </p>
      <div class="sides">
        {SIDES.map((side) => {
          const { title, student } = lead[side];
          return (
            <section key={side}>
              <h2>{student ? <a href={hrefOf({ student })}>{title}</a> : title}</h2>
              <Html class="pane" content={listingFor(lead, side).files} />
            </section>
          );
        })}
      </div>
    </>
  );
}

function listingFor(lead: Lead, side: "a" | "b"): ReturnType<typeof listingOf> {
  const matches = lead.passages.map(
    (passage, i) => ({ ...passage[side], look: "match", label: `Passage ${i + 1}` }) as const,
  );
  return listingOf({ sources: lead[side].sources }, matches, `${side}-`);
}

function showPassage(lead: Lead, passage: Passage): void {
  for (const side of SIDES) {
    const line = document.getElementById(listingFor(lead, side).anchorOf(passage[side]) ?? "");
    line?.closest(".pane")?.scrollTo(0, line.offsetTop - 2 * line.offsetHeight);
  }
}

function leadsOf({ leads, find, shown }: Page): Lead[] {
  const student = (id: string): Side | undefined => {
    const found = find(id);
    const result = found && shown(found);
    return result && { title: printable(studentOf(result)), student: result.id, sources: result.sources };
  };
  const outsider = (name: string): Side | undefined => {
    const work = leads.knownWork.find((it) => it.name === name);
    return work && { title: `known work ${printable(name)}`, sources: work.sources };
  };
  const keyOf = ({ a, b }: Record<"a" | "b", string>): string => shortHash(`${a} ${b}`);
  return [
    ...leads.pairs.map((pair) => ({
      ...pair,
      key: keyOf(pair),
      group: groupOf(pair, leads.groups)?.flatMap((id) => find(id) ?? []),
      a: student(pair.a),
      b: student(pair.b),
    })),
    ...leads.known.map((match) => ({
      ...match,
      key: keyOf(match),
      a: student(match.a),
      b: outsider(match.b),
      mistakes: [],
    })),
  ]
    .flatMap(({ a, b, ...rest }) => (a && b ? { ...rest, a, b } : []))
    .sort((one, other) => other.score - one.score);
}

function evidenceOf({ passages, mistakes }: Lead): string {
  const lines = passages.reduce((total, { a }) => total + a.endLine - a.line + 1, 0);
  const shared = mistakes.length > 0 && `${count(mistakes.length, "rare mistake")} in common`;
  return [lines > 0 && `${count(lines, "line")} alike`, shared].filter(Boolean).join(", ");
}
