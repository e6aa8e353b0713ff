import { basename } from "node:path";
import { Mistake } from "../model/errors.ts";
import { isProgram } from "../model/signature.ts";
import type { CaseSet } from "../model/spec.ts";
import { calledIn, type Step, type Template } from "../model/steps.ts";
import { parseTranscript, typedIn } from "../model/transcript.ts";
import { type KeyPath, placeOf, valueAt, type YamlFile } from "../support/yaml.ts";
import { flatten, type Layer, pathTo, placed } from "./layers.ts";
import type { WrittenCase, WrittenFiles, WrittenSpec } from "./schema.ts";
import { readText } from "./spec-files.ts";
import { parseLines, parseTemplate } from "./templates.ts";

type Setting = Pick<CaseSet, "input" | "endOfInput" | "endsMidLine" | "files" | "writes" | "faces" | "seed"> & {
  transcript?: string;
};

/** What a case's steps find around them: typed input, files and random numbers. */
export function readSetting(
  file: YamlFile,
  spec: WrittenSpec,
  layers: Layer<WrittenCase>[],
  steps: Step[],
  names: string[],
): Setting {
  const written = flatten(layers);
  const at = <T>(key: string, read: () => T): T => placed(file, layers, [key], read);
  const transcript = at("transcript", () => written.transcript && parseTranscript(written.transcript));
  const input = at("input", () => {
    if (transcript && written.input)
      throw new Mistake("A transcript holds its own answers. Remove this, or the transcript.");
    if (transcript) return typedIn(transcript);
    // The lines of an .in file are not in the spec, and hold no variables.
    if (written.input && valueAt(file, pathTo(layers, ["input"])) === undefined) return written.input.map(String);
    const isPlayed = steps.some((step) => isProgram(calledIn(step)));
    const lines = written.input?.map((line, n) => asTyped(file, pathTo(layers, ["input", n]), line));
    return lines || isPlayed ? parseLines(lines ?? [], names) : undefined;
  });
  const files = at("files", () => ({
    ...readFiles(file, ["files"], spec.files, []),
    ...readFiles(file, pathTo(layers, ["files"]), written.files, names),
  }));
  return {
    transcript,
    input,
    endOfInput: written.endOfInput && true,
    endsMidLine: written.endOfInput === "midLine" || undefined,
    files: Object.keys(files).length > 0 ? files : undefined,
    writes: at("writes", () => (written.writes === undefined ? undefined : [written.writes].flat().map(insideFolder))),
    faces: at("rolls", () => facesOf(written, spec)),
    seed: written.seed,
  };
}

/** An unquoted 2.50 or 007 is typed as it was written. */
export function asTyped(file: YamlFile, path: KeyPath, value: string | number | boolean): string {
  const { typed } = placeOf(file, path);
  return typeof value === "number" && Number(typed) === value ? (typed ?? "") : String(value);
}

function readFiles(
  file: YamlFile,
  key: KeyPath,
  written: WrittenFiles | undefined,
  names: string[],
): Record<string, Template> {
  if (Array.isArray(written))
    return Object.fromEntries(written.map((path, at) => [basename(path), readText(file, [...key, at], path)]));
  const entries = Object.entries(written ?? {}).map(([name, text]) => [
    insideFolder(name),
    typeof text === "object" ? readText(file, [...key, name], text.from) : parseTemplate(String(text), names),
  ]);
  return Object.fromEntries(entries);
}

function insideFolder(name: string): string {
  if (/^[/\\]|^\w:|(^|[/\\])\.\.([/\\]|$)/.test(name))
    throw new Mistake(`${name} lies outside the program's folder. Give a plain name.`);
  return name;
}

function facesOf({ rolls }: WrittenCase, { dice }: WrittenSpec): number[] | undefined {
  const faces = rolls?.flat();
  if (faces && !dice) throw new Mistake('Rolls need dice. Add "dice: { faces: 6 }" to the spec.');
  const wrong = faces?.find((face) => face < 1 || face > (dice?.faces ?? 0));
  if (wrong !== undefined) throw new Mistake(`${wrong} is not a face. Use 1 to ${dice?.faces}.`);
  return faces;
}
