import { expect, test } from "vitest";
import { withRuns } from "../../../test/both-ways.ts";

const READER = "const rl = readline.createInterface({ input: process.stdin, output: process.stdout });";
const ASKS = { out: "A? ‹1›\nB? ‹2›\n12\n", read: 2 };

/** By name: a line of code, what is typed, and what a person would see. */
const ALIKE = {
  callbacks: [
    `${READER} rl.question("A? ", (a) => rl.question("B? ", (b) => rl.close(console.log(a + b))));`,
    ["1", "2"],
    ASKS,
  ],
  promises: [
    `${READER.replace("readline", "readline.promises")} const a = await rl.question("A? ");
     await new Promise((go) => setTimeout(go, 900)); console.log(a + (await rl.question("B? "))); rl.close();`,
    ["1", "2"],
    ASKS,
  ],
  prompts: ['const ask = require("prompt-sync")(); console.log(ask("A? ") + ask("B? "));', ["1", "2"], ASKS],
  allInput: [
    'console.log(fs.readFileSync("/dev/stdin", "utf8").length);',
    ["a", "b"],
    { out: "‹a›\n‹b›\n4\n", read: 2, sawEnd: true },
  ],
  streamed: [
    'let n = 0; for await (const _ of readline.createInterface({ input: fs.createReadStream("/dev/stdin") })) n++; console.log(n);',
    ["a", "b"],
    { out: "‹a›\n‹b›\n2\n", read: 2, sawEnd: true },
  ],
  lines: [
    'let n = 0; readline.createInterface(process.stdin).on("line", () => n++).on("close", () => console.log(n));',
    ["a", "b"],
    { out: "‹a›\n‹b›\n2\n", read: 2, sawEnd: true },
  ],
  descriptors: [
    'const fd = fs.openSync("a.txt", "w"); fs.writeSync(fd, "abc"); fs.closeSync(fd); console.log(fs.statSync("a.txt").size);',
    [],
    { out: "3\n" },
  ],
  fileStreams: [
    'fs.createWriteStream("b.txt").end("hi", async () => console.log(await fs.promises.readFile("b.txt", "utf8")));',
    [],
    { out: "hi\n" },
  ],
  clears: ['require("child_process").execSync("clear"); process.exitCode = 2;', [], { out: "", exit: 2 }],
  evaluates: ['console.log(eval("2 * 3"), new Function("n", "return n + 1")(1));', [], { out: "6 2\n" }],
  evaluatesImport: [
    'await Promise.resolve("import(`node:net`)").then(eval).catch(() => console.log("kept out"));',
    [],
    { out: "kept out\n" },
  ],
  crash: ["half(null);", [], { out: "", problem: "crash at half.js:1" }],
  outside: ['fs.readFileSync("../elsewhere.txt");', [], { out: "", problem: "refused at Main.js:17" }],
};
const ONLY_PLAINLY = {
  atExit: ['process.on("exit", () => console.log("last"));', [], { out: "last\n" }],
  socket: ["new process.stdout.constructor().connect();", [], { out: "", problem: "refused at Main.js:19" }],
  draws: ['console.log("Rolling"); console.log(Math.random());', [], { out: "Rolling\n", drewAt: 8 }],
};

test("a Node program does in a plain run what it does at home, and the same in the runner where that can do it", () => {
  const branches = Object.entries({ ...ALIKE, ...ONLY_PLAINLY }).map(
    ([name, [code]]) => `if (process.argv[2] === "${name}") { ${code} }\n`,
  );
  const files = {
    "Main.js": `const fs = require("fs"), readline = require("readline"), half = require("./half");
      if (require.main === module) main();
      async function main() {\n${branches.join("")}}`,
    "half.js": 'module.exports = (list) => list.length / 2;\nif (require.main === module) console.log("Not me");',
  };
  return withRuns("node", files, async (run) => {
    for (const [name, [, input, seen]] of Object.entries(ALIKE))
      for (const plain of name === "crash" ? [true] : [true, undefined])
        expect.soft(await run([name], input, plain), `${name} ${plain}`).toEqual(seen);
    for (const [name, [, input, seen]] of Object.entries(ONLY_PLAINLY))
      expect.soft(await run([name], input, "untilDraw"), name).toEqual(seen);
  });
});

test.for([
  ["export class Main { static main(words: string[]) { console.log(words[0]); } }", "Hi\n", []],
  ["function main(words: string[]) { console.log(words[0]); }", "", ["Main.main/1"]],
])("a main that nothing calls is started only if it is exported: %s", ([text, out, keys]) =>
  withRuns("node", { "Main.ts": text }, async (run, { unstarted }) => {
    expect([await run(["Hi"], [], true), unstarted]).toEqual([{ out }, keys]);
  }),
);
