// Measures how one-token slips are charged and located; see docs/figures.md.
// `node bench/slips.js --sample 200 --language java` takes a seeded sample of one language, and --list names the misses.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Grader } from "../dist/src/grading/grader.js";
import { Toolchains } from "../dist/src/grading/toolchains.js";
import { LANGUAGES, languageOf } from "../dist/src/languages/registry.js";
import { itemOf } from "../dist/src/model/result.js";
import { processorMs } from "../dist/src/sandbox/processes.js";
import { loadSpec } from "../dist/src/spec/load.js";
import { applyEdits, editsOf } from "../dist/src/syntax/edits/index.js";

const SPECS = ["yahtzee-game", "yahtzee-class"];
const MUST_REACH = { once: 97, located: 85, seconds: 0.5 };

const { values: flags } = parseArgs({
  options: {
    sample: { type: "string" },
    seed: { type: "string", default: "1" },
    language: { type: "string" },
    list: { type: "boolean" },
  },
});
// Without bubblewrap the runners are this process's own children, whose processor time it is told.
const toolchains = new Toolchains({ isolation: "guard", jobs: 1 });
const graders = new Map();
for (const name of SPECS) {
  const spec = await loadSpec(name);
  const withoutSearch = { ...spec, slips: { ...spec.slips, chargeOnce: false } };
  graders.set(name, {
    searching: new Grader(spec, { cache: false }, toolchains),
    plain: new Grader(withoutSearch, { cache: false, locate: false }, toolchains),
  });
}

const rows = [];
try {
  // The Yahtzee assignments have methods, so only languages that can be called have solutions to them.
  const languages = LANGUAGES.filter(({ tiers }) => tiers.includes("calls"));
  for (const language of languages.filter(({ name }) => name === (flags.language ?? name)))
    rows.push(await measure(language));
} finally {
  for (const pair of graders.values()) for (const grader of Object.values(pair)) await grader.close();
}
console.log(
  "| Language | Slips | Caught | One item pays | Without the search | Its line | Another line | Seconds added |",
);
console.log("| --- | --- | --- | --- | --- | --- | --- | --- |");
for (const { cells } of rows) console.log(`| ${cells.join(" | ")} |`);
process.exitCode = rows.every(({ holds }) => holds) ? 0 : 1;

async function measure(language) {
  const all = await slipsIn(language);
  const chosen = all.toSorted((a, b) => a.order.localeCompare(b.order)).slice(0, Number(flags.sample ?? all.length));
  const caught = [];
  for (const slip of chosen) {
    const outcome = await outcomeOf(slip);
    if (!outcome) continue;
    caught.push(outcome);
    if (flags.list && !(outcome.once && outcome.located && outcome.seconds < 1.5))
      console.log(slip.name, JSON.stringify(outcome));
  }
  const [once, onceWithout, located, misplaced] = ["once", "onceWithout", "located", "misplaced"].map(
    (what) => (100 * caught.filter((outcome) => outcome[what]).length) / caught.length,
  );
  const times = caught.map(({ seconds }) => seconds).sort((a, b) => a - b);
  const [median, high] = [0.5, 0.9].map((share) => times[Math.floor(share * times.length)]);
  return {
    cells: [
      language.title,
      `${chosen.length} of ${all.length}`,
      caught.length,
      ...[once, onceWithout, located, misplaced].map((percent) => `${percent.toFixed(1)}%`),
      `${median.toFixed(2)} (${high.toFixed(2)})`,
    ],
    holds: once >= MUST_REACH.once && located >= MUST_REACH.located && median <= MUST_REACH.seconds,
  };
}

/** Undefined for a slip that does not compile or costs no item any points. */
async function outcomeOf({ spec, sources, line }) {
  const { searching, plain } = graders.get(spec);
  const timed = async (grader) => {
    await grader.plan();
    const start = usedMs();
    const result = await grader.grade({ id: "slip", sources, notices: [], review: [] });
    if (result.status === "grader-error") throw new Error(result.message);
    // A test that is judged as written is meant to fail besides the item that holds the fault.
    const lost = result.checks.filter(({ status, maxScore, causes }) => status === "failed" && maxScore > 0 && !causes);
    return { lost, items: [...new Set(lost.map(({ id }) => itemOf(id)))], seconds: (usedMs() - start) / 1000 };
  };
  const without = await timed(plain);
  if (without.items.length === 0) return undefined;
  const { lost, items, seconds } = await timed(searching);
  const shown = [...new Set(lost.flatMap(({ suspect }) => (suspect && !suspect.guess ? suspect.line : [])))];
  return {
    items,
    shown,
    fix: lost.find(({ fix }) => fix)?.fix.edits.map(({ after }) => after.trim()),
    once: items.length === 1,
    onceWithout: without.items.length === 1,
    located: shown.length === 1 && shown[0] === line,
    misplaced: shown.some((other) => other !== line),
    seconds: Number((seconds - without.seconds).toFixed(2)),
  };
}

/** Each of the audit's mutants that changes one token, in each base solution that gets full marks. */
async function slipsIn(language) {
  const grammar = await language.grammar();
  const slips = [];
  for (const spec of SPECS) {
    const bases = join("fixtures", spec, "bases");
    for (const base of readdirSync(bases).sort()) {
      const [path] = readdirSync(join(bases, base));
      if (languageOf(path) !== language) continue;
      const text = readFileSync(join(bases, base, path), "utf8");
      const right = await graders
        .get(spec)
        .plain.grade({ id: base, sources: [{ path, text }], notices: [], review: [] });
      if (right.score !== right.maxScore) continue;
      for (const edit of editsOf({ path, text }, grammar).filter(isOneToken)) {
        const name = `${spec}/${base}:${edit.line} ${text.slice(edit.start, edit.end)} -> ${edit.replacement}`;
        const order = createHash("sha256").update(`${flags.seed} ${name} ${edit.start}`).digest("hex");
        slips.push({ spec, name, order, line: edit.line, sources: [{ path, text: applyEdits(text, [edit]) }] });
      }
    }
  }
  return slips;
}

function isOneToken({ isMutant, kind, also }) {
  return isMutant && !also && !["dropped-statement", "kept-state", "equality", "order"].includes(kind);
}

/** The processor time of this process, of its living descendants and of those that have ended. Only Linux tells. */
function usedMs() {
  const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ").slice(13, 15);
  return processorMs(process.pid) + 10 * (Number(user) + Number(system));
}
