import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Document, isMap, isSeq, type Node, parseDocument, visit, YAMLMap, YAMLSeq } from "yaml";
import { UsageError } from "../../model/errors.ts";
import type { Spec } from "../../model/spec.ts";
import { readExtended } from "../../spec/extend.ts";
import { loadSpec } from "../../spec/load.ts";
import { builtInNames, locateSpec } from "../../spec/locate.ts";
import type { WrittenCase, WrittenSpec } from "../../spec/schema.ts";
import { editYaml } from "../edit-yaml.ts";
import type { MissingCase } from "./findings.ts";

const STYLE = { lineWidth: 0, doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY };

/** The cases as a piece of a spec. */
export function yamlOf(missing: MissingCase[]): string {
  return withCases("", missing, {});
}

/** Adds each case once, and says how many that was. The file's comments are kept. */
export async function addCases(path: string, missing: MissingCase[]): Promise<number> {
  const distinct = withoutRepeats(missing);
  if (distinct.length === 0) return 0;
  const { rubric } = (await readExtended(path)).value as WrittenSpec;
  await editYaml(path, (text) => withCases(text, distinct, rubric));
  return distinct.length;
}

/** The spec as it would be with the cases, while its file stays as it is. */
export async function specWithCases(path: string, missing: MissingCase[]): Promise<Spec> {
  const { rubric } = (await readExtended(path)).value as WrittenSpec;
  const folder = await mkdtemp(join(tmpdir(), "rollgrade-audit-"));
  try {
    await writeFile(join(folder, "spec.yaml"), withCases(`extends: ${JSON.stringify(resolve(path))}`, missing, rubric));
    return await loadSpec(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

export function withoutRepeats(missing: MissingCase[]): MissingCase[] {
  return [...new Map(missing.map((one) => [JSON.stringify(one), one])).values()];
}

export function refuseBuiltIn(path: string): void {
  const name = builtInNames().find((other) => locateSpec(other) === resolve(path));
  if (name)
    throw new UsageError(
      `${name} is built in, so no cases can be written to it. Make a spec that holds "extends: ${name}", and audit that.`,
    );
}

/** `rubric` is the whole one, with what the spec takes from those that it extends. */
function withCases(text: string, missing: MissingCase[], rubric: WrittenSpec["rubric"]): string {
  // Every value stays text, so that an answer such as 007 is written back as it was typed.
  const document: Document = parseDocument(text, { schema: "failsafe" });
  for (const { check, isNewItem, case: added } of missing) {
    const [item = "", part] = check.split("/");
    const holder = mappingAt(document, ["rubric", item, ...(part === undefined ? [] : ["parts", part])]);
    const key = isNewItem ? "cases" : "also";
    if (isNewItem) holder.set("points", "1");
    if (!holder.has(key)) {
      // A list of its own replaces the one that a check inherits.
      const inherited = rubric[item]?.parts?.[part ?? ""]?.also ?? rubric[item]?.also ?? [];
      holder.set(key, Object.assign(new YAMLSeq(), { items: inherited.map(nodeOf) }));
    }
    const list = holder.get(key);
    if (!isSeq(list)) throw aliasAt([check, key]);
    list.add(nodeOf(added));
  }
  return document.toString(STYLE);
}

function mappingAt(document: Document, path: string[]): YAMLMap {
  if (!isMap(document.contents)) document.contents = new YAMLMap();
  let mapping = document.contents as YAMLMap;
  for (const [at, key] of path.entries()) {
    if (!mapping.has(key)) mapping.set(key, new YAMLMap());
    const inner = mapping.get(key);
    if (!isMap(inner)) throw aliasAt(path.slice(0, at + 1));
    mapping = inner;
  }
  return mapping;
}

function aliasAt(path: string[]): UsageError {
  return new UsageError(`No case was added, since ${path.join(".")} is an alias. Write it out, and audit again.`);
}

/** A case on one line, with the quotes that its values need to be read back as they are. */
function nodeOf(written: WrittenCase): Node {
  const document = new Document(written, { flow: true });
  visit(document, {
    Scalar(key, scalar) {
      if (key !== "key" && typeof scalar.value === "string" && !/^\w+$/.test(scalar.value))
        scalar.type = scalar.value.includes('"') && !/[\n\r']/.test(scalar.value) ? "QUOTE_SINGLE" : "QUOTE_DOUBLE";
    },
  });
  const text = document.toString(STYLE);
  return parseDocument(text, { schema: "failsafe" }).contents as Node;
}
