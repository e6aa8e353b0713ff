import type { SourceText } from "../../../model/result.ts";
import { applyEdits, type Constants, type Edit, editsIn } from "../../../syntax/edits/index.ts";
import type { ParsedFile } from "../../../syntax/parsed-file.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";
import type { Site } from "../../../syntax/variants/sites.ts";

/** An edit that might mend the program. */
export interface Candidate {
  edit: Edit;
  file: ParsedFile;
  /** The sites of which a case must pass one for the edit to make a difference. Empty if every case runs it. */
  sites: Site[];
}

export function candidatesIn(files: ParsedFile[], sites: Site[], constants: Constants): Candidate[] {
  const written = new Set(sites.filter((site) => !liesInStub(site)));
  return files.flatMap((file) =>
    editsIn(file, constants).flatMap((edit) => {
      const site = siteAt(edit.start, file, sites);
      if (!edit.isRepair || (site && !written.has(site))) return [];
      return { edit, file, sites: site ? [site] : sitesUsing(nameDeclaredAround(edit, file), files, sites) };
    }),
  );
}

export function sourcesWith({ edit, file }: Candidate, sources: SourceText[]): SourceText[] {
  return sources.map(({ path, text }) => ({ path, text: path === file.source.path ? applyEdits(text, [edit]) : text }));
}

/** A method that uses no variable and calls nothing has not been written yet. An edit could only write an answer in. */
function liesInStub({ file, body }: Site): boolean {
  const method = file.methodAround(body);
  const isName = ({ role }: SyntaxNode): boolean => role === "name";
  // An empty constructor is written, and may only have forgotten a field.
  return (
    method !== undefined &&
    method.name !== "new" &&
    method.node.child("body") === body &&
    !body.descendants().some(isName)
  );
}

function siteAt(offset: number, file: ParsedFile, sites: Site[]): Site | undefined {
  return sites.findLast((site) => site.file === file && site.start <= offset && offset < site.end);
}

/** The field, constant or method's header that an edit outside all sites belongs to. */
function nameDeclaredAround({ start }: Edit, file: ParsedFile): string | undefined {
  const isAround = (node: SyntaxNode | undefined): boolean => Boolean(node && node.start <= start && start <= node.end);
  const method = [...file.methods.values()].findLast(({ node }) => isAround(node));
  return method?.name ?? file.variables.findLast(({ name }) => isAround(name.parent?.parent))?.name.text;
}

/** The sites that use a name. There are none if code outside all sites uses it too, since it is not known when that runs. */
function sitesUsing(name: string | undefined, files: ParsedFile[], sites: Site[]): Site[] {
  const uses = files.flatMap((file) =>
    file.nodes
      .filter((node) => node.role === "name" && node.text === name)
      .map(({ start }) => siteAt(start, file, sites)),
  );
  const inSites = uses.filter((site) => site !== undefined);
  return uses.length - inSites.length > 1 ? [] : [...new Set(inSites)];
}
