import { expect, test } from "vitest";
import { checkOf, folderOf, lostIn, resultsIn, succeed } from "./cli.ts";
import { hasBubblewrap, hasJdk, tempFolder } from "./machine.ts";
import { fine, from, javaProbe, nodeProbe, probeSpec } from "./small-specs.ts";

const ITEMS = ["before", "wild", "after"];
const RUNAWAYS = {
  java: {
    loop: ["while (true) {}", /time limit of 1 s/],
    flood: ['while (true) System.out.println("again");', /limit of 64 KB/],
    hog: ["List<long[]> all = new ArrayList<>(); while (true) all.add(new long[1 << 20]);", /limit of 128 MB/],
    recursion: ['return wild() + "!";', /called itself without end/],
    sleep: ['Thread.sleep(3600000); return "fine";', /limit of 10 s/],
    threads: ['Thread other = new Thread(() -> { while (true) {} }); other.start(); other.join(); return "";', /limit/],
    exit: ['System.exit(1); return "fine";', /ended the whole program/],
  },
  node: {
    loop: ["while (true) {}", /time limit of 1 s/],
    flood: ['while (true) console.log("again");', /limit of 64 KB/],
    hog: ["const all = []; while (true) all.push(new Array(1 << 20).fill(0.5));", /limit of (128 MB|1 s)/],
    recursion: ['return wild() + "!";', /called itself without end/],
    sleep: ['await new Promise((wake) => setTimeout(wake, 3600000)); return "fine";', /limit of 10 s/],
    exit: ["process.exit(1);", /ended the whole program/],
  },
};

test.for([
  ["node", "guard", nodeProbe, true],
  ["node", "require", nodeProbe, hasBubblewrap()],
  ["java", "guard", javaProbe, hasJdk()],
  ["java", "require", javaProbe, hasJdk() && hasBubblewrap()],
])(
  "in a %s class with --isolation %s, a runaway loses one item and its classmates nothing",
  async ([language, isolation, submit, isPossible], { skip }) => {
    skip(!isPossible);
    const [files, out] = [{}, tempFolder()];
    for (const [kind, [wild]] of Object.entries(RUNAWAYS[language])) {
      Object.assign(files, from(kind, submit({ ...fine(ITEMS), wild })));
      Object.assign(files, from(`${kind}-neighbour`, submit(fine(ITEMS), `// Beside ${kind}.`)));
    }
    const flags = ["--spec", probeSpec(ITEMS), "--isolation", isolation, "--jobs", "2", "--no-cache"];
    await succeed(["grade", folderOf(files), "--out", out, ...flags]);
    const results = resultsIn(out);
    for (const [kind, [, limit]] of Object.entries(RUNAWAYS[language])) {
      expect.soft(lostIn(results[kind]), kind).toEqual(["wild"]);
      expect.soft(checkOf(results[kind], "wild").message, kind).toMatch(new RegExp(`wild\\(\\).*${limit.source}`));
      expect.soft(results[`${kind}-neighbour`]).toMatchObject({ score: 3, review: [] });
    }
  },
);
