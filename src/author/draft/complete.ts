import type { GraderOptions } from "../../grading/grader.ts";
import { ReferenceFault } from "../../grading/plan/reference.ts";
import { languageOf } from "../../languages/registry.ts";
import { itemOf } from "../../model/result.ts";
import { addCases } from "../audit/add-cases.ts";
import { audit } from "../audit/audit.ts";
import type { Audit, MissingCase, Survivor } from "../audit/findings.ts";
import type { Draft } from "./draft.ts";
import { isBlank, type Tryout } from "./tryout.ts";

export interface Completion extends Pick<Audit, "mutants" | "stubEarns"> {
  added: number;
  /** The edits that still keep full marks, though they differ from the reference. */
  left: Survivor[];
}

/** It keeps `init` to well under a minute. Where each case starts a process, an edit costs far more. */
const MAX_MUTANTS = { called: 150, started: 12 };
/** One edit of a reference that builds large objects can take many seconds, which no count foresees. */
const MAX_SECONDS = 25;

/** Audits a drafted spec, and adds those of the missing cases that are fair. An instructor's own tests stay as they are. */
export async function completeByAudit(
  path: string,
  { written: { rubric = {} }, admits }: Draft,
  tryout: Tryout | undefined,
  options: GraderOptions & { audit?: boolean; onProgress?: (done: number, total: number) => void },
): Promise<Completion> {
  const hasRunner = languageOf(tryout?.firstFile ?? "")?.tiers.includes("calls");
  const maxMutants = options.audit === false ? 0 : hasRunner ? MAX_MUTANTS.called : MAX_MUTANTS.started;
  const { mutants, survivors, stubEarns } = await audit(path, {
    ...options,
    maxMutants,
    maxSeconds: MAX_SECONDS,
  }).catch((error) => {
    throw error instanceof ReferenceFault
      ? new ReferenceFault(`Wrote ${path}, but it needs mending. ${error.message}`)
      : error;
  });
  const isFair = async ({ check, case: { checker: _, ...written } }: MissingCase): Promise<boolean> => {
    const item = rubric[itemOf(check)];
    if (!item || item.tests || !tryout) return false;
    // An object that starts beyond the draft's own may be in a state that its methods would never let it reach.
    if (largestAtStart(written) > largestAtStart(item)) return false;
    const tried = await tryout.runOne(written);
    const { ending } = tried;
    if (isBlank(tried) && !item.setup && !written.setup) return false;
    if (admits?.has(itemOf(check))) return Boolean(await admits.get(itemOf(check))?.(written));
    // The draft has kept above zero where the reference does not say what happens below.
    const isBelow = /-\d/.test(JSON.stringify(written)) && !/-\d|"any"/.test(JSON.stringify(item));
    return (ending === "fine" && !isBelow) || (ending === "refused" && Boolean(written.mayThrow));
  };
  const [fair, left]: [MissingCase[], Survivor[]] = [[], []];
  for (const survivor of survivors) {
    if (survivor.missing && (await isFair(survivor.missing))) fair.push(survivor.missing);
    else if (survivor.differs) left.push(survivor);
  }
  return { mutants, stubEarns, added: await addCases(path, fair), left };
}

/** The largest number that these cases give to a constructor. */
function largestAtStart(cases: object): number {
  const argumentLists = JSON.stringify(cases).match(/(?<== (new )?\p{Lu}\w*\()[^)]*/gu) ?? [];
  return Math.max(0, ...(argumentLists.join().match(/\d+(\.\d+)?/g) ?? []).map(Number));
}
