import { type Code, findAll, type MethodOutline, partsOf, reachableFrom } from "../../syntax/outline.ts";

export type SortKind = { is: "bubble" } | { is: "other"; because: string } | { is: "unknown" };

/** An index as a sum of variables and a constant, which is under the empty name. */
type Sum = Map<string, number>;

interface Context {
  /** The loops around this code, outermost first; a recursive call counts as one. */
  loops: Code[];
  /** Locals and parameters that only name another expression. */
  aliases: Map<string, Code>;
  inLoopCondition: boolean;
  /** The `if` whose condition this is. */
  branch?: Code;
}

interface ElementComparison extends Context {
  first: Sum;
  second: Sum;
}

const LIBRARY_SORTS = ["sort", "parallelSort", "sorted", "toSorted"];
const COMPARING_CALLS = ["compare", "compareTo", "min", "max", "signum"];

/**
 * A bubble sort sweeps over the array again and again, comparing neighbours. Insertion sort compares neighbours
 * too, but follows one element down and stops as soon as it is in place.
 */
export function kindOfSort(method: MethodOutline, all: MethodOutline[]): SortKind {
  const methods = [...new Set([method, ...reachableFrom(method.body, all)])];
  const calls = methods.flatMap(({ body }) => findAll(body, "call"));
  const hasReceiver = (call: Code): boolean => partsOf(call)[0]?.[0] !== "block";
  const isOwn = (call: Code): boolean =>
    !/^(Arrays|Collections|List)$/.test(partsOf(call)[0]?.[1] ?? "") &&
    all.some(
      ({ name, parameters }) =>
        name === call[1] && parameters.length === call.length - 3 && partsOf(call)[1]?.[0] !== "block",
    );
  const usesLibrary = calls.some((call) => LIBRARY_SORTS.includes(call[1]) && hasReceiver(call) && !isOwn(call));
  const comparisons: ElementComparison[] = [];
  collect(
    method.body,
    { loops: [], aliases: aliasesIn(method.body), inLoopCondition: false },
    all,
    [method],
    comparisons,
  );

  const neighbours = comparisons.filter(({ first, second }) => Math.abs(distance(first, second) ?? 0) === 1);
  const swaps = neighbours.filter((comparison) => !onlyLooks(comparison));
  const sweeps = swaps.filter((comparison) => !comparison.inLoopCondition && !stopsWhenInPlace(comparison));
  const apart = comparisons.filter(({ first, second }) => distance(first, second) === undefined);
  if (usesLibrary)
    return sweeps.length > 0 ? { is: "unknown" } : { is: "other", because: "it leaves the work to a library's sort" };
  if (sweeps.length > 0) return sweeps.every(startsAtOuterIndex) ? { is: "unknown" } : { is: "bubble" };
  if (swaps.length > 0)
    return { is: "other", because: "it moves one element down until it is in place, which is insertion sort" };
  if (apart.length > 0) {
    return apart.some(movesInStep)
      ? { is: "unknown" }
      : { is: "other", because: "it compares elements that are not neighbours" };
  }
  const bodies = methods.map(({ body }) => body);
  const repeats =
    bodies.some((body) => findAll(body, "loop").length > 0) ||
    calls.some(([, name]) => /^(forEach|reduce)/.test(name)) ||
    methods.some((own) => reachableFrom(own.body, all).includes(own));
  if (!repeats) return { is: "other", because: "it never goes over the array" };
  const counts = bodies.some((body) =>
    findAll(body, "element").some((element) => partsOf(element)[1]?.[0] === "element"),
  );
  const decides =
    bodies.some((body) => findAll(body, "if").length > 0) || calls.some(([, name]) => COMPARING_CALLS.includes(name));
  return counts || !decides ? { is: "other", because: "it never compares two neighbours" } : { is: "unknown" };
}

function collect(
  code: Code,
  context: Context,
  all: MethodOutline[],
  stack: MethodOutline[],
  found: ElementComparison[],
): void {
  const [kind, text] = code;
  const parts = partsOf(code);
  const visit = (part: Code, change: Partial<Context> = {}): void =>
    collect(part, { ...context, ...change }, all, stack, found);
  if (kind === "loop") {
    for (const [at, part] of parts.entries())
      visit(part, {
        loops: [...context.loops, code],
        aliases: new Map([...context.aliases, ...inStep(code)]),
        inLoopCondition: at === 1,
        branch: undefined,
      });
    return;
  }
  if (kind === "if") {
    for (const [at, part] of parts.entries()) visit(part, { branch: at === 0 ? code : undefined });
    return;
  }
  if ((kind === "operator" && text === "compare") || (kind === "call" && COMPARING_CALLS.includes(text))) {
    const [first, second] = parts
      .flatMap((part) => findAll(resolve(part, context.aliases), "element"))
      .map((element) => sumOf(partsOf(element)[1]));
    if (first && second) found.push({ ...context, first, second });
  }
  const callee =
    kind === "call" && all.find(({ name, parameters }) => name === text && parameters.length === parts.length - 1);
  if (callee && !stack.includes(callee) && stack.length < 5) {
    const aliases = aliasesIn(callee.body);
    // Resolved here, and marked, so that the caller's names are not taken for the callee's.
    for (const [at, { name }] of callee.parameters.entries())
      aliases.set(name, ["block", "resolved", resolve(parts[at + 1] ?? code, context.aliases)]);
    collect(callee.body, { ...context, aliases }, all, [...stack, callee], found);
  }
  for (const part of parts) visit(part);
}

