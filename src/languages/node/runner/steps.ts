import { setImmediate, setTimeout } from "node:timers";
import type { Batch, Binding } from "../../../model/protocol.ts";
import type { Expression } from "../../../model/steps.ts";
import { ANY } from "../../../model/value-type.ts";
import { hasTag, type Value } from "../../../model/values.ts";
import { isBusyWithFiles } from "../guard/standard-streams.ts";
import { PATIENCE_MS } from "../guard/timers.ts";
import { Data, make } from "./arguments.ts";
import type { Case } from "./case.ts";
import { encode } from "./encode.ts";
import { usesFiles } from "./files.ts";
import { ask } from "./harness.ts";
import { process } from "./platform.ts";
import { encodeAll, noteStep } from "./stand-ins.ts";
import type { Submission } from "./submission.ts";

/** Carries out a batch's steps for one case, and plays the terminal until the program has nothing left to do. */
export async function runCase(submission: Submission, batch: Batch, inputs: Value[], now: Case): Promise<void> {
  const { terminal, timers } = now;
  const steps = new Steps(submission, inputs, now);
  void steps.run(batch);
  const isOver = (): boolean => now.stopped || (now.problems.length > 0 && (steps.done || !batch.keepGoing));

  // A listener that was left behind is not a request for more, and all that a finished program gets is the end.
  const mayStillRead = (): boolean =>
    terminal.hasLines ? !terminal.hasAsked && (now.inProgram || !steps.wasAwaited) : now.inProgram;

  if (usesFiles()) await settled();
  // Most cases are plain calls, and are over before anything was awaited.
  while (
    !steps.done ||
    now.inProgram ||
    terminal.questions > 0 ||
    timers.nextInMs !== undefined ||
    (terminal.hasLines && !isOver())
  ) {
    await settled();
    if (isOver()) break;
    try {
      const waits = terminal.isListening && (terminal.questions > 0 || !steps.done);
      if ((timers.nextInMs ?? Number.POSITIVE_INFINITY) < (waits ? PATIENCE_MS : Number.POSITIVE_INFINITY))
        timers.fireNext();
      else if (waits && !terminal.hasLines && !terminal.isOwedEnd) now.stop("starved");
      else if (waits || (terminal.isListening && mayStillRead())) terminal.feedStream();
      else {
        if (!steps.done && !now.inProgram) now.stop(terminal.sawEnd ? "starved" : "pause");
        break;
      }
    } catch (thrown) {
      now.explain(thrown);
    }
  }
  if (!now.stopped) steps.noteArguments();
  const wasCutShort = isOver();
  now.stopped = true;
  // Lets whatever the student's code still had under way run into the stop, rather than into the next case.
  if (wasCutShort) await settled();
}

/** Waits until the student's code has nothing under way but timers and input. */
async function settled(): Promise<void> {
  await idle();
  await idle();
  while (usesFiles() && isBusyWithFiles()) await new Promise((resolve) => setTimeout(resolve));
}

