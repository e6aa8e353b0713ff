import type { Libraries } from "../languages/entry.ts";
import { LANGUAGES } from "../languages/registry.ts";
import { Mistake } from "../model/errors.ts";
import { mistakeAt, type YamlFile } from "../support/yaml.ts";
import type { WrittenSpec } from "./schema.ts";
import { pathAt } from "./spec-files.ts";

/** The compiled libraries that a spec names. */
export async function readClassPath(
  file: YamlFile,
  { classPath }: WrittenSpec,
): Promise<Partial<Libraries> & Pick<Libraries, "classes">> {
  const read = LANGUAGES.find(({ readLibraries }) => readLibraries)?.readLibraries;
  if (!classPath || !read) return { classes: [] };
  return read([classPath].flat().map((path) => pathAt(file, ["classPath"], path))).catch((error: unknown) => {
    throw error instanceof Mistake ? mistakeAt(file, ["classPath"], error.message) : error;
  });
}