/** In `for (a = 0, b = 1; ...; a++, b++)`, `b` is only another name for `a + 1`. */
function inStep(loop: Code): [string, Code][] {
  const [first, second] = findAll(partsOf(loop)[0], "declare");
  const steps = stepped(partsOf(loop)[2]);
  const gap = first && second && distance(sumOf(partsOf(second)[0]), sumOf(partsOf(first)[0]));
  if (!first || !second || !gap || steps.length !== 2 || steps[0]?.[1] !== steps[1]?.[1]) return [];
  return [[second[1], ["operator", "+", ["name", first[1]], ["number", String(gap)]]]];
}

function aliasesIn(body: Code): Map<string, Code> {
  const assigned = new Set(
    findAll(body, "assign")
      .map((assignment) => partsOf(assignment)[0])
      .map((target) => target?.[0] === "name" && target[1]),
  );
  const fixed = findAll(body, "declare").filter(
    (declaration) => !assigned.has(declaration[1]) && partsOf(declaration)[0]?.[0] !== "block",
  );
  return new Map(fixed.map((declaration) => [declaration[1], partsOf(declaration)[0] as Code]));
}

function resolve(code: Code, aliases: Map<string, Code>, depth = 0): Code {
  if (code[0] === "block" && code[1] === "resolved") return partsOf(code)[0] as Code;
  if (code[0] === "call" && ["get", "at"].includes(code[1]))
    return resolve(["element", "", ...partsOf(code)], aliases, depth);
  const alias = code[0] === "name" && code.length === 2 && depth < 4 && aliases.get(code[1]);
  return alias
    ? resolve(alias, aliases, depth + 1)
    : [code[0], code[1], ...partsOf(code).map((part) => resolve(part, aliases, depth))];
}

function sumOf(code: Code | undefined, sign = 1, sum: Sum = new Map()): Sum {
  if (!code) return sum;
  const [kind, text] = code;
  const [left, right] = partsOf(code);
  if (kind === "operator" && (text === "+" || text === "-"))
    return sumOf(right, text === "-" ? -sign : sign, sumOf(left, sign, sum));
  const term = kind === "number" ? "" : kind === "name" ? text : JSON.stringify(code);
  return sum.set(term, (sum.get(term) ?? 0) + sign * (kind === "number" ? Number(text) : 1));
}

/** How far apart two indexes are, if that is fixed. */
function distance(a: Sum, b: Sum): number | undefined {
  const differs = (term: string): number => (a.get(term) ?? 0) - (b.get(term) ?? 0);
  return [...a.keys(), ...b.keys()].some((term) => term !== "" && differs(term) !== 0) ? undefined : differs("");
}

/** A test of whether the array is sorted yet, which changes nothing. */
function onlyLooks({ branch }: ElementComparison): boolean {
  const writes = findAll(branch, "assign").some((assignment) => findAll(partsOf(assignment)[0], "element").length > 0);
  const skips =
    branch !== undefined && findAll(partsOf(branch)[1], "block").length === 1 && partsOf(branch)[1]?.length === 2;
  return (
    branch !== undefined &&
    !writes &&
    !skips &&
    findAll(branch, "call").length === 0 &&
    findAll(branch, "break").length === 0
  );
}

/** Leaves the inner loop on the branch that does not swap. */
function stopsWhenInPlace({ branch }: ElementComparison): boolean {
  const arms = branch ? partsOf(branch).slice(1) : [];
  return arms.some(
    (arm) => findAll(arm, "break").length > 0 && findAll(arm, "assign").length + findAll(arm, "call").length === 0,
  );
}

function stepped(loop: Code | undefined): Code[] {
  return findAll(loop, "assign").filter(([, operator]) => operator !== "=");
}

/** An inner loop that runs down from the outer one's rising index is insertion sort without its early stop. */
function startsAtOuterIndex({ loops }: ElementComparison): boolean {
  const [outer, inner] = loops.slice(-2).map((loop) => ({ start: partsOf(loop)[0], steps: stepped(partsOf(loop)[2]) }));
  const rising = outer?.steps.filter(([, operator]) => operator === "+").map((step) => partsOf(step)[0]?.[1]) ?? [];
  const start = sumOf(partsOf(findAll(inner?.start, "declare")[0] ?? ["block", ""])[0]);
  return (
    Boolean(inner?.steps.some(([, operator]) => operator === "-")) && rising.some((name) => start.get(name ?? "") === 1)
  );
}

/** Two indexes that one loop moves together may always be neighbours. */
function movesInStep({ first, second, loops }: ElementComparison): boolean {
  const loop = loops.at(-1);
  const moved = new Set(stepped(loop).map((step) => partsOf(step)[0]?.[1]));
  const setFromOther = (a: Sum, b: Sum): boolean =>
    findAll(loop, "assign").some(
      (step) =>
        step[1] === "=" &&
        a.has(partsOf(step)[0]?.[1] ?? "") &&
        Math.abs(distance(sumOf(partsOf(step)[1]), b) ?? 0) === 1,
    );
  const moves = (sum: Sum): boolean => [...sum.keys()].some((name) => moved.has(name));
  const isMerging = findAll(loop, "element").some((element) => partsOf(element)[1]?.[0] === "assign");
  return (
    !loop || (moves(first) && moves(second) && !isMerging) || setFromOther(first, second) || setFromOther(second, first)
  );
}
