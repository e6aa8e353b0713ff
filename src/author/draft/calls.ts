import { spread } from "../../model/domains.ts";
import { kindOf, type ValueType } from "../../model/value-type.ts";
import type { Value } from "../../model/values.ts";
import type { WrittenCase, WrittenItem } from "../../spec/schema.ts";
import type { Clues } from "./clues.ts";
import { GRID_SIZE } from "./objects.ts";
import { type Ask, type Ending, isBlank, type Tried, type Tryout } from "./tryout.ts";
import { asYaml, type Enums, type Extent, extentFor, inputFor } from "./values.ts";
import { askAboutBlank } from "./varied-calls.ts";

/** The calls that try one method, before its inputs have been chosen. */
export interface Calls {
  /** Each is the steps that make its objects, for one case. */
  setups: string[][];
  call: string[];
  /** The same steps with these arguments in place of the variables. */
  callWith(args: string[]): string[];
  variables: { name: string; type: ValueType }[];
  /** Values for the variables, from the calls that the handout or the reference makes. */
  examples: Value[][];
  clues: Clues;
  isOnObject: boolean;
  isOverloaded: boolean;
  /** Its whole numbers are places in its object, so most large ones would only be refused. */
  takesPlaces?: boolean;
  /** The steps that make an object which holds several things, if its class has any. */
  filled?: string[];
  /** A case that stands beside the short ones: a long run on one object, or many pairs of objects. */
  further?: WrittenCase;
}

export interface Settled {
  variables: NonNullable<WrittenCase["for"]>;
  /** What happened after each setup. */
  runs: { setup: string[]; tried: Tried[] }[];
}

/** Where results grow too large, the greatest input steps down through these. */
const SMALLER = [100, 25, 12, 8, 5, 3];
const MAX_LISTED = 12;
const MAX_THROWING = 6;

/** Narrows a method's inputs until the reference neither overflows nor answers with nonsense. */
export async function settle(calls: Calls, tryout: Tryout, enums: Enums, ask: Ask): Promise<Settled> {
  const attempt = async (extent: Extent): Promise<Settled> => {
    const variables = Object.fromEntries(
      calls.variables.map(({ name, type }) => [name, inputFor(type, extent, calls.clues, enums, calls.isOverloaded)]),
    );
    const runs = [];
    for (const setup of calls.setups)
      runs.push({ setup, tried: await tryout.run({ setup, call: calls.call, for: variables }) });
    return { variables, runs };
  };
  let extent = extentFor(calls.clues, calls.isOnObject);
  if (calls.takesPlaces) extent = { ...extent, from: Math.max(extent.from, -1), to: GRID_SIZE + 1 };
  let settled = await attempt(extent);
  /** Takes the first of these changes with which no case ends that way. */
  const avoid = async (ending: Ending | "blank", changes: Partial<Extent>[]): Promise<void> => {
    for (const change of calls.variables.length > 0 && countOf(settled, ending) > 0 ? changes : []) {
      const narrower = await attempt({ ...extent, ...change });
      if (countOf(narrower, ending) > 0) continue;
      [extent, settled] = [{ ...extent, ...change }, narrower];
      return;
    }
  };
  const smaller = SMALLER.filter((to) => to < extent.to);
  const [positive, filled] = [{ from: 1, elementsFrom: 1 }, { length: "1..8" }];
  // An endless loop is as likely to come from a number that is too small.
  await avoid("huge", [...smaller.map((to) => ({ to })), positive, ...smaller.map((to) => ({ ...positive, to }))]);
  await avoid("nonsense", [filled, { from: 0 }, { from: 1 }, { ...filled, ...positive }]);
  // A reference that crashes on an empty array, or on some oblong grids, was not meant for any of that shape.
  const lists = calls.variables.filter(({ type }) => kindOf(type) === "list").length;
  await avoid("crashed", lists > 0 ? [filled, { squaresOnly: true }, ...(lists > 1 ? [{ length: 3 }] : [])] : []);
  // A blank among answers is what is left when a loop does not run at all.
  const blank = triedIn(settled).find(isBlank);
  const isOdd = blank && !calls.isOnObject && countOf(settled, "blank") * 2 < triedIn(settled).length;
  if (isOdd && !(await askAboutBlank(blank.inputs, calls.call[0] ?? "", tryout, ask)))
    await avoid("blank", [filled, { from: 1 }, { ...filled, ...positive }]);
  return settled;
}

