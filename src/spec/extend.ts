import { basename, dirname, extname, resolve } from "node:path";
import { messageOf } from "../model/errors.ts";
import { copyEntry, keysAsWritten, mistakeAt, readYaml, type YamlFile } from "../support/yaml.ts";
import { locateSpec, SPEC_FILE } from "./locate.ts";

/** These describe one spec, so one that extends it does not take them over. */
const NOT_INHERITED = ["name", "fixtures"];

/** Reads a spec's YAML, laid over the specs that it extends. */
export async function readExtended(path: string, extending: string[] = []): Promise<YamlFile> {
  const file = await readYaml(path);
  const own = file.value;
  if (!isMapping(own)) return file;
  const stem = basename(path) === SPEC_FILE ? basename(dirname(resolve(path))) : basename(path, extname(path));
  own.name ??= stem.replace(/[^\w.-]+/g, "-");
  if (typeof own.extends !== "string") return file;

  let parentPath: string;
  try {
    parentPath = resolve(locateSpec(own.extends, dirname(resolve(path))));
  } catch (error) {
    throw mistakeAt(file, ["extends"], messageOf(error));
  }
  const chain = [...extending, resolve(path)];
  if (chain.includes(parentPath))
    throw mistakeAt(file, ["extends"], `"${own.extends}" leads back to this spec. Extend another.`);
  const parent = (await readExtended(parentPath, chain)).value;
  if (!isMapping(parent)) throw mistakeAt(file, ["extends"], `"${own.extends}" is not a spec.`);
  for (const key of NOT_INHERITED) delete parent[key];
  return { path, value: merge(parent, own) };
}

/** Mappings merge, an empty value removes, and anything else replaces. */
function merge(under: Record<string, unknown>, over: Record<string, unknown>): Record<string, unknown> {
  const merged: Record<string, unknown> = {};
  for (const key of new Set([...keysAsWritten(under), ...keysAsWritten(over)])) {
    const [below, above] = [under, over].map((mapping) => (Object.hasOwn(mapping, key) ? mapping[key] : undefined));
    if (above === null && below !== undefined) continue;
    copyEntry(above === undefined ? under : over, key, merged, key);
    if (isMapping(below) && isMapping(above)) merged[key] = merge(below, above);
  }
  return merged;
}

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
