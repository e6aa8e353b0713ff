import type { Location } from "../../model/result.ts";
import type { Slipped } from "../observe/trial.ts";
import type { Findings } from "../score/findings.ts";

const HEADLINES = {
  format: "The output differs in letter case, spacing or line breaks.",
  prompts: "The prompts are not the ones that the assignment gives.",
};

/** The slips that cost a deduction, with an example of each kind. */
export class SlipLog {
  private readonly found = new Map<string, Slipped & { isHidden: boolean }>();

  add(slips: Map<string, Slipped>, isHidden: boolean, location: Location | undefined): void {
    for (const [kind, slip] of slips)
      if (this.found.get(kind)?.isHidden ?? true) this.found.set(kind, { ...slip, location, isHidden });
  }

  /** An example from a hidden check would give that check away. */
  deductions(): Findings["slips"] {
    const deductions: Findings["slips"] = {};
    for (const id of new Set([...this.found.values()].map(({ deduction }) => deduction))) {
      const shown = [...this.found.values()].filter(({ deduction, isHidden }) => deduction === id && !isHidden);
      const message = [HEADLINES[id], ...new Set(shown.map(({ text }) => text))].join(" ");
      deductions[id] = { message, difference: shown[0]?.difference, location: shown[0]?.location };
    }
    return deductions;
  }
}
