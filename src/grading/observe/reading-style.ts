import { parseObservation, TYPED_END, TYPED_START } from "../../model/protocol.ts";
import type { Habit } from "../../model/spec.ts";
import { calledIn, type MethodKey } from "../../model/steps.ts";
import { reword, typedIn } from "../../model/transcript.ts";
import { casesAt, type Testbed } from "../cases/testbed.ts";
import { gist } from "../compare/lines.ts";
import { compareText } from "../compare/text.ts";
import { methodsAfterLeftover } from "./leftover.ts";

/**
 * The accepted ways in which one submission divides the reading of input between its methods. They are found by
 * running it, and its cases are then put to it in the way that it expects.
 */
export class ReadingStyle {
  /** The spec's habits that it has, each with the exchange as this submission holds it. */
  readonly habits: Habit[] = [];
  private readonly afterLeftover: Set<MethodKey>;

  constructor(afterLeftover = new Set<MethodKey>()) {
    this.afterLeftover = afterLeftover;
  }

  static async of(bed: Testbed): Promise<ReadingStyle> {
    const readingStyle = new ReadingStyle(await methodsAfterLeftover(bed));
    for (const habit of bed.spec.habits) {
      const first = await openingFor(habit, bed, readingStyle.expectsLeftover(habit.method));
      if (first) readingStyle.habits.push({ ...habit, first });
    }
    return readingStyle;
  }

  /** The exchange that this method holds before it gets to its work; empty for most. */
  openingOf(key: MethodKey | undefined): string {
    return this.habits.find(({ method }) => method === key)?.first ?? "";
  }

  expectsLeftover(key: MethodKey | undefined): boolean {
    return this.afterLeftover.has(key ?? "");
  }
}

/** A method has a habit if it begins with that exchange, or with one in other words that leads on to its own question. */
async function openingFor(habit: Habit, bed: Testbed, leftover: boolean): Promise<string | undefined> {
  const index = bed.spec.caseSets.findIndex((set) => calledIn(set.steps.at(-1)) === habit.method);
  if (index < 0) return undefined;
  const { set, planned } = casesAt(bed, index);
  const answers = typedIn(habit.first);
  const input = [...answers, ...(planned.cases?.[0]?.input ?? [])];
  const [{ out = "" } = {}] = await bed.session.observe({
    steps: set.steps,
    domains: set.domains,
    cases: [{ at: 0, input, leftover }],
  });
  const first = reword(habit.first, bed.spec.output.reword);
  const text = compareText(first, out);
  if (text.verdict !== "different" || text.expectedLine === undefined) return first;

  const exchanges = out.split(`${TYPED_END}\n`);
  const promptOf = (exchange = ""): string => gist(exchange.split(TYPED_START)[0] ?? "");
  const own = promptOf(parseObservation(planned.expected[0]).out);
  const opening = exchanges.slice(0, answers.length);
  const leadsOn =
    own !== "" &&
    promptOf(exchanges[answers.length]) === own &&
    opening.every((exchange) => promptOf(exchange) && !promptOf(exchange).includes(own));
  return leadsOn ? opening.map((exchange) => `${exchange}${TYPED_END}\n`).join("") : undefined;
}
