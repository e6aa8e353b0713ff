// Measures the processor time of the leads on copying, for docs/similarity.md: `node bench/similarity.js [STUDENTS]`.
import { readFixtures } from "../dist/src/author/verify/fixtures.js";
import { findSimilarity } from "../dist/src/course/similarity/index.js";

const MAX_MS = 12;
const size = Number(process.argv[2] ?? 1000);

// Many students share each program, which is the hardest case for an inverted index.
const programs = (await readFixtures("fixtures/yahtzee-game")).map(({ submission }) => submission.sources);
const results = Array.from({ length: size }, (_, at) => ({
  id: `student-${at}`,
  checks: [],
  sources: programs[at % programs.length].map(({ path, text }) => ({
    path,
    text: text.replace(/\b[2-9]\b/g, (digit, offset) => (offset % 7 === at % 7 ? `${digit}${at}` : digit)),
  })),
}));
const lines = results.flatMap(({ sources }) => sources).reduce((sum, { text }) => sum + text.split("\n").length, 0);

const before = process.cpuUsage();
const { pairs } = await findSimilarity(results);
const { user, system } = process.cpuUsage(before);
const each = (user + system) / 1000 / size;

console.log(`${size} students of ${Math.round(lines / size)} lines each, ${pairs.length} pairs listed`);
console.log(`${each.toFixed(1)} ms of processor time a student (at most ${MAX_MS})`);
console.log(`${Math.round(process.resourceUsage().maxRSS / 1024)} MB of memory at the peak`);
process.exitCode = each <= MAX_MS ? 0 : 1;
