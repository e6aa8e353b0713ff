import { listed } from "../../model/notation.ts";
import { type CheckResult, itemOf } from "../../model/result.ts";
import type { Finding } from "./findings.ts";

/**
 * Where one slip fails several items, the dearest pays and the others become its consequences. `findings` are those
 * of `checks`, in the same order.
 */
export function chargeOnce(checks: CheckResult[], findings: Finding[]): CheckResult[] {
  const payers = new Map<CheckResult, string[]>();
  for (const [number, lines] of new Map(findings.flatMap(({ slip }) => (slip ? [[slip.number, slip.lines]] : [])))) {
    const mended = checks.filter((_, at) => findings[at]?.slip?.number === number);
    const lostBy = (item: string): number =>
      mended.reduce((lost, { id, maxScore, score }) => lost + (itemOf(id) === item ? maxScore - score : 0), 0);
    const isHidden = (item: string): number => Number(mended.every(({ id, hidden }) => itemOf(id) !== item || hidden));
    // Of equally dear items, one that the student can see.
    const charged = [...new Set(mended.map(({ id }) => itemOf(id)))]
      .sort((a, b) => lostBy(b) - lostBy(a) || isHidden(a) - isHidden(b))
      .slice(0, lines);
    for (const check of mended) if (!charged.includes(itemOf(check.id))) payers.set(check, charged);
  }

  const stillPays = (item: string): boolean =>
    checks.some((check) => itemOf(check.id) === item && check.status === "failed" && !payers.has(check));
  const payersFor = (item: string): string[] =>
    stillPays(item) ? [item] : ([...payers].find(([{ id }]) => itemOf(id) === item)?.[1] ?? [item]);
  return checks.map((check) => {
    const causes = payers.get(check) ?? (check.causes && [...new Set(check.causes.flatMap(payersFor))]);
    if (!causes || causes.join() === check.causes?.join()) return check;
    if (!payers.has(check) && check.status !== "consequence") return { ...check, causes };
    const { id, maxScore, hidden } = check;
    const message = `Goes wrong only because of ${listed(causes)}.`;
    return { id, status: "consequence", score: maxScore, maxScore, message, ...(hidden && { hidden }), causes };
  });
}
