import { realProcess } from "./real-process.ts";
import { Refusal } from "./thrown.ts";

export type Modules = Record<string, () => unknown>;

/** The student's code gets these as they are, since none of them reaches beyond the process and its folder. */
const REAL = new Set([
  ...[
    "assert",
    "assert/strict",
    "buffer",
    "console",
    "events",
    "fs",
    "fs/promises",
    "path",
    "path/posix",
    "path/win32",
  ],
  ...["querystring", "readline", "readline/promises", "stream", "stream/consumers", "stream/promises"],
  ...["string_decoder", "url", "util", "util/types", "zlib"],
]);
/** Beginners clear the screen by running a command. */
const SCREEN_COMMAND = /^\s*((cls|clear|reset|tput \w+|chcp \d+|pause)\s*([|&;]+\s*|$))+$/i;

/** Taken before `closeNetwork` removes it. */
export const realModule: NodeJS.Process["getBuiltinModule"] = realProcess.getBuiltinModule;

/** The `require` of a student's bundle. `own` holds the modules that the runner or the plain run supplies itself. */
export function requireWith(own: Modules): (name: string) => unknown {
  const folder = realProcess.cwd();
  const modules: Modules = {
    child_process: () => refusing("child_process", screenCommands("exec", "execSync", "spawn", "spawnSync")),
    module: () => refusing("module", { createRequire: () => require }),
    os: () =>
      refusing("os", {
        ...without(realModule("os"), "setPriority", "userInfo", "networkInterfaces"),
        tmpdir: () => folder,
      }),
    tty: () => refusing("tty", { isatty: realModule("tty").isatty }),
    ...own,
  };
  const loaded = new Map<string, unknown>();
  function require(name: string): unknown {
    const bare = name.replace(/^node:/, "");
    if (!Object.hasOwn(modules, bare)) return REAL.has(bare) ? realModule(bare) : refusing(bare, {});
    if (!loaded.has(bare)) loaded.set(bare, modules[bare]?.());
    return loaded.get(bare);
  }
  return require;
}

/** Any other member throws when it is called, not when it is imported, so that only the cases that use it are lost. */
export function refusing(module: string, open: object): object {
  const get = (_target: object, name: string | symbol): unknown =>
    typeof name !== "string" || ["then", "__esModule"].includes(name) ? undefined : refusal(`${module}.${name}`);
  return Object.setPrototypeOf({ ...open }, new Proxy({}, { get }));
}

export function refusal(what: string): () => never {
  return function refused(): never {
    throw new Refusal(what);
  };
}

/** `node:crypto` without the one function that loads native code. */
export function realCrypto(): object {
  return without(realModule("crypto"), "setEngine");
}

/** The permission model does not cover the network, so every way to a real module is taken away. */
export function closeNetwork(): void {
  for (const name of ["fetch", "WebSocket", "EventSource", "BroadcastChannel", "navigator"])
    Reflect.deleteProperty(globalThis, name);
  const ways = ["getBuiltinModule", "binding", "_linkedBinding", "dlopen", "kill", "_kill", "_debugProcess", "execve"];
  for (const name of [...ways, "report"]) Reflect.deleteProperty(realProcess, name);
}

/**
 * Node's own `eval` and `Function` are switched off, because an `import()` in their code would reach the real modules.
 * A Script cannot import anything. It sees only global names.
 */
export function allowEvaluation(): void {
  const { Script } = realModule("vm");
  const evaluate = (code: unknown): unknown => {
    try {
      return typeof code === "string" ? new Script(code).runInThisContext() : code;
    } catch (error) {
      throw error instanceof ReferenceError ? new Refusal("eval on text that names a variable") : error;
    }
  };
  const make = (parts: unknown[]): object =>
    evaluate(`(function (${parts.slice(0, -1)}) {\n${parts.at(-1) ?? ""}\n})`) as object;
  const handler: ProxyHandler<object> = {
    construct: (_type, parts) => make(parts),
    apply: (_type, _self, parts) => make(parts),
  };
  Object.assign(globalThis, { eval: evaluate, Function: new Proxy(Function, handler) });
}

function screenCommands(...names: string[]): object {
  const ignoring =
    (name: string) =>
    (command: unknown, ...rest: unknown[]) => {
      if (!SCREEN_COMMAND.test(String(command))) throw new Refusal(`child_process.${name}`);
      const done = rest.at(-1);
      if (typeof done === "function") queueMicrotask(() => done(null, "", ""));
      return name === "execSync" ? "" : { status: 0, stdout: "", stderr: "" };
    };
  return Object.fromEntries(names.map((name) => [name, ignoring(name)]));
}

function without(module: object, ...names: string[]): object {
  return Object.fromEntries(Object.entries(module).filter(([name]) => !names.includes(name)));
}
