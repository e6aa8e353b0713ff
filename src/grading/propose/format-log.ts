import type { Location } from "../../model/result.ts";
import type { Evidence } from "../observe/evidence.ts";
import type { FormatDifference } from "../observe/trial.ts";

const HEADLINES = {
  format: "The output differs in letter case, spacing or line breaks.",
  prompts: "The prompts are not the ones that the assignment gives.",
};

/** The differences in the form of the output that cost a deduction, with an example of each kind. */
export class FormatLog {
  private readonly found = new Map<string, FormatDifference & { isHidden: boolean }>();

  add(differences: Map<string, FormatDifference>, isHidden: boolean, location: Location | undefined): void {
    for (const [kind, difference] of differences)
      if (this.found.get(kind)?.isHidden ?? true) this.found.set(kind, { ...difference, location, isHidden });
  }

  /** No example comes from a hidden check, since that would give the check away. */
  deductions(): Evidence["format"] {
    const deductions: Evidence["format"] = {};
    for (const id of new Set([...this.found.values()].map(({ deduction }) => deduction))) {
      const shown = [...this.found.values()].filter(({ deduction, isHidden }) => deduction === id && !isHidden);
      const message = [HEADLINES[id], ...new Set(shown.map(({ text }) => text))].join(" ");
      deductions[id] = { message, difference: shown[0]?.difference, location: shown[0]?.location };
    }
    return deductions;
  }
}
