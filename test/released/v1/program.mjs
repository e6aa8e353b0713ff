// Written against the first release. It is run from a folder in which "rollgrade" is installed.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as rollgrade from "rollgrade";
import { YahtzeeGame } from "rollgrade/reference";

const here = (path) => join(process.argv[2], path);
const scratch = mkdtempSync(join(process.argv[3] ?? tmpdir(), "program-"));
const spec = await rollgrade.loadSpec(here("specs/counter"));
const result = await rollgrade.check(here("class/made-up-2"), { spec, cache: false, isolation: "guard", jobs: 1 });

const grader = new rollgrade.Grader(spec, { jobs: 1 });
const read = await rollgrade.readSubmission(here("class/made-up-1"));
const own = await grader.grade({ id: "own", sources: read.sources, notices: [], review: ["Look at this."] });
await grader.close();

const graded = await rollgrade.gradeClass(here("class"), { spec, out: join(scratch, "out"), adjust: here("adjustments.yaml") });
const game = await rollgrade.loadSpec("yahtzee-game");
const played = await rollgrade.play(game, { rolls: [3, 3, 3, 3, 6], show() {}, ask: async () => "n" });
const drafted = await rollgrade.initSpec(here("specs/counter/Counter.ts"), join(scratch, "drafted"));
const refusal = await rollgrade.loadSpec("no-such-spec").catch((error) => error);

console.log(JSON.stringify({
  result: [result.status, result.score, result.maxScore, result.language, result.review, result.checks.map(({ status }) => status)],
  own: [own.score, own.review],
  graded: graded.results.map(({ id, score, adjustments }) => [id, score, adjustments.map(({ points }) => points)]),
  reports: [
    rollgrade.textReport(result, { colour: false }).includes("3/4"),
    rollgrade.junitReport(result).includes("<testsuite"),
    JSON.parse(rollgrade.gradescopeReport(result)).score,
    rollgrade.studentPage(result).includes("half"),
    rollgrade.classPage(graded.results).includes("made-up-3"),
  ],
  verdicts: (await rollgrade.verify(spec)).map(({ name, surprises }) => [name, surprises]),
  pack: (await rollgrade.studentPack(spec)).length > 0,
  played: [played.faces, played.cutShort, played.output.endsWith("Your score is 18. Goodbye.\n")],
  drafted: drafted.endsWith("spec.yaml"),
  errors: [refusal instanceof rollgrade.UsageError, new rollgrade.GraderError("x").name, typeof rollgrade.gradescopeZip],
  reference: YahtzeeGame.smallStraight([1, 2, 2, 3, 4]),
}, null, 1));
