import type { Toolchains } from "../../grading/toolchains.ts";
import { spread } from "../../model/domains.ts";
import { itemOf } from "../../model/result.ts";
import { isProgram } from "../../model/signature.ts";
import { type CaseSet, signatureOf, viewsOf } from "../../model/spec.ts";
import { withoutTyping } from "../../model/transcript.ts";
import { loadSpec } from "../../spec/load.ts";
import type { Site } from "../../syntax/variants/sites.ts";
import { setupsOf, Tryout } from "./tryout.ts";

/** How much of its reference a written spec sees. */
export interface Survey {
  /** The first line of each stretch of the reference that no case reaches. Absent if that could not be followed. */
  unreached?: { file: string; line: number; text: string }[];
  /** The items of programs and functions that give one and the same answer, though their input varies. */
  constant: string[];
}

const MAX_CASES = { usual: 1500, drawn: 50 };

export async function surveySpec(path: string, toolchains: Toolchains): Promise<Survey> {
  const spec = await loadSpec(path);
  return Tryout.with(spec, {}, toolchains, async (tryout) => {
    const reached = new Set<number>();
    const answers = new Map<string, Set<string>>();
    for (const check of spec.checks)
      for (const view of viewsOf(check)) {
        const set = spec.caseSets[view.set] as CaseSet;
        const setups = spread(setupsOf(set), set.distribution ? MAX_CASES.drawn : MAX_CASES.usual);
        const tried = await tryout.runWith(set, setups);
        const counts = (at: number): boolean =>
          tried[at] !== undefined && (tried[at].ending !== "crashed" || set.mixedFrom !== undefined);
        for (const site of await tryout.sitesOf(
          set,
          setups.filter((_, at) => counts(at)),
        ))
          reached.add(site);

        const { modifiers = [], takes = [] } = signatureOf(spec, view.subject) ?? {};
        const hasInput = isProgram(view.subject)
          ? tried.some(({ seen }) => seen.read) || viewsOf(check).length > 1
          : takes.length > 0;
        const own = answers.get(itemOf(check.id)) ?? new Set<string>();
        const isReplay = set.steps.some(({ save }) => save);
        if (hasInput && !isReplay && modifiers.includes("static") && !set.distribution)
          answers.set(itemOf(check.id), own);
        for (const { seen } of tried.filter((_, at) => counts(at)))
          own.add(
            JSON.stringify([seen.values, withoutTyping(seen.out ?? ""), seen.after, seen.files, seen.problems?.length]),
          );
      }

    // Methods that are only named under "dice" or "random" are tried in another way.
    for (const { set } of spec.dice?.randomMethods ?? [])
      for (const site of await tryout.sitesOf(spec.caseSets[set] as CaseSet, setupsOf(spec.caseSets[set] as CaseSet)))
        reached.add(site);
    const gradesMain = spec.methods.some(({ key }) => isProgram(key));
    const missed = tryout.coverage?.sites.filter(
      (site) => !reached.has(site.number) && (gradesMain || !isTryOut(site)),
    );
    const outermost = missed?.filter((site) => !missed.some((other) => isInside(site, other)));
    return {
      unreached: outermost?.flatMap(firstLineOf),
      constant: [...answers].filter(([, own]) => own.size <= 1).map(([item]) => item),
    };
  });
}

function isTryOut({ file, body }: Site): boolean {
  return (file.methodAround(body)?.name ?? "main") === "main";
}

function isInside(site: Site, other: Site): boolean {
  return other !== site && other.file === site.file && other.start <= site.start && site.start <= other.end;
}

function firstLineOf(site: Site): NonNullable<Survey["unreached"]> {
  const { file, body } = site;
  const isCode = (node: typeof body): boolean => node.start >= site.start && !file.grammar.isDocumentation?.(node);
  const first = body.role === "block" ? body.parts.find(isCode) : body;
  return first ? [{ file: file.source.path, line: first.line, text: first.text.split("\n")[0]?.trim() ?? "" }] : [];
}
