import { observersOf } from "../../languages/match/links.ts";
import { range } from "../../model/domains.ts";
import { drawCount } from "../../model/protocol.ts";
import { isSameMember, type Signature } from "../../model/signature.ts";
import { methodsOf } from "../../model/spec.ts";
import type { Objects } from "./objects.ts";
import { callOnIt } from "./step-text.ts";
import type { Tryout } from "./tryout.ts";

/** How the objects of one class keep their state, as found by calling their methods. The object is called `it`. */
export interface Behaviour {
  /** Steps that make a new object, in a few ways. */
  fresh: string[][];
  /** The same in all the ways that were found. */
  varied: string[][];
  /** Steps that make one and fill it through `filler`. There are none where the constructor can set all of its state. */
  filled: string[][];
  /** The same with only one call of `filler`. */
  begun: string[][];
  filler?: Signature;
  /** The methods that take nothing and change nothing. */
  getters: Signature[];
  /** Calls that show the state of any object, and those that show the state of a filled one. */
  looks: string[];
  filledLooks: string[];
  changers: Set<Signature>;
  printers: Set<Signature>;
}

const FILLINGS = 3;

/** `attributes` are the fields that may be looked at. */
export async function behaviourOf(
  className: string,
  attributes: string[],
  objects: Objects,
  tryout: Tryout,
): Promise<Behaviour> {
  const methods = methodsOf(className, tryout.spec).filter(
    (method, at, all) =>
      method.name !== "new" &&
      !method.modifiers.includes("static") &&
      all.findIndex(({ key }) => isSameMember(key, method.key)) === at,
  );
  const varied = (await objects.samplesFor(className, methods)).map((sample) => [`it = ${sample}`]);
  const fresh = varied.slice(0, 2);
  const [start = []] = fresh;
  /** These calls draw random numbers, so they cannot show what another has done. */
  const random = new Set<string>();
  /** What each call gives after the steps, alone; undefined where it fails or draws. */
  const shown = async (setup: string[], calls: string[]): Promise<(string | undefined)[]> => {
    const all = [];
    for (const call of fresh.length > 0 ? calls : []) {
      const { seen, ending } = await tryout.runOne({ setup, call });
      if (drawCount(seen) > 0) random.add(call);
      all.push(ending === "fine" && drawCount(seen) === 0 ? JSON.stringify(seen.values.at(-1)) : undefined);
    }
    return all;
  };
  const callsOf = async (method: Signature, count: number): Promise<string[]> => {
    const calls = [];
    for (const nth of range(count)) {
      const args = await objects.argumentsFor(method, nth);
      if (args) calls.push(callOnIt(method.name, args, tryout.notation));
    }
    return calls;
  };

  const asking: [Signature, string][] = [];
  for (const method of methods.filter(({ name, returns }) => returns !== "void" && name !== "hashCode"))
    for (const call of await callsOf(method, 1)) asking.push([method, call]);
  const probes = [...asking.map(([, call]) => call), ...attributes.map((name) => `it.${name}`)];
  const before = await shown(start, probes);
  const differs = (a: unknown[], b: unknown[]): boolean => a.some((one, at) => one !== b[at]);

  // The filler is the first method that changes what a new object shows. One that takes something is likelier.
  let filling: string[] = [];
  let filler: Signature | undefined;
  for (const method of methods.toSorted((a, b) => Number(b.takes.length > 0) - Number(a.takes.length > 0))) {
    const calls = await callsOf(method, FILLINGS);
    const works = (await shown([...start, ...calls.slice(0, -1)], calls.slice(-1)))[0] !== undefined;
    if (!works || !differs(before, await shown([...start, ...calls], probes))) continue;
    [filler, filling] = [method, calls];
    break;
  }
  const full = [...start, ...filling];
  const after = await shown(full, probes);
  const [changers, printers] = [new Set<Signature>(), new Set<Signature>()];
  for (const method of methods) {
    const calls = await callsOf(method, 1);
    const works = (await shown(full, calls))[0] !== undefined;
    const changes = works && differs(after, await shown([...full, ...calls], probes));
    const prints = works && Boolean((await tryout.runOne({ setup: full, call: calls })).seen.out);
    if (prints) printers.add(method);
    if (changes || method === filler || (method.returns === "void" && !prints)) changers.add(method);
  }

  const getters = observersOf(className, tryout.spec).filter((method) => !changers.has(method));
  const isGetter = (at: number): boolean => at >= asking.length || getters.includes(asking[at]?.[0] as Signature);
  const other = await shown(fresh.at(-1) ?? [], probes);
  const changed = range(probes.length).filter((at) => after[at] !== undefined && after[at] !== before[at]);
  // Where no getter shows what the filler did, the other methods that answer must do.
  const isShown = changed.some(isGetter);
  const filledLooks = probes.filter(
    (_, at) =>
      after[at] !== undefined && (isGetter(at) || (!isShown && changed.includes(at) && asking[at]?.[0] !== filler)),
  );
  const needsFilling = changed.some((at) => before[at] === other[at]);
  return {
    fresh,
    varied,
    filled: needsFilling ? [full] : [],
    begun: needsFilling ? [[...start, ...filling.slice(0, 1)]] : [],
    filler,
    getters,
    looks: probes.filter((call, at) => isGetter(at) && before[at] !== undefined && !random.has(call)),
    filledLooks,
    changers,
    printers,
  };
}
