import { inputsAt } from "../../model/domains.ts";
import type { Observation } from "../../model/protocol.ts";
import { notUtf8, UNREADABLE } from "../../support/files.ts";
import type { Comparison, Pair } from "./comparison.ts";

const BEYOND_ASCII = /[^\0-\x7f]+/g;
const IN_QUOTES = new RegExp(`["'\`].*${UNREADABLE}`);

/**
 * A source file that was not saved as UTF-8 has lost its accents and signs in the reading. This says so if that may be
 * all that is wrong with a case: it differs only in such characters, or was given some that its own could not match.
 */
export function whyUnreadable(pair: Pair, compare: (pair: Pair) => Comparison): string | undefined {
  const { bed, cases, at, expected, actual } = pair;
  const damaged = bed.program.sources.find(({ text }) => text.includes(UNREADABLE));
  if (!damaged) return undefined;
  const masked = (seen: Observation): Observation => JSON.parse(JSON.stringify(seen).replace(BEYOND_ASCII, "?"));
  const given = [cases.set.steps, inputsAt(cases.set.domains, at), cases.set.files, cases.planned.cases?.[at]?.input];
  const mayMatter =
    (IN_QUOTES.test(damaged.text) && JSON.stringify(given).search(BEYOND_ASCII) >= 0) ||
    (JSON.stringify(actual).includes(UNREADABLE) &&
      !compare({ ...pair, view: maskedView(pair), expected: masked(expected), actual: masked(actual) }).mismatch);
  return mayMatter ? notUtf8(damaged.path, damaged.text) : undefined;
}

function maskedView({ view }: Pair): Pair["view"] {
  const contains = view.contains?.map((text) => text.replace(BEYOND_ASCII, "?"));
  return { ...view, contains, matches: view.matches?.replace(BEYOND_ASCII, "[?]") };
}
