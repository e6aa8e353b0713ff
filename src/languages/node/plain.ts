import { join, posix } from "node:path";
import type { Node } from "@babel/types";
import MagicString from "magic-string";
import { GraderError } from "../../model/errors.ts";
import type { PlainProgram } from "../../model/plain.ts";
import type { Frame, Problem } from "../../model/protocol.ts";
import type { Limits } from "../../model/spec.ts";
import { type BundleInput, bundle } from "./bundle.ts";
import { HOST } from "./instrument.ts";
import type { Module } from "./module.ts";
import { guardedCommand, PLAIN_STARTER } from "./node.ts";
import { REPORT_SIGN } from "./plain/start.ts";
import { endOf, startOf, walk } from "./syntax.ts";

const CALLER = "<caller>";
const REPORT = new RegExp(`${REPORT_SIGN}(.*)\n`);

export interface PlainParts extends Pick<BundleInput, "ambient" | "resolve"> {
  entry: string;
  /** The entry exports a `main` that nothing calls. */
  callsMain: boolean;
  modules: Module[];
}

/**
 * Starts a file as `node file.js` would. The files are bundled, because Node cannot run TypeScript in every version,
 * and because every import must pass the guard.
 */
export async function plainProgram(parts: PlainParts, limits: Limits): Promise<PlainProgram> {
  const { entry, callsMain, modules, ambient, resolve } = parts;
  const caller = { path: CALLER, text: `import * as all from "entry"; ${HOST}.callMain(all);` };
  const bundled = await bundle({
    files: [caller, ...modules.map((module) => ({ path: module.path, text: asRun(module, module.path === entry) }))],
    entries: [callsMain ? CALLER : entry],
    programs: [],
    ambient,
    resolve: (specifier, importer) => (importer === CALLER ? entry : resolve(specifier, importer)),
    define: { __filename: `${HOST}.filename`, __dirname: `${HOST}.dirname` },
  });
  if (Array.isArray(bundled)) throw new GraderError(`The program could not be bundled: ${bundled[0]?.message}`);
  const name = posix.basename(entry);
  return {
    files: { [name]: bundled.script },
    command: (folder, words) => {
      const { program, args } = guardedCommand(PLAIN_STARTER, folder, limits.memoryMB);
      return { program, args: [...args, String(limits.pauseSeconds * 1000), join(folder, name), ...words] };
    },
    announcesReads: true,
    readsInChunks: modules.some(({ text }) => /["'`](data|readable)["'`]|\breadSync\b/.test(text)),
    problemIn: ({ errors }) => {
      if (/heap out of memory|Reached heap limit/.test(errors)) return { kind: "memory" };
      const problem = reportIn(errors);
      const places = problem?.frames?.flatMap((frame) => bundled.placeOf(frame) ?? []);
      return problem && { ...problem, frames: places?.map(({ file, line }): Frame => [file, line]) };
    },
  };
}

function reportIn(errors: string): Omit<Problem, "step"> | undefined {
  try {
    return JSON.parse(REPORT.exec(errors)?.[1] ?? "");
  } catch {
    return undefined;
  }
}

/** Answers a file's questions about whether it is the one that Node was started with. */
function asRun({ text, program }: Module, isEntry: boolean): string {
  const source = new MagicString(text);
  let replacedTo = 0;
  walk(program, (node) => {
    const answer = startOf(node) >= replacedTo && answerTo(node, text, isEntry);
    if (!answer) return;
    source.overwrite(startOf(node), endOf(node), answer);
    replacedTo = endOf(node);
  });
  return source.toString();
}

function answerTo(node: Node, text: string, isEntry: boolean): string | undefined {
  if (!/^(MetaProperty|BinaryExpression|MemberExpression)$/.test(node.type) || endOf(node) - startOf(node) > 30) return;
  const written = text.slice(startOf(node), endOf(node)).replace(/\s/g, "");
  if (written === "import.meta") return `${HOST}.meta(${isEntry})`;
  if (written === "module.parent") return isEntry ? "null" : "({})";
  const [, one, other] = /^(?:require\.main([!=])==?module|module([!=])==?require\.main)$/.exec(written) ?? [];
  return (one ?? other) && String(((one ?? other) === "=") === isEntry);
}
