import type { Signature } from "../../model/signature.ts";
import { kindOf } from "../../model/value-type.ts";
import type { WrittenCase } from "../../spec/schema.ts";
import type { Behaviour } from "./behaviour.ts";
import { GRID_SIZE, type Objects } from "./objects.ts";
import { callOnIt } from "./step-text.ts";
import type { Tryout } from "./tryout.ts";

/** A grid shows some faults only once it is nearly full. */
const LENGTH = { usual: 100, grid: 250 };
const STORES = /\[|\.(add|append|put|push|insert|offer)\w*\(|= (new )?\w*[A-Z]\w*(<.*>)?\(/;
const WORDS = ["red", "green", "blue", "grey", "pink", "teal"];

/**
 * A long run that mixes a method with the one that fills its object, for a class that holds a collection. A list that
 * breaks when it first grows, or when it has been emptied, passes every short case.
 */
export async function sequenceFor(
  method: Signature,
  { fresh, filled, filler, getters, printers, changers, filledLooks }: Behaviour,
  fillerText: string,
  objects: Objects,
  tryout: Tryout,
): Promise<WrittenCase | undefined> {
  if (!filler || filled.length === 0 || getters.includes(method) || !STORES.test(fillerText)) return undefined;
  // Whether a line break ends what a method prints is seldom in a handout, and shows only when it is called again.
  if (printers.has(method)) return undefined;
  const variables: NonNullable<WrittenCase["for"]> = {};
  const steps: string[] = [];
  for (const one of new Set([filler, method])) {
    const usual = await objects.argumentsFor(one, 0);
    if (!usual) return undefined;
    const hasExamples = objects.examplesOf(one).length > 0;
    const args = one.takes.map((type, at) => {
      const isWord = kindOf(type) === "text" && !hasExamples;
      if (!isWord && !/^\d+$/.test(usual[at] ?? "")) return usual[at];
      // A whole number that is passed to another method than the filler may be an index, so it stays small.
      const isIndex = /index|^i$|pos/i.test(one.parameters[at]?.name ?? "");
      const name = `${isWord ? "word" : one === filler ? "value" : "small"}${at + 1}`;
      const numbers = isIndex ? "0..9" : one === filler ? "1..40" : "1..9";
      variables[name] = isWord ? WORDS : objects.takingPlaces.has(one) ? `0..${GRID_SIZE}` : numbers;
      return name;
    });
    steps.push(callOnIt(one.name, args as string[], tryout.notation));
  }
  // A method that changes nothing shows its own work, and a getter would only bring in the faults of the filler.
  const of = [...new Set([...steps, ...(changers.has(method) ? filledLooks : [])])];
  const [setup, length] = objects.takingPlaces.has(filler) ? [fresh.at(-1), LENGTH.grid] : [fresh[0], LENGTH.usual];
  return of.length > 1 ? { setup, sequence: { of, length }, for: variables } : undefined;
}
