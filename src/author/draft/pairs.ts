import type { WrittenCase } from "../../spec/schema.ts";
import type { Calls } from "./calls.ts";
import type { Tryout } from "./tryout.ts";

/** How many values each argument of the constructor takes, by the number of those arguments. */
const VALUES_EACH = [0, 6, 3, 2];

/**
 * Every pair of some objects that are made of numbers, for a method that takes one of its own class. Faults in comparing
 * and subtracting show where two objects agree in one number and differ in another, which few single pairs do.
 */
export async function pairsFor(
  { setups, call, variables }: Calls,
  varied: string[][],
  tryout: Tryout,
): Promise<WrittenCase | undefined> {
  const made = varied.map(([step = ""]) => /^it = (.*)\(([-\d., ]+)\)$/.exec(step));
  const [, maker, firstRow] = made[0] ?? [];
  const other = setups[0]?.at(-1)?.split(" = ") ?? [];
  if (!firstRow || variables.length > 0 || other[0] === "it" || !other[1]?.startsWith(`${maker}(`)) return undefined;
  const rows = made.flatMap((one) => (one?.[1] === maker ? [one?.[2]?.split(", ").map(Number) ?? []] : []));
  const arity = firstRow.split(", ").length;
  const columns = firstRow
    .split(", ")
    .map((_, at) => [...new Set(rows.map((row) => row[at]))].slice(0, VALUES_EACH[arity] ?? 0));
  if (columns.some(({ length }) => length === 0)) return undefined;
  const namesOf = (prefix: string): string[] => columns.map((_, at) => `${prefix}${at + 1}`);
  const written = {
    setup: [`it = ${maker}(${namesOf("own").join(", ")})`, `${other[0]} = ${maker}(${namesOf("their").join(", ")})`],
    call,
    for: Object.fromEntries(
      ["own", "their"].flatMap((prefix) => namesOf(prefix).map((name, at) => [name, columns[at] ?? []])),
    ),
  };
  return (await tryout.run(written)).every(({ ending }) => ending === "fine") ? written : undefined;
}
