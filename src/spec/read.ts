import { readFileSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { stemOf } from "../languages/language.ts";
import type { SourceText } from "../model/result.ts";
import { Mistake, parseSignature, type Signature } from "../model/signature.ts";
import type { Spec, Thrower } from "../model/spec.ts";
import { decodeText } from "../support/files.ts";
import { type KeyPath, mistakeAt, placeOf, validate, type YamlFile } from "../support/yaml.ts";
import { CaseReader, listOf } from "./cases.ts";
import { readExtended } from "./extend.ts";
import { readRubric } from "./rubric.ts";
import { specSchema, type WrittenSpec } from "./schema.ts";

/** Reads and validates a spec's YAML and the files that it names. */
export async function readSpec(path: string): Promise<Spec> {
  return specIn(await readExtended(path));
}

function specIn(file: YamlFile): Spec {
  const written = validate(file, specSchema);
  const given = readFiles(file, "given", written.given).map((source) => ({ ...source, path: basename(source.path) }));
  const methods: Signature[] = [];
  const givenCalls = new Set<string>();
  const reader = new CaseReader(file, written, {
    className: written.class,
    methods,
    givenClasses: given.map((source) => stemOf(source.path)),
    givenCalls,
  });

  written.methods.forEach((text, at) => {
    reader.at([], ["methods", at], () => {
      const signature = parseSignature(text, written.class);
      if (methods.some(({ key }) => key === signature.key))
        throw new Mistake(`"${text}" has the name and the number of parameters of an earlier method. Keep one.`);
      methods.push(signature);
    });
  });
  const throwers = (written.dice?.thrownBy ?? []).map(({ shows, call, input = [] }, at): Thrower => {
    const { subject, set } = reader.read([{ value: { call, input }, path: ["dice", "thrownBy", at] }]);
    return { key: subject, set, shows };
  });
  const { checks, habits } = readRubric(written, reader, throwers);
  if (checks.length === 0) throw mistakeAt(file, ["rubric"], "The rubric is empty. Add an item.");
  written.examples?.forEach((value, at) => {
    reader.read([{ value, path: ["examples", at] }]);
  });

  return {
    name: written.name,
    title: written.title ?? written.name,
    className: written.class,
    methods,
    given,
    givenCalls: [...givenCalls],
    answeredBy: { reference: fromCommonFolder(readFiles(file, "reference", written.reference)) },
    fixtures: written.fixtures && pathAt(file, ["fixtures"], written.fixtures),
    dice: written.dice && { faces: written.dice.faces, throwers },
    maySortArguments: written.maySortArguments ?? false,
    output: { eitherOrder: written.output?.eitherOrder ?? [], reword: Object.entries(written.output?.reword ?? {}) },
    limits: written.limits,
    caseSets: reader.sets,
    checks,
    habits,
    deductions: written.deductions ?? {},
    signatureCosts: written.signatureCosts ?? 1,
    handIn: written.handIn,
  };
}

export interface SpecOutline extends Pick<Spec, "className" | "methods" | "handIn"> {
  whole(): Spec;
}

/** Enough of a sound spec to tell whether it fits a submission, without generating its cases. */
export async function readOutline(path: string): Promise<SpecOutline> {
  const file = await readExtended(path);
  const { class: className, methods, handIn } = file.value as WrittenSpec;
  return {
    className,
    handIn,
    methods: methods.map((method) => parseSignature(method, className)),
    whole: () => specIn(file),
  };
}

/** A path is relative to the file that holds it, which may be a spec that this one extends. */
function pathAt(file: YamlFile, key: KeyPath, path: string): string {
  return resolve(dirname(placeOf(file, key).file), path.replaceAll("\\", "/"));
}

function readFiles(file: YamlFile, key: string, paths: string | string[] | undefined): SourceText[] {
  return listOf(paths).map((written, at) => {
    const path = pathAt(file, [key, at], written);
    if (!/\.(java|[mc]?[jt]s)$/i.test(path))
      throw mistakeAt(file, [key, at], `${written} is not a source file. List each .java, .ts or .js file.`);
    try {
      return { path, text: decodeText(readFileSync(path)) };
    } catch {
      throw mistakeAt(file, [key, at], `Cannot read ${written}. Paths are relative to the spec, so this is ${path}.`);
    }
  });
}

function fromCommonFolder(files: SourceText[]): SourceText[] {
  let folder = dirname(files[0]?.path ?? ".");
  while (files.some(({ path }) => relative(folder, path).startsWith(".."))) folder = dirname(folder);
  return files.map(({ path, text }) => ({ path: relative(folder, path).replaceAll(sep, "/"), text }));
}
