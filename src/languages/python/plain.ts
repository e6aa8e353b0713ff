import { posix } from "node:path";
import type { Ended, PlainProgram } from "../../model/plain.ts";
import type { Problem } from "../../model/protocol.ts";
import { runnerSettings, type Spec } from "../../model/spec.ts";
import type { Module } from "./compiler.ts";
import { placeOf } from "./files.ts";
import type { Imports } from "./imports.ts";
import { ENV, type Installation } from "./installation.ts";
import type { Setting } from "./setting.ts";

/** runner/plain.py writes this on standard error, and then how the program ended, as JSON. */
const REPORT_SIGN = "\u0005report\u0005";

interface Report {
  problem?: Omit<Problem, "step">;
  exitText?: string;
}

export interface PlainParts {
  script: string;
  modules: Module[];
  imports: Imports;
  setting: Setting;
}

/** Starts a script as `python script.py` would, from the folder that holds it. */
export function plainProgram(parts: PlainParts, spec: Spec, installation: Installation): PlainProgram {
  const { script, modules, imports, setting } = parts;
  const places = placesOf(script, imports);
  const texts = new Map(modules.map(({ path, text, plainText }) => [path, plainText ?? text]));
  const start = {
    script: posix.basename(script),
    isInPackage: Object.keys(imports.targetsOf(script)).some((name) => name.startsWith(".")),
    setting,
    ...runnerSettings(spec),
  };
  return {
    files: Object.fromEntries([...places].map(([place, path]) => [place, texts.get(path) ?? ""])),
    command: (_folder, words) => ({
      program: installation.interpreter.program,
      args: ["-u", ...installation.argsFor("runner.plain"), JSON.stringify(start), ...words],
      env: ENV,
    }),
    announcesReads: true,
    readsInChunks: modules.some(({ text }) => /\bos\.read\b|\bread1\b|\.raw\b|\bFileIO\b/.test(text)),
    problemIn: (ended) => {
      const { problem } = reportIn(ended);
      const frames = problem?.frames?.map(([file, line]): [string, number] => [
        places.get(String(file).replaceAll("\\", "/")) ?? "",
        line,
      ]);
      return problem && { ...problem, frames };
    },
    exitTextIn: (ended) => {
      const { exitText } = reportIn(ended);
      return exitText === undefined ? undefined : { exitText, errors: ended.errors.replace(REPORT, "") };
    },
  };
}

const REPORT = new RegExp(`${REPORT_SIGN}(.*)\n`);

function reportIn({ errors }: Ended): Report {
  try {
    return JSON.parse(REPORT.exec(errors)?.[1] ?? "{}") as Report;
  } catch {
    // The program wrote the sign itself, or so long a text that its middle was cut out.
    return {};
  }
}

/**
 * By its place in the working folder, the path of each file that the script leads to. A file is put where its import
 * looks for it, since a given file, or one in a folder further out, lies elsewhere in the hand-in.
 */
function placesOf(script: string, imports: Imports): Map<string, string> {
  const places = new Map([[posix.basename(script), script]]);
  for (const [place, path] of places)
    for (const [name, target] of Object.entries(imports.targetsOf(path))) {
      const stem = placeOf(name, name.startsWith(".") ? posix.dirname(place) : ".");
      const found = target.endsWith("__init__.py") ? posix.join(stem, "__init__.py") : `${stem}.py`;
      if (!target.endsWith("/") && !found.startsWith("../") && !places.has(found)) places.set(found, target);
    }
  return places;
}
