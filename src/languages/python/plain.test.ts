import { describe, expect, test } from "vitest";
import { withRuns } from "../../../test/both-ways.ts";
import { hasPython } from "../../../test/machine.ts";

/** By name: a line of code, what is typed, and what a person would see. */
const ALIKE = {
  dialogue: ['print("Hi", input("Who? "), sys.argv[1:])', ["Bo"], { out: "Who? ‹Bo›\nHi Bo ['dialogue']\n", read: 1 }],
  allInput: ["print(open(0).read().split())", ["a", "b"], { out: "‹a›\n‹b›\n['a', 'b']\n", read: 2, sawEnd: true }],
  rewrapped: ['sys.stdout = io.TextIOWrapper(sys.stdout.buffer, "utf-8"); print("é")', [], { out: "é\n" }],
  atExit: ['atexit.register(print, "last"); print("first")', [], { out: "first\nlast\n" }],
  exitText: ['sys.exit("Give a name")', [], { out: "", exit: 1, exitText: "Give a name" }],
  exitCode: ["exit(3)", [], { out: "", exit: 3 }],
  helper: ["print(tools.half.of(8))", [], { out: "4\n" }],
  seeded: ["random.seed(1); print(random.randint(1, 100))", [], { out: "18\n" }],
  sleeps: ['time.sleep(0.9); os.system("cls || clear"); subprocess.run(["clear"]); print(1)', [], { out: "1\n" }],
  crash: ["tools.half.of(None)", [], { out: "", problem: "crash at tools/half.py:1" }],
  outside: ['open("../elsewhere.txt")', [], { out: "", problem: "refused at main.py:14" }],
  starved: ['print(input()); input("More? ")', ["a"], { out: "‹a›\na\nMore? ", read: 1 }],
};
const ONLY_PLAINLY = {
  descriptor: ['os.write(1, b"low\\n")', [], { out: "low\n" }],
  ownFolder: ['print("main.py" in os.listdir(sys.path[0]))', [], { out: "True\n" }],
  thread: ['import threading; threading.Thread(target=print, args=["aside"]).start()', [], { out: "aside\n" }],
  waiting: ["import asyncio; print(asyncio.run(asyncio.sleep(0, 7)))", [], { out: "7\n" }],
  draws: ['print("Rolling"); print(random.random())', [], { out: "Rolling\n", drewAt: 8 }],
};

describe.runIf(hasPython())("a Python program", () => {
  test("does in a plain run what it does at home, and the same in the runner where that can do it", () => {
    const branches = Object.entries({ ...ALIKE, ...ONLY_PLAINLY }).map(
      ([name, [code]]) => `if sys.argv[1] == "${name}": ${code}\n`,
    );
    const files = {
      "main.py": `import atexit, io, os, random, subprocess, sys, time\nimport not_installed\nimport tools.half\n${branches.join("")}`,
      "tools/half.py": "def of(n): return n // 2\n",
    };
    return withRuns("python", files, async (run) => {
      for (const [name, [, input, seen]] of Object.entries(ALIKE))
        for (const plain of [true, undefined]) {
          const starved = name === "starved" && { problem: expect.stringMatching(/^starved/) };
          expect.soft(await run([name], input, plain), `${name} ${plain}`).toEqual({ ...seen, ...starved });
        }
      for (const [name, [, input, seen]] of Object.entries(ONLY_PLAINLY))
        expect.soft(await run([name], input, "untilDraw"), name).toEqual(seen);
    });
  });

  test("that never calls its main prints nothing at home, and is known for that", () =>
    withRuns("python", { "main.py": 'def main(): print("Hi")\n' }, async (run, { unstarted }) => {
      expect([await run([], [], true), await run([], []), unstarted]).toEqual([
        { out: "" },
        { out: "Hi\n" },
        ["Main.main/1"],
      ]);
    }));
});