export function triedIn({ runs }: Settled): Tried[] {
  return runs.flatMap(({ tried }) => tried);
}

/** The keys of an item that asks for all that went well, and for the exceptions that were thrown on purpose. */
export function itemFor(calls: Calls, settled: Settled): WrittenItem | undefined {
  const { variables } = settled;
  const runs = settled.runs
    .map(({ setup, tried }) => ({ setup, tried: tried.map((one) => withOwnRefusal(one, setup)) }))
    .filter(({ tried }) => tried.some(({ ending }) => ending === "fine" || ending === "refused"));
  const only = (...endings: Ending[]): boolean =>
    runs.every(({ tried }) => tried.every(({ ending }) => endings.includes(ending)));
  const everything = (chosen: typeof runs): WrittenItem => ({
    for: variables,
    ...oneOrMore(chosen.map(({ setup }) => ({ setup }))),
  });
  const { call } = calls;
  if (runs.length === 0) return undefined;
  if (only("fine", "refused")) return { call, ...everything(runs), mayThrow: only("fine") ? undefined : true };

  const rows = (ending: Ending): { setup: string[]; one: Tried }[] =>
    runs.flatMap(({ setup, tried }) => tried.filter((one) => one.ending === ending).map((one) => ({ setup, one })));
  const asCase = ({ setup, one }: { setup: string[]; one: Tried }): WrittenCase => ({
    setup,
    for: Object.fromEntries(calls.variables.map(({ name }, at) => [name, [asYaml(one.inputs[at] ?? null)]])),
    throws: one.seen.problems?.[0]?.thrown?.thrown[0],
  });
  // The grader leaves out a generated case in which the reference throws.
  const isGenerated = Object.values(variables).some((input) => typeof input === "object" && "any" in input);
  const results =
    isGenerated && only("fine", "refused", "crashed")
      ? everything(runs.filter(({ tried }) => tried.some(({ ending }) => ending === "fine")))
      : oneOrMore(spread(rows("fine"), MAX_LISTED).map(asCase));
  if (rows("refused").length === 0) return { call, ...results };
  const throws = { call: call.slice(0, 1), ...oneOrMore(spread(rows("refused"), MAX_THROWING).map(asCase)) };
  return rows("fine").length === 0 ? throws : { parts: { results: { call, ...results }, throws } };
}

/** The cases in which a constructor throws on purpose. */
export function refusalsOf(calls: Calls, settled: Settled): WrittenItem | undefined {
  const runs = settled.runs.map(({ setup, tried }) => ({
    setup,
    tried: tried.map((one): Tried => (one.ending === "refused" ? one : { ...one, ending: "crashed" })),
  }));
  return itemFor(calls, { ...settled, runs });
}

export function oneOrMore(cases: WrittenCase[]): WrittenItem {
  return cases.length === 1 ? { ...cases[0] } : { cases };
}

/** An exception from another method than the one that is tried belongs to that method's item. */
function withOwnRefusal(one: Tried, setup: string[]): Tried {
  return one.ending === "refused" && (one.seen.problems?.[0]?.step ?? 0) < setup.length
    ? { ...one, ending: "crashed" }
    : one;
}

function countOf(settled: Settled, wanted: Ending | "blank"): number {
  return triedIn(settled).filter((one) => (wanted === "blank" ? isBlank(one) : one.ending === wanted)).length;
}
