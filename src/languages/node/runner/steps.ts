import { setImmediate } from "node:timers";
import { sameValue } from "../../../grading/compare/values.ts";
import type { Batch, Expression, Value } from "../../../model/protocol.ts";
import type { Case } from "./case.ts";
import type { Submission } from "./submission.ts";
import { copy, fieldName, plain } from "./values.ts";

/** A timer this far off loses the race against a person who is being asked something. */
const PATIENCE_MS = 5000;

/** Carries out a batch's steps for one case, and plays the terminal until the program has nothing left to do. */
export async function runCase(submission: Submission, batch: Batch, inputs: Value[], now: Case): Promise<void> {
  const { terminal, timers } = now;
  const steps = new Steps(submission, inputs, now);
  void steps.run(batch);
  const isOver = (): boolean => now.stopped || (now.problems.length > 0 && (steps.done || !batch.keepGoing));

  // A listener that was left behind is not a request for more, and all that a finished program gets is the end.
  const mayStillRead = (): boolean =>
    terminal.hasLines ? !terminal.hasAsked && (now.inProgram || !steps.wasAwaited) : now.inProgram;

  // Most cases are plain calls, and are over before anything was awaited.
  while (
    !steps.done ||
    now.inProgram ||
    terminal.questions > 0 ||
    timers.nextInMs !== undefined ||
    (terminal.hasLines && !isOver())
  ) {
    await idle();
    await idle();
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
  if (wasCutShort) await idle();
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
  private watched: { args: unknown[]; before: Value } | undefined;

  constructor(submission: Submission, inputs: Value[], now: Case) {
    this.submission = submission;
    this.inputs = inputs;
    this.now = now;
  }

  async run({ steps, keepGoing }: Batch): Promise<void> {
    const { submission, now } = this;
    const first = steps[0]?.expression;
    const program = first && "call" in first ? submission.load.bindings[first.call] : undefined;
    now.inProgram = Boolean(program?.isProgram && !program.owner.startsWith("/"));
    const startsItself = now.inProgram && submission.code.startsItself;

    for (const [at, { save, expression }] of steps.entries()) {
      if (now.stopped || (now.problems.length > 0 && !keepGoing)) break;
      now.step = at;
      now.values.push(null);
      try {
        if (at === 0 && !submission.isReusable) {
          const loading = submission.start(now.inProgram);
          if (!submission.loaded) await loading;
          // What a module prints on loading belongs to the program, and not to whichever method is called.
          if (!now.inProgram && now.terminal.linesRead === 0) now.terminal.screen = "";
        }
        let value = at === 0 && startsItself ? null : this.evaluate(expression, at === steps.length - 1);
        this.wasAwaited = value instanceof Promise;
        if (this.wasAwaited) value = await value;
        if (save) this.variables.set(save, { value });
        else if (!("call" in expression && submission.binding(expression.call).isVoid)) now.values[at] = plain(value);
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
      const after = watched && (plain(watched.args) as Value[]);
      if (after && !sameValue(after, watched.before)) now.after = after;
    } catch (thrown) {
      now.explain(thrown);
    }
  }

  private evaluate(expression: Expression, watchArguments = false): unknown {
    const { submission } = this;
    if ("input" in expression) return copy(this.inputs[expression.input]);
    if ("value" in expression) return copy(expression.value);
    if ("sorted" in expression) return (this.evaluate(expression.sorted) as number[]).sort((a, b) => a - b);
    if ("variable" in expression) {
      const held = this.variables.get(expression.variable);
      if (held && "thrown" in held) throw held.thrown;
      return held?.value;
    }
    if ("field" in expression) {
      const object = this.evaluate(expression.on) as object;
      return Reflect.get(object, fieldName(object, expression.field));
    }
    if ("each" in expression) {
      const type = submission.ownerOf(expression.each);
      return (this.evaluate(expression.of) as unknown[]).map((element) => new type(element));
    }
    const self = expression.on && this.evaluate(expression.on);
    const makeArguments = (): unknown[] => expression.args.map((arg) => this.evaluate(arg));
    if (submission.binding(expression.call).name === "new") {
      return submission.standIns.construct(expression.call, submission.ownerOf(expression.call), makeArguments);
    }
    const args = makeArguments();
    if (watchArguments) {
      // An object's insides are the student's own business.
      const arrays = args.map((arg) => (typeof arg === "object" && !Array.isArray(arg) ? null : arg));
      this.watched = { args: arrays, before: plain(arrays) };
    }
    const result = submission.call(expression.call, self, args);
    submission.standIns.noteStep(expression.call, self, args);
    return result;
  }
}
