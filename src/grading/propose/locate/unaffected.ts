import { isProgram } from "../../../model/signature.ts";
import { type Check, viewsOf } from "../../../model/spec.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";
import type { Sighting } from "../../observe/evidence.ts";
import type { Candidate } from "./candidates.ts";
import type { Revision } from "./revision.ts";

/**
 * The sightings that need no new run once an edit is made: the notes, and the passed checks that cannot reach the edit.
 * A check may reach it if its sampled cases entered the edited method, or any method that names that one, however
 * indirectly.
 */
export function unaffectedBy(
  { sites: [site], edit }: Candidate,
  { exam, builds, coverage }: Revision,
): Map<Check, Sighting> {
  const edited = site && edit.method !== undefined ? site.file.methodAround(site.body) : undefined;
  const isLocal = edited !== undefined && edited.name === edit.method && edited.name !== "new" && !edit.also;
  const methods = builds.files.flatMap((file) => [...file.methods.values()]);
  const leading = new Set(isLocal ? [edited] : []);
  for (const { name } of leading) for (const method of methods) if (names(method.node, name)) leading.add(method);
  const sites = builds.sites.filter(({ file, body }) =>
    [...leading].some((method) => method === file.methodAround(body)),
  );
  const reaching = new Set(coverage.passedThrough(sites).map(({ check }) => check));
  const sampled = new Set(coverage.passedThrough([]).map(({ check }) => check));
  // A program may be a script, which is no method.
  const isApart = (check: Check): boolean =>
    isLocal && sampled.has(check) && !reaching.has(check) && !viewsOf(check).some(({ subject }) => isProgram(subject));

  const known = new Map<Check, Sighting>();
  for (const [check, sighting] of exam.log.examined)
    if (sighting && (check.points === 0 || isApart(check))) known.set(check, sighting);
  return known;
}

function names(code: SyntaxNode, name: string): boolean {
  return code.descendants().some((node) => node.role === "name" && node.text === name);
}
