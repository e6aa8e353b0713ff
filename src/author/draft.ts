import { caseCount, inputsAt } from "../model/domains.ts";
import { LEVELS } from "../model/levels.ts";
import { showValue } from "../model/notation.ts";
import type { CaseSetup, Observation } from "../model/protocol.ts";
import { isProgram, type Signature } from "../model/signature.ts";
import type { Spec } from "../model/spec.ts";
import type { Expression } from "../model/steps.ts";
import type { Value } from "../model/values.ts";
import type { Session } from "../sandbox/session.ts";

const WHOLE = [1, 2, 3, 7, 10, 25, 100, 0, -1];
/** Arguments to start from, by type, under the name that the spec gives them. */
const SAMPLES: Record<string, [name: string, values: Value[]]> = {
  int: ["numbers", WHOLE],
  long: ["numbers", WHOLE],
  double: ["reals", [1, 0.5, 2.25, 10, 100, 0, -1.5]],
  boolean: ["truths", [false, true]],
  char: ["letters", ["a", "e", "Z", "7"]],
  String: ["words", ["a", "level", "Hello", "two words", ""]],
  "int[]": ["arrays", [[1], [1, 2, 3], [3, 1, 2], [5, 5, 2, 5], [-1, 0, 4], []]],
  "double[]": ["realArrays", [[1], [0.5, 2, 3], [3, -1.5, 2], []]],
  "String[]": ["wordArrays", [["a"], ["pear", "apple", "fig"], []]],
};
const MAX_TRIED = 1000;
const MAX_LISTED = 8;

/** A first rubric, made by trying each of a reference's methods on sample arguments. */
export class Draft {
  readonly inputs = new Map<string, Value[]>();
  /** Lines of YAML, indented as under `rubric`. */
  readonly rubric: string[] = [];
  dice: { faces: number; call: string } | undefined;
  private readonly spec: Spec;
  private readonly session: Session;

  constructor(spec: Spec, session: Session) {
    this.spec = spec;
    this.session = session;
  }

  /** Adds an item for the method, or a comment that says why its author must. */
  async add(method: Signature): Promise<void> {
    const { name } = method;
    const isOverloaded = this.spec.methods.filter((other) => other.name === name).length > 1;
    const keys = await this.keysFor(method);
    if (typeof keys === "string") this.rubric.push(`  # ${name} ${keys}`);
    else
      this.rubric.push(
        `  ${name}${isOverloaded ? method.parameters.length : ""}:`,
        ...["points: 1", ...keys].map((key) => `    ${key}`),
      );
  }

  private async keysFor(method: Signature): Promise<string[] | string> {
    const maker = method.modifiers.includes("static")
      ? undefined
      : this.spec.methods.find(({ name }) => name === "new");
    const made = maker?.parameters ?? [];
    const own = isProgram(method.key) ? [] : method.parameters;
    const names = [...made, ...own].map(({ name }, at) =>
      at >= made.length && made.some((other) => other.name === name) ? `${name}2` : name,
    );
    const samples = [...made, ...own].map(({ type }) => SAMPLES[type]);
    if (samples.includes(undefined)) return "takes an object. Write its calls by hand.";

    const most = Math.max(2, Math.floor(MAX_TRIED ** (1 / samples.length)));
    const domains = samples.map((sample) => sample?.[1].slice(0, most) ?? []);
    const args: Expression[] = isProgram(method.key) ? [{ value: [] }] : names.map((_, input) => ({ input }));
    const on = maker && { call: maker.key, args: args.slice(0, made.length) };
    const observe = async (cases: CaseSetup[]): Promise<Observation[]> => {
      const steps = [{ expression: { call: method.key, on, args: args.slice(made.length) } }];
      const { lines } = await this.session.run({
        steps,
        domains,
        showDraws: true,
        cases: cases.map((setup) => ({ ...setup, thenEnd: false })),
      });
      return lines.map((line) => JSON.parse(line) as Observation);
    };
    const seen = await observe(Array.from({ length: caseCount(domains) }, (_, at) => ({ at })));

    if (seen.some(({ problems }) => problems?.[0]?.kind === "starved")) {
      return isProgram(method.key)
        ? 'reads input. Add a game with "rollgrade record".'
        : 'reads input. Give it a call and "input".';
    }
    if (seen.some(({ draws }) => draws)) {
      const [low, high] = (await observe([0, LEVELS - 1].map((level) => ({ at: 0, levels: [[level]] })))).map(
        ({ values }) => values[0],
      );
      const isDie =
        !this.dice && !maker && names.length === 0 && low === 1 && Number.isInteger(high) && Number(high) <= 1000;
      if (!isDie) return 'draws random numbers. Give it a call with a "seed", and see "dice" in the spec reference.';
      this.dice = { faces: Number(high), call: `${method.name}()` };
      return [`reaches: ${method.name}`];
    }
    const working = seen.flatMap(({ problems }, at) => (problems ? [] : [at]));
    if (working.length === 0) return "fails on the sample arguments. Write its calls by hand.";
    const showsNothing = method.returns === "void" && !seen.some(({ out, after }) => out || after);
    if (showsNothing && (!maker || this.getters().length === 0))
      return "returns and prints nothing. Write a case that shows what it does.";

    // In returned text, capitals and spaces are usually the point of the method.
    const exact = method.returns === "String" ? ["exact: true"] : [];
    if (working.length < caseCount(domains)) {
      const cases = working.slice(0, MAX_LISTED).map((at) =>
        this.stepsFor(
          method,
          made.length,
          inputsAt(domains, at).map((value) => showValue(value)),
        ),
      );
      return [...exact, "cases:", ...cases.map((keys) => `  - { ${keys.join(", ")} }`)];
    }
    const variables = names.map((name, at) => {
      const [[input = "", all = []] = [], values = []] = [samples[at], domains[at]];
      const inputName = values.length < all.length ? `${input}${values.length}` : input;
      this.inputs.set(inputName, values);
      return `${name}: ${inputName}`;
    });
    return [
      ...exact,
      ...this.stepsFor(method, made.length, names),
      ...(variables.length > 0 ? [`for: { ${variables.join(", ")} }`] : []),
    ];
  }

  /** What a method may have done to its object is seen through the getters. */
  private stepsFor(method: Signature, madeFrom: number, args: string[]): string[] {
    const call = `${method.name}(${args.slice(madeFrom).join(", ")})`;
    if (method.modifiers.includes("static")) return [`call: ${JSON.stringify(call)}`];
    const looks = this.getters().includes(method) ? [] : this.getters().map(({ name }) => `it.${name}()`);
    const setup = `it = new ${this.spec.className}(${args.slice(0, madeFrom).join(", ")})`;
    return [
      `setup: ${JSON.stringify(setup)}`,
      `call: [${[`it.${call}`, ...looks].map((step) => JSON.stringify(step)).join(", ")}]`,
    ];
  }

  private getters(): Signature[] {
    const isGetter = ({ name, modifiers, parameters, returns }: Signature): boolean =>
      name !== "new" && !modifiers.includes("static") && parameters.length === 0 && returns !== "void";
    return this.spec.methods.filter(isGetter);
  }
}
