import { languageOf, type Program } from "../../languages/language.ts";
import { UsageError } from "../../model/errors.ts";
import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import type { Session } from "../../sandbox/session.ts";
import type { Toolchains } from "../toolchains.ts";
import { ReferenceFault } from "./make-plan.ts";

export function referenceOf({ answeredBy }: Spec): SourceText[] {
  if ("reference" in answeredBy) return answeredBy.reference;
  throw new UsageError("A student pack holds no reference, so it can only check and grade. Use the full spec.");
}

/** The reference is built and run just as a submission is. */
export async function withReference<T>(
  spec: Spec,
  toolchains: Toolchains,
  use: (program: Program, session: Session) => Promise<T>,
): Promise<T> {
  const sources = referenceOf(spec);
  const { build, used } = await toolchains.withProgram(
    languageOf(sources[0]?.path ?? ""),
    sources,
    spec,
    (program, session) => {
      const [fault] = program.match.faults;
      if (fault)
        throw new ReferenceFault(
          `The reference does not fit the spec's "methods". ${fault.file}:${fault.line}: ${fault.message}`,
        );
      return use(program, session);
    },
  );
  if ("compileErrors" in build.outcome)
    throw new ReferenceFault(`The reference does not compile:\n${build.outcome.compileErrors}`);
  return used as T;
}
