import { describe, expect, test } from "vitest";
import { checked, checkOf, edited, folderOf, lostIn } from "../../../../test/cli.ts";
import { hasJdk } from "../../../../test/machine.ts";

const SPEC = `class: Tally
reference: Tally.js
methods: [public static int total(int n), public static int sign(int n), public static int both(int n), public static int ticket()]
rubric:
  both: { points: 1, call: both(n), for: { n: -3..9 } }
  total: { points: 1, call: total(n), for: { n: 0..9 } }
  sign: { points: 1, call: sign(n), for: { n: -3..3 } }
  ticket: { points: 1, call: [ticket(), ticket()] }
`;
const JAVASCRIPT = `let issued = 0, kept = 0;
function total(n) { let sum = 0; for (let i = 1; i <= n; i++) sum += i; return sum; }
function sign(n) { return n < 0 ? -1 : 1; }
function both(n) { return total(n) * sign(n); }
function ticket() { return ++issued; }`;
const JAVA = `public class Tally { static int issued = 0, kept = 0;
${JAVASCRIPT.split("\n").slice(1).join("\n").replaceAll("function", "public static int").replaceAll("let", "int").replaceAll("(n) {", "(int n) {")}
}`;

describe.for([
  ["Tally.js", JAVASCRIPT, true],
  ["Tally.java", JAVA, hasJdk()],
])("state that outlives a call, in %s", ([file, right, isPossible]) => {
  const grade = (...edits) => {
    const source = edits.reduce((text, [from, to]) => edited(text, from, to), right);
    return checked(folderOf({ [file]: source }), ["--spec", folderOf({ "spec.yaml": SPEC, "Tally.js": JAVASCRIPT })]);
  };

  test.runIf(isPossible)("is no fault where the reference keeps it too, or the answers stay right", async () => {
    const result = await grade(["return sum;", "kept = sum; return kept;"]);
    expect([result.score, result.review]).toEqual([4, []]);
  });

  test.runIf(isPossible)(
    "is charged to the method that answers wrongly, with one earlier call to show it",
    async () => {
      const result = await grade(["return sum;", "if (sum > kept) kept = sum; return kept;"]);
      expect(lostIn(result)).toEqual(["total"]);
      expect(checkOf(result, "total").message).toMatch(
        /^total\(\d\) returned \d+ after total\(\d\); alone it returns \d+\./,
      );
    },
  );

  test.runIf(isPossible)("is found where only another method leaves it", async () => {
    const result = await grade(
      ["return n < 0 ? -1 : 1;", "if (n < 0) kept = 1; return n < 0 ? -1 : 1;"],
      ["return sum;", "return sum + kept;"],
    );
    expect(lostIn(result)).toEqual(["total"]);
    expect(checkOf(result, "total").message).toMatch(/after (sign|both)\(-\d\); alone/);
  });
});
