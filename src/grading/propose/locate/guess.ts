import type { Suspect } from "../../../model/result.ts";
import type { Check } from "../../../model/spec.ts";
import type { Site } from "../../../syntax/variants/sites.ts";
import type { Exam } from "../exam.ts";
import type { Candidate } from "./candidates.ts";
import { type Covered, share } from "./coverage.ts";
import type { Revision } from "./revision.ts";
import { crashIn } from "./target.ts";

/** With fewer passing cases, it is no surprise that none of them takes some branch. */
const LEAST_PASSING = 3;

/** The line on which the check's first failing case crashed. It is known, so it comes before any other guess. */
export function crashOf(check: Check, exam: Exam): Suspect | undefined {
  const { program } = exam.runner.bed;
  const place = program.locate(crashIn(check, exam)?.frames ?? []);
  if (!place) return undefined;
  const method = program.classes
    .flatMap(({ file, methods }) => (file === place.file ? methods : []))
    .findLast(({ line, endLine }) => line <= place.line && place.line <= endLine);
  return {
    ...place,
    method: method?.name === "new" ? undefined : (method?.runtimeName ?? method?.name),
    guess: true,
    crash: true,
  };
}

/** Where the evidence points when no fix was proven. `nearest` is an edit that mends some cases and harms none. */
export function guessFor(covered: Covered, revision: Revision, nearest: Candidate | undefined): Suspect | undefined {
  const place = nearest
    ? placeOf(nearest)
    : (endlessLoop(covered, revision) ?? sharedHelper(covered, revision) ?? branch(covered, revision));
  return place && { ...place, guess: true };
}

export function placeOf({ edit, file, sites }: Candidate): Suspect {
  const owner = sites[0] && file.classAround(sites[0].body)?.name;
  return { file: file.source.path, line: edit.line, method: edit.method === "new" ? owner : edit.method };
}

/** The one loop, with those inside it, that the cases which run out of time enter and are never seen to leave. */
function endlessLoop({ target, failing }: Covered, { builds: { sites } }: Revision): Suspect | undefined {
  const mismatch = target.failing[0]?.mismatch;
  if (mismatch?.kind !== "problem" || !["time", "output"].includes(mismatch.problem.kind)) return undefined;
  const open = sites.filter(({ file, body, isEntry }, at) => {
    const loop = body.parent;
    if (!isEntry || (loop?.role !== "for" && loop?.role !== "while")) return false;
    const next = sites.filter((site) => site.file === file && site.body === loop.parent && site.start >= loop.end);
    return (
      share(failing.slice(0, 1), sites.slice(at, at + 1)) > 0 && !(next[0] && share(failing.slice(0, 1), next) > 0)
    );
  });
  return onlyOne(open.filter((site) => !open.some((other) => other !== site && other.body.contains(site.body))));
}

/** The one helper that several failing items run, and that no passing check does. */
function sharedHelper(covered: Covered, { builds, coverage, exam }: Revision): Suspect | undefined {
  const required = [...exam.runner.bed.program.match.found.values()].map(
    ({ method }) => method.runtimeName ?? method.name,
  );
  const helpers = builds.sites.filter((site) => {
    const method = site.isEntry && site.body.parent ? site.file.methods.get(site.body.parent) : undefined;
    if (!method || required.includes(method.name) || share(covered.failing, [site]) < 1) return false;
    return coverage.itemsFailedThrough([site]) > 1 && coverage.passedThrough([site]).length === 0;
  });
  return onlyOne(helpers);
}

/** The one branch that every failing case takes and no passing one. Its condition is as likely to be wrong as its body. */
function branch({ failing, passing }: Covered, { builds, coverage }: Revision): Suspect | undefined {
  const taken = builds.sites.filter(
    (site) =>
      passing.length >= LEAST_PASSING &&
      share(failing, [site]) === 1 &&
      share(passing, [site]) === 0 &&
      coverage.passedThrough([site]).length === 0,
  );
  const outermost = taken.filter((site) => !taken.some((other) => other !== site && other.body.contains(site.body)));
  // A case that falls into an `else` has failed the conditions above it, so the `else` is only where that shows.
  return outermost[0]?.isEntry && outermost[0].body.field === "consequence" ? onlyOne(outermost) : undefined;
}

function onlyOne([site, another]: Site[]): Suspect | undefined {
  const node = site?.body.parent;
  if (!site || !node || another) return undefined;
  const { file, body } = site;
  return { file: file.source.path, line: node.line, endLine: body.endLine, method: file.methodAround(body)?.name };
}
