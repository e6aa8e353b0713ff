import { languageOf } from "../languages/registry.ts";
import type { CheckResult, Result, SourceText } from "../model/result.ts";
import { groupBy } from "../report/findings.ts";
import type { MethodPrint } from "../syntax/tokens.ts";

/**
 * The Results with the shape of each faulty method, by which students with the same method are grouped.
 * The same method fails in the same way, so a file is parsed only if a classmate shares one of its mistakes.
 */
export async function withMethodShapes(results: Result[]): Promise<Result[]> {
  const faults = results.flatMap((result) =>
    result.checks
      .filter(({ status, maxScore }) => status === "failed" && maxScore > 0)
      .map((check) => ({ result, check })),
  );
  const alike = groupBy(faults, ({ check }) => `${check.id} ${check.mistake}`);
  const methodsByText = new Map<string, MethodPrint[]>();
  const shapes = new Map<CheckResult, string | undefined>();
  for (const { result, check } of [...alike.values()].filter(({ length }) => length > 1).flat()) {
    const place = check.suspect ?? check.location;
    const source = result.sources.find(({ path }) => path === place?.file);
    if (!place || !source) continue;
    const methods = methodsByText.get(source.text) ?? (await methodsIn(source));
    methodsByText.set(source.text, methods);
    shapes.set(
      check,
      methods.findLast(({ line, endLine }) => line <= place.line && place.line <= endLine)?.fingerprint,
    );
  }
  return results.map((result) => ({
    ...result,
    checks: result.checks.map((check) => (shapes.has(check) ? { ...check, methodShape: shapes.get(check) } : check)),
  }));
}

async function methodsIn(source: SourceText): Promise<MethodPrint[]> {
  const grammar = await languageOf(source.path)?.grammar();
  return grammar ? (await import("../syntax/tokens.ts")).methodsOf(source, grammar) : [];
}
