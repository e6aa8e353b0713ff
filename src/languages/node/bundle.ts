import { isBuiltin, SourceMap } from "node:module";
import { type BuildFailure, build, type Plugin } from "esbuild";
import type { Frame } from "../../model/protocol.ts";
import type { Location, SourceText } from "../../model/result.ts";
import type { CompileError } from "../compile-errors.ts";
import { HOST, TICK } from "./instrument.ts";

export interface Bundle {
  script: string;
  placeOf(frame: Frame): Location | undefined;
}

export interface BundleInput {
  files: SourceText[];
  /** Files to run, in order. */
  entries: string[];
  /** Further programs. Each is loaded only if the case runs it, or runs none and might call one of its methods. */
  programs: { path: string; hasMethods: boolean }[];
  /** Files whose exports every other file can use without importing them, as in Java. */
  ambient: string[];
  resolve(specifier: string, importer: string): string | undefined;
  /** What stands for `__filename` and the like. */
  define: Record<string, string>;
}

const ENTRY = "<entry>";
/** The runner has imitations of these. */
const SUPPLIED_PACKAGES = ["prompt-sync", "readline-sync"];

/** Joins the files into one function that runs their top level. It reads nothing from the disk. */
export async function bundle(input: BundleInput, format: "esm" | "iife" = "esm"): Promise<Bundle | CompileError[]> {
  try {
    const { outputFiles } = await build({
      entryPoints: [ENTRY],
      inject: input.ambient,
      outfile: "submission.js",
      bundle: true,
      write: false,
      format,
      target: "node20",
      sourcemap: "external",
      sourcesContent: false,
      logLevel: "silent",
      define: input.define,
      banner: { js: `(async function (${HOST}, require, ${TICK}) {` },
      footer: { js: `${HOST}.loaded = true; })` },
      plugins: [fromMemory(input)],
    });
    const text = (extension: string): string => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";
    let map: SourceMap | undefined;
    return {
      script: text(".js"),
      placeOf: ([line, column]) => {
        map ??= new SourceMap(JSON.parse(text(".map")));
        const entry = map.findEntry(Number(line) - 1, column - 1);
        return "originalSource" in entry
          ? { file: decodeURI(withoutNamespace(entry.originalSource)), line: entry.originalLine + 1 }
          : undefined;
      },
    };
  } catch (failure) {
    const { errors } = failure as BuildFailure;
    if (!errors?.every(({ location }) => location)) throw failure;
    // Only the first format allows `await` at the top level, and only the second old forms such as `with`.
    if (format === "esm" && errors.some(({ text }) => text.includes("output format"))) return bundle(input, "iife");
    return errors.map(({ text, location, detail }) => ({
      file: withoutNamespace(location?.file ?? ""),
      line: location?.line ?? 1,
      column: -1,
      message: text,
      missingPackage: detail as string | undefined,
      waits: text.includes("output format")
        ? "Node may run this mix of old and new JavaScript, but the grader cannot."
        : undefined,
    }));
  }
}

function withoutNamespace(path: string): string {
  return path.replace(/^source:/, "");
}

function fromMemory({ files, entries, programs, resolve }: BundleInput): Plugin {
  const texts = new Map(files.map(({ path, text }) => [path, text]));
  const onDemand = ({ path, hasMethods }: BundleInput["programs"][number]): string => {
    const name = JSON.stringify(path);
    return `if ((${HOST}.program ?? ${hasMethods ? name : '""'}) === ${name}) await import(${name});`;
  };
  const imports = [...entries.map((path) => `import ${JSON.stringify(path)};`), ...programs.map(onDemand)];
  texts.set(ENTRY, imports.join("\n"));
  return {
    name: "submission",
    setup(plugin) {
      plugin.onResolve({ filter: /./ }, ({ path, importer, namespace }) => {
        if (namespace === "builtin") return { path, external: true };
        if (isBuiltin(path) || SUPPLIED_PACKAGES.includes(path)) return { path, namespace: "builtin" };
        const found =
          texts.has(path) && (namespace !== "source" || importer === ENTRY) ? path : resolve(path, importer);
        if (found) return { path: found, namespace: "source" };
        const fix = path.startsWith(".")
          ? "Hand that file in too."
          : `Only Node's own modules, ${SUPPLIED_PACKAGES.join(", ")} and your own files can be imported.`;
        return { errors: [{ text: `Cannot find "${path}". ${fix}`, detail: path.startsWith(".") ? undefined : path }] };
      });
      // An import would be left in the output, where a function cannot have one. A require goes to the runner.
      plugin.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
        contents: `module.exports = require(${JSON.stringify(path)});`,
      }));
      plugin.onLoad({ filter: /./, namespace: "source" }, ({ path }) => ({
        contents: texts.get(path),
        loader: /ts$/i.test(path) ? "ts" : "js",
      }));
    },
  };
}
