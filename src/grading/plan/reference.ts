import { languageOfAll } from "../../languages/choose.ts";
import { describeErrors } from "../../languages/compile-errors.ts";
import type { Program } from "../../languages/language.ts";
import { UsageError } from "../../model/errors.ts";
import type { SourceText } from "../../model/result.ts";
import type { Spec } from "../../model/spec.ts";
import type { Session } from "../../sandbox/session.ts";
import { isBuilt, type Toolchains } from "../toolchains.ts";

/** The reference disagrees with its own spec. For `verify` that is a failure; for grading, a mistake in the spec. */
export class ReferenceFault extends UsageError {}

export interface Running {
  program: Program;
  session: Session;
}

/** The reference's files. There are none in a student pack, or where every case states its answer. */
export function referenceFiles({ answeredBy }: Spec): SourceText[] {
  return answeredBy.reference ?? [];
}

/** For the commands that cannot work from a pack. */
export function refusePack({ answeredBy }: Spec): void {
  if (answeredBy.recorded)
    throw new UsageError("A student pack holds no reference, so it can only check and grade. Use the full spec.");
}

export function referenceOf(spec: Spec): SourceText[] {
  const files = referenceFiles(spec);
  if (files.length === 0) refusePack(spec);
  if (files.length === 0) throw new UsageError(`The spec ${spec.name} has no reference. Name one under "reference".`);
  return files;
}

/** The reference is built and run just as a submission is. The caller closes the session. */
export async function startReference(spec: Spec, toolchains: Toolchains): Promise<Running> {
  const sources = referenceOf(spec);
  const { build, session } = await toolchains.start(languageOfAll(sources, spec).name, sources, spec);
  const { outcome } = build;
  const [fault] = isBuilt(outcome) ? outcome.match.faults : [];
  if (isBuilt(outcome) && !fault) return { program: outcome, session };
  await session.close();
  if (fault && outcome.errors.length === 0)
    throw new ReferenceFault(
      `The reference does not fit the spec's "methods". ${fault.file}:${fault.line}: ${fault.message}`,
    );
  throw new ReferenceFault(
    `The reference does not compile:\n${describeErrors(outcome.errors, sources) || `It has no class ${spec.className}.`}`,
  );
}

export async function withReference<T>(
  spec: Spec,
  toolchains: Toolchains,
  use: (program: Program, session: Session) => Promise<T>,
): Promise<T> {
  const { program, session } = await startReference(spec, toolchains);
  return use(program, session).finally(() => session.close());
}
