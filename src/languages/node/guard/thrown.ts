import type { Frame, Problem } from "../../../model/protocol.ts";
import type { Thrown } from "../../../model/values.ts";

/** Its message names what the guard refused. */
export class Refusal extends Error {}

/** The name that the student's bundle has in stack traces. */
export const BUNDLE = "submission.js";

/** What the engine throws by itself is an accident, and stands for no exception that a spec asks for. */
const ACCIDENT = /^(Cannot |Assignment to constant|Maximum call)|is not (a function|iterable|defined|a constructor)/;

export function problemOf(thrown: unknown): Omit<Problem, "step"> {
  const { message = "", code } = (thrown instanceof Error ? thrown : {}) as Partial<NodeJS.ErrnoException>;
  const frames = thrown ? framesOf(thrown) : undefined;
  if (thrown instanceof Refusal) return { kind: "refused", frames, detail: message };
  if (thrown instanceof EvalError) return { kind: "refused", frames, detail: "a function's constructor" };
  if (code === "ERR_ACCESS_DENIED") return { kind: "refused", frames, detail: "a file outside its own folder" };
  if (message.startsWith("Maximum call stack")) return { kind: "recursion" };
  if (/^(Invalid string length|Array buffer allocation failed)/.test(message)) return { kind: "memory" };
  return { kind: "crash", frames, thrown: thrownValue(thrown) };
}

export function framesOf(error: unknown): Frame[] {
  const stack = error instanceof Error ? String(error.stack) : "";
  return [...stack.matchAll(/submission\.js:(\d+):(\d+)/g)].map(([, line, column]) => [Number(line), Number(column)]);
}

export function thrownValue(error: unknown): Thrown {
  if (!(error instanceof Error)) return { thrown: ["Thrown"], message: String(error).slice(0, 300), alike: ["*"] };
  const thrown: string[] = [];
  for (let type = error.constructor; type.name; type = Object.getPrototypeOf(type)) thrown.push(type.name);
  const own = !Object.hasOwn(globalThis, thrown[0] ?? "");
  // JavaScript has no counterparts of the standard exceptions, so any error that was thrown on purpose will do.
  const alike = ACCIDENT.test(error.message) ? undefined : ["*"];
  return { thrown, message: error.message.slice(0, 300), own, alike };
}
