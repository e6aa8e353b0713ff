import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Grader } from "../src/grading/grader.ts";
import { languageOfAll } from "../src/languages/choose.ts";
import { subjectsOf } from "../src/model/spec.ts";
import { loadSpec } from "../src/spec/load.ts";
import { inProject, readText } from "./cli.ts";
import { hasJdk, hasPython } from "./machine.ts";

// A larger SEEDS tries more orders than the suite has time for.
const SEEDS = Number(process.env.SEEDS ?? 1);
const MOST_BROKEN = 3;
const PLACEHOLDERS = { void: "", int: "return 0;", long: "return 0;", double: "return 0;", boolean: "return false;" };

/** The method's lines, with the body of an unwritten method. There are as many lines as before. */
function stubbed(lines, { name, returns }, path) {
  const text = lines.join("\n");
  const body = name === "new" ? "" : (PLACEHOLDERS[returns] ?? "return null;");
  const stub = path.endsWith(".py")
    ? `${lines[0]} pass`
    : text.replace(
        /(\)[^{=]*)(\{[\s\S]*\}|=>[\s\S]*)/,
        (_, head, rest) => `${head}${rest[0] === "=" ? "=> " : ""}{ ${body} }`,
      );
  return [stub, ...lines.slice(1).map(() => "")];
}

function broken(sources, methods) {
  return sources.map(({ path, text }) => {
    const lines = text.split("\n");
    for (const { method, owner, isDeleted } of methods.filter(({ owner: { file } }) => file === path)) {
      const own = lines.slice(method.line - 1, method.endLine);
      const isDecorated = isDeleted && /^\s*@/.test(lines[method.line - 2] ?? "");
      if (isDecorated) lines[method.line - 2] = "";
      lines.splice(method.line - 1, own.length, ...(isDeleted ? own.map(() => "") : stubbed(own, method, owner.file)));
    }
    return { path, text: lines.join("\n") };
  });
}

test.skipIf(!hasJdk() || !hasPython()).for(["array-tools", "bank", "guessing-game", "pair-sum", "recursion", "shapes"])(
  "in %s, a method that is a stub or missing earns nothing, and one more never raises the mark",
  async (example) => {
    const spec = await loadSpec(inProject(`examples/${example}`));
    const grader = new Grader(spec, { locate: false });
    onTestFinished(() => grader.close());
    const folders = readdirSync(inProject(`examples/${example}/fixtures`)).filter((name) =>
      /^(python|typescript)$/.test(name),
    );
    for (const [place, folder] of ["reference", ...folders.map((name) => `fixtures/${name}`)].entries()) {
      const home = inProject(`examples/${example}/${folder}`);
      const sources = readdirSync(home).map((path) => ({ path, text: readText(home, path) }));
      const language = await grader.toolchains.language(languageOfAll(sources).name);
      const found = [...(await language.build(sources, spec)).outcome.match.found]
        .filter(([, { method }]) => method.codeLines > 0 && !method.modifiers.includes("abstract"))
        .map(([key, one]) => ({ key, ...one }));
      const chains = fc.uniqueArray(fc.record({ at: fc.nat(found.length - 1), isDeleted: fc.boolean() }), {
        selector: ({ at }) => at,
        minLength: Math.min(MOST_BROKEN, found.length),
        maxLength: Math.min(MOST_BROKEN, found.length),
      });
      for (const chain of fc.sample(chains, { seed: 18 + place, numRuns: SEEDS, unbiased: true })) {
        const methods = chain.map(({ at, isDeleted }) => ({ ...found[at], isDeleted }));
        let before = Number.POSITIVE_INFINITY;
        for (let count = 1; count <= methods.length; count++) {
          const some = methods.slice(0, count);
          const what = `${folder}: ${some.map(({ key, isDeleted }) => `${key} ${isDeleted ? "deleted" : "stubbed"}`)}`;
          const result = await grader.grade({ id: "made-up", sources: broken(sources, some), notices: [], review: [] });
          const own = spec.checks.filter((check) =>
            subjectsOf(check).some((key) => some.some((one) => one.key === key)),
          );
          const earning = result.checks.filter(({ id, score }) => score > 0 && own.some((check) => check.id === id));
          expect
            .soft(
              earning.map(({ id }) => id),
              what,
            )
            .toEqual([]);
          expect.soft(result.score, what).toBeLessThanOrEqual(before);
          // Deleting a method can keep its caller from compiling, and deleting the caller then mends that.
          const compiles =
            result.status === "graded" && !result.checks.some(({ mistake }) => /not compile/.test(mistake));
          before = compiles ? result.score : before;
        }
      }
    }
  },
);
