import { doubtsOf, reviewFields } from "../../model/doubt.ts";
import { listed } from "../../model/notation.ts";
import { type Result, roundPoints, type Salvage } from "../../model/result.ts";

/**
 * The Result of a program that does not compile, given that of the mended one. Without a `compile` deduction the mark
 * stays as it is, and a person decides.
 */
export function salvaged(asIs: Result, mended: Result, edits: Salvage["edits"], deduction: number | undefined): Result {
  const [before, after] = [asIs.score ?? 0, mended.score ?? 0];
  if (mended.status !== "graded" || after <= before) return asIs;
  const salvage = { score: after, edits };
  const mends = listed([...new Set(edits.map(({ mend }) => mend))]);
  const location = asIs.location ?? (edits[0] && { file: edits[0].file, line: edits[0].line });
  if (deduction === undefined) {
    const message = `It does not compile, but would earn ${after} once ${mends}.`;
    return { ...asIs, salvage, ...reviewFields([...doubtsOf(asIs), { kind: "salvage", message, location }]) };
  }
  const score = Math.max(0, roundPoints(after - deduction));
  if (score <= before) return { ...asIs, salvage };
  const message = [`It does not compile. It was graded as it would be once ${mends}.`, asIs.message ?? []]
    .flat()
    .join("\n");
  const lacking = doubtsOf(asIs).filter(({ kind }) => kind === "missing-package");
  return {
    ...mended,
    score,
    salvage,
    deductions: [...mended.deductions, { id: "compile", points: deduction, message, location }],
    ...reviewFields([...doubtsOf(mended), ...lacking]),
  };
}
