import { languageOf } from "../languages/registry.ts";
import type { CheckResult, Result, SourceText } from "../model/result.ts";
import { placeOf } from "../report/findings.ts";
import { digest } from "../support/digest.ts";
import { groupBy } from "../support/group-by.ts";
import type { MethodPrint } from "../syntax/tokens.ts";

/** A check that cost points, and the line that it points to. */
interface Fault {
  check: CheckResult;
  source: SourceText;
  line: number;
}

/**
 * The Results with the shape of each faulty method, by which students with the same method are grouped.
 * The same method fails in the same way, so a file is parsed only if a classmate shares one of its mistakes, and the
 * `earlier` Results do not hold its shape already.
 */
export async function withMethodShapes(results: Result[], earlier: Result[] = []): Promise<Result[]> {
  const keyOf = ({ source, line }: Fault): string => digest([source, line]);
  const known = new Map(
    earlier
      .flatMap(faultsOf)
      .filter(({ check }) => check.methodShape)
      .map((fault) => [keyOf(fault), fault.check.methodShape]),
  );
  const alike = groupBy(results.flatMap(faultsOf), ({ check }) => `${check.id} ${check.mistake}`);
  const methodsByText = new Map<string, MethodPrint[]>();
  async function shapeAt({ source, line }: Fault): Promise<string | undefined> {
    const methods = methodsByText.get(source.text) ?? (await methodsIn(source));
    methodsByText.set(source.text, methods);
    return methods.findLast((method) => method.line <= line && line <= method.endLine)?.fingerprint;
  }
  const shapes = new Map<CheckResult, string | undefined>();
  for (const fault of [...alike.values()].filter(({ length }) => length > 1).flat()) {
    shapes.set(fault.check, known.get(keyOf(fault)) ?? (await shapeAt(fault)));
  }
  return results.map((result) => ({
    ...result,
    checks: result.checks.map((check) => (shapes.has(check) ? { ...check, methodShape: shapes.get(check) } : check)),
  }));
}

function faultsOf({ checks, sources }: Result): Fault[] {
  return checks.flatMap((check) => {
    const place = check.status === "failed" && check.maxScore > 0 ? placeOf(check) : undefined;
    const source = place && sources.find(({ path }) => path === place.file);
    return source ? { check, source, line: place.line } : [];
  });
}

async function methodsIn(source: SourceText): Promise<MethodPrint[]> {
  const grammar = await languageOf(source.path)?.grammar?.();
  return grammar ? (await import("../syntax/tokens.ts")).methodsOf(source, grammar) : [];
}