function idle(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

class Steps {
  done = false;
  wasAwaited = false;
  private readonly submission: Submission;
  private readonly inputs: Value[];
  private readonly now: Case;
  private readonly variables = new Map<string, { value: unknown } | { thrown: unknown }>();
  private watched: { snapshot(): Value[]; before: string } | undefined;

  constructor(submission: Submission, inputs: Value[], now: Case) {
    this.submission = submission;
    this.inputs = inputs;
    this.now = now;
  }

  async run({ steps, keepGoing }: Batch): Promise<void> {
    const { submission, now } = this;
    for (const [at, { save, expression }] of steps.entries()) {
      if (now.stopped || (now.problems.length > 0 && !keepGoing)) break;
      now.step = at;
      now.values.push(null);
      try {
        const binding = "call" in expression ? submission.load.bindings[expression.call] : undefined;
        const program = this.beginStep(expression, binding);
        const startsItself = submission.code.startThemselves.includes(program ?? "");
        if (startsItself || (at === 0 && !submission.isReusable)) {
          const loading = submission.start(program);
          if (!submission.loaded) await loading;
          // What a module does at the terminal on loading belongs to the program, and not to whichever method is called.
          if (!program && now.terminal.linesRead === 0) Object.assign(now.terminal, { screen: "", sawEnd: false });
        }
        let value = startsItself ? null : this.evaluate(expression, at === steps.length - 1);
        this.wasAwaited = value instanceof Promise;
        if (this.wasAwaited) value = await value;
        if (save) this.variables.set(save, { value });
        else if (!binding?.isVoid) now.values[at] = encode(value, binding?.returns, submission);
      } catch (thrown) {
        if (save) this.variables.set(save, { thrown });
        now.explain(thrown);
      }
    }
    this.done = true;
  }

  /** Waits for the end of the case, because a method with a callback changes its argument after it has returned. */
  noteArguments(): void {
    const { watched, now } = this;
    try {
      const after = watched?.snapshot();
      if (JSON.stringify(after) !== watched?.before) now.after = after;
    } catch (thrown) {
      now.explain(thrown);
    }
  }

  /** If the step runs one of the student's programs, sets its command line and returns its file. */
  private beginStep(expression: Expression, binding: Binding | undefined): string | undefined {
    this.now.inProgram = Boolean(binding?.isProgram);
    if (!binding?.isProgram || !("call" in expression)) return undefined;
    const [commandLine = []] = this.argumentsFor(expression.args, binding) as string[][];
    process.argv.splice(2, process.argv.length, ...commandLine);
    return binding.owner.startsWith("/") ? undefined : binding.owner.replace(/#\d+$/, "");
  }

  private evaluate(expression: Expression, watchArguments = false): unknown {
    const { submission } = this;
    if ("input" in expression) return new Data(this.inputs[expression.input] ?? null);
    if ("value" in expression) return new Data(expression.value);
    if ("call" in expression) return this.call(expression, watchArguments);
    if ("list" in expression) return new Data(expression.list.map((element) => this.evaluate(element)));
    if ("sorted" in expression)
      return new Data(ask({ sort: encode(this.evaluate(expression.sorted)) }).give?.value ?? null);
    if ("field" in expression) {
      const object = this.evaluate(expression.on) as object;
      return Reflect.get(object, submission.fieldName(object, expression.field));
    }
    if ("each" in expression) {
      const elements = make(this.evaluate(expression.of), ANY) as unknown[];
      return elements.map((element) => submission.construct(expression.each, [element]));
    }
    const held = "variable" in expression ? this.variables.get(expression.variable) : undefined;
    if (held && "thrown" in held) throw held.thrown;
    return held?.value;
  }

  private call(
    { call: key, on, args: given }: Extract<Expression, { call: string }>,
    watchArguments: boolean,
  ): unknown {
    const { submission } = this;
    const self = on && this.evaluate(on);
    const binding = submission.binding(key);
    const args = this.argumentsFor(given, binding);
    if (binding.name === "new")
      return submission.construct(key, args, submission.standIns.standIns[key] && this.argumentsFor(given, binding)[0]);
    if (watchArguments) {
      const snapshot = (): Value[] => encodeAll(args, binding).map((arg) => (isObject(arg) ? null : arg));
      this.watched = { snapshot, before: JSON.stringify(snapshot()) };
    }
    const result = submission.call(key, self, args);
    if (submission.standIns.keepsOrigins) noteStep(key, binding, self, args);
    return result;
  }

  private argumentsFor(expressions: Expression[], { takes, types }: Binding): unknown[] {
    return expressions.map((expression, at) => {
      const value = make(this.evaluate(expression), takes[at] ?? ANY, types[at]);
      // A variable that held plain data now holds what was made of it, so that later steps see any change.
      if ("variable" in expression) this.variables.set(expression.variable, { value });
      return value;
    });
  }
}

/** An object's insides are the student's own business. */
function isObject(value: Value): boolean {
  return hasTag(value, "made") || hasTag(value, "opaque");
}
