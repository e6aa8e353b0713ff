import type { Suspect } from "../../../model/result.ts";
import type { Site } from "../../../syntax/variants/sites.ts";
import type { Candidate } from "./candidates.ts";
import { type Covered, share } from "./coverage.ts";
import type { Draft } from "./draft.ts";

/** With fewer passing cases, it is no surprise that none of them takes some branch. */
const LEAST_PASSING = 3;

/** Where the evidence points when no fix was found. `nearest` is an edit that mends some of the failing cases. */
export function guessFor(covered: Covered, draft: Draft, nearest: Candidate | undefined): Suspect | undefined {
  const place = nearest ? placeOf(nearest) : (sharedHelper(covered, draft) ?? branch(covered, draft));
  return place && { ...place, guess: true };
}

export function placeOf({ edit, file, sites }: Candidate): Suspect {
  const owner = sites[0] && file.classAround(sites[0].body)?.name;
  return { file: file.source.path, line: edit.line, method: edit.method === "new" ? owner : edit.method };
}

/** The one helper that several failing items run, and that no passing check does. */
function sharedHelper(covered: Covered, { builds, coverage, exam }: Draft): Suspect | undefined {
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
function branch({ failing, passing }: Covered, { builds, coverage }: Draft): Suspect | undefined {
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
