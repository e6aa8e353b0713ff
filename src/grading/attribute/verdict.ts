import { type CheckStatus, itemOf, roundPoints } from "../../model/result.ts";
import type { Check, Spec } from "../../model/spec.ts";
import { type Evidence, isCleared, type Repair, type Sighting, showsFault } from "../observe/evidence.ts";
import { type Surcharge, surchargesOn } from "./surcharges.ts";

export interface Verdict {
  status: CheckStatus;
  score: number;
  /** The sighting that the status rests on. */
  sighting?: Sighting;
  /** The items that pay for the faults behind a consequence, or behind a failed check that takes no repairs. */
  causes?: string[];
  /** A wrong signature or a habit that takes some of this check's points. */
  surcharge?: Surcharge;
}

type Rubric = Pick<Spec, "checks" | "slips" | "habits" | "deductions" | "signatureCosts" | "classes" | "caseSets">;

/** Gives each check its status and its points. This is the only place that does, and it runs nothing. */
export function verdictsOn(evidence: Evidence, rubric: Rubric): Verdict[] {
  const ledger = new Ledger(evidence, rubric);
  const verdicts = rubric.checks.map((check) => ledger.verdictOn(check));
  const scores = verdicts.map(({ score }) => score);
  return surchargesOn(scores, evidence, rubric).map((surcharge, at) =>
    surcharge
      ? { status: "failed", score: roundPoints((scores[at] ?? 0) - surcharge.points), surcharge }
      : (verdicts[at] as Verdict),
  );
}

/** Works out who pays. Whether a repair is paid for depends on other checks' verdicts, so each is found on demand. */
class Ledger {
  private readonly rubric: Rubric;
  private readonly sightings: Map<Check, Sighting[] | undefined>;
  /** A check has `undefined` while its verdict is being found, so that two checks can never excuse each other. */
  private readonly verdicts = new Map<Check, Verdict | undefined>();

  constructor({ checks }: Evidence, rubric: Rubric) {
    this.rubric = rubric;
    this.sightings = new Map(rubric.checks.map((check, at) => [check, checks[at]?.sightings]));
  }

  verdictOn(check: Check): Verdict {
    const known = this.verdicts.get(check);
    if (known) return known;
    this.verdicts.set(check, undefined);
    const verdict = this.weigh(check);
    this.verdicts.set(check, verdict);
    return verdict;
  }

  private weigh(check: Check): Verdict {
    const sightings = this.sightings.get(check);
    if (check.test.kind === "manual") return { status: "unmarked", score: 0 };
    if (!sightings) return { status: "skipped", score: 0 };

    for (const sighting of sightings.filter(({ outcome }) => outcome === "pass")) {
      if (sighting.repairs.length === 0) return { status: "passed", score: check.points, sighting };
      const payers = sighting.repairs.map((repair) => this.payersOf(repair, check));
      if (payers.every((items) => items.length > 0))
        return { status: "consequence", score: check.points, sighting, causes: [...new Set(payers.flat())] };
    }

    const sighting = sightings.findLast(showsFault);
    if (!sighting) return { status: "undecided", score: 0, sighting: sightings.at(-1) };
    const behind = sighting.outcome === "fail" ? this.itemsPayingFor(this.checksWith(sighting.behind ?? [])) : [];
    return { status: "failed", score: scoreOf(check, sighting), sighting, causes: behind[0] ? behind : undefined };
  }

  /** The items that pay for a repair. There are none if it is the asking check itself that must. */
  private payersOf({ paidBy, paidElsewhere, lines }: Repair, asker: Check): string[] {
    const failing = this.checksWith(paidBy);
    const chosen = lines !== undefined && this.rubric.slips.chargeOnce ? this.dearest(failing, lines) : failing;
    if (chosen.includes(asker)) return [];
    const items = this.itemsPayingFor(chosen);
    return items.length === 0 && paidElsewhere ? [paidElsewhere] : items;
  }

  /** A check that is itself excused passes the bill on to whatever pays for it. */
  private itemsPayingFor(checks: Check[]): string[] {
    const items = checks.flatMap((check) => {
      if (this.verdicts.has(check) && !this.verdicts.get(check)) return [];
      const { status, causes = [] } = this.verdictOn(check);
      return status === "failed" ? [itemOf(check.id)] : causes;
    });
    return [...new Set(items)];
  }

  /** Of the checks that one edit mends, those of the items that lose most: one item for each line that it changes. */
  private dearest(mended: Check[], lines: number): Check[] {
    const liable = mended.filter((check) => !isCleared({ sightings: this.sightings.get(check) ?? [] }));
    const partsOf = (item: string): Check[] => liable.filter(({ id }) => itemOf(id) === item);
    const lossOf = (item: string): number =>
      partsOf(item).reduce(
        (loss, check) => loss + check.points - scoreOf(check, this.sightings.get(check)?.findLast(showsFault)),
        0,
      );
    // Of equally dear items, one that the student can see pays.
    const isHidden = (item: string): number => Number(partsOf(item).every(({ hidden }) => hidden));
    return [...new Set(liable.map(({ id }) => itemOf(id)))]
      .sort((a, b) => lossOf(b) - lossOf(a) || isHidden(a) - isHidden(b))
      .slice(0, lines)
      .flatMap(partsOf);
  }

  private checksWith(ids: string[]): Check[] {
    return this.rubric.checks.filter(({ id }) => ids.includes(id));
  }
}

/** Partial credit is rounded down, so that a check which failed never shows all of its points. */
function scoreOf({ points }: Check, sighting: Sighting | undefined): number {
  const share = sighting?.outcome === "fail" ? (sighting.share ?? 0) : 0;
  return Math.floor(points * share * 100 + 1e-6) / 100;
}
