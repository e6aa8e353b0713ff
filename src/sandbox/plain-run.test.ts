import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { hasBubblewrap, hasLandlock, hasPerl } from "../../test/machine.ts";
import { DRAW_SIGN, READ_SIGN } from "../model/plain.ts";
import { parseTranscript } from "../model/transcript.ts";
import { chooseIsolation } from "./isolation.ts";
import { findOnPath } from "./programs.ts";
import { Session } from "./session.ts";

const MAIN = "Main.main/1";
const PERL = findOnPath("perl");
const LAUNCH = { program: PERL, trialArgs: ["-e1"], reads: [PERL] };

describe.for([
  ["guard+bubblewrap", "pipes", hasBubblewrap()],
  ["guard+landlock", "a terminal", hasLandlock()],
  ["guard", "pipes", process.platform === "linux"],
])("a plain run with the isolation %s, on %s", ([name, streams, isPossible]) => {
  if (!isPossible || !hasPerl()) return void test.skip("needs Linux and Perl");
  const wantsTerminal = streams !== "pipes";
  let session: Session;
  beforeAll(async () => {
    if (name === "guard+landlock") vi.stubEnv("PATH", "");
    const isolation = await chooseIsolation(
      { ...LAUNCH, wantsTerminal },
      { isolation: name === "guard" ? "guard" : "auto" },
    );
    vi.unstubAllEnvs();
    expect(isolation.name).toBe(name);
    session = new Session(isolation, { caseMs: 200, wallMs: 30_000 });
  });
  afterAll(() => session.close());

  /** The observations of a Perl program, one for each case. */
  function observe(text, cases = [{}], { words = [], plain = true, announcesReads = false } = {}) {
    const program = {
      files: { "main.pl": `$| = 1; ${text}` },
      command: (_folder, words) => ({ program: PERL, args: ["main.pl", ...words] }),
      problemIn: ({ exit }) => (exit > 128 ? { kind: "crash", detail: `signal ${exit - 128}` } : undefined),
      ...{ announcesReads, startMs: 0, maxMemoryBytes: 32 << 20 },
    };
    const limits = { outputBytes: 1000, memoryBytes: 32 << 20, pauseMs: 300 };
    session.load({ bindings: { [MAIN]: { isProgram: true } }, ...limits, plain: async () => program });
    const steps = [{ expression: { call: MAIN, args: [{ words }] } }];
    return session.observe({ steps, domains: [], cases: cases.map((setup) => ({ at: 0, ...setup })), plain });
  }
  const problemOf = async (text) => (await observe(text))[0].problems?.[0];

  test("types a line each time that the program waits, and ends the input only where that is meant", async () => {
    const text = 'open my $in, "<", "/dev/stdin"; print "n? "; while (<$in>) { print $_ * 2, "\\nn? " } print "end\\n"';
    const input = ["1", "21"];
    const dialogue = "n? <<1>>\n2\nn? <<21>>\n42\nn? ";
    expect(await observe(text, [{ input, thenEnd: true }, { input }])).toEqual([
      { values: [null], out: parseTranscript(`${dialogue}end`), read: 2, sawEnd: true },
      {
        values: [null],
        out: parseTranscript(dialogue).slice(0, -1),
        read: 2,
        problems: [{ step: 0, kind: "starved" }],
      },
    ]);
    const long = ["x".repeat(200_000), ...Array(300).fill("y")];
    const [counted] = await observe('print length join "", <STDIN>', [{ input: long }]);
    expect([counted.read, counted.out.split("\n").at(-1)]).toEqual([301, "200601"]);
  });

  test("answers a program that waits in select, and one that announces its reads and draws", async () => {
    const selecting = 'print "? "; vec(my $in, 0, 1) = 1; select $in, undef, undef, undef; print scalar <STDIN>';
    expect((await observe(selecting, [{ input: ["a"] }]))[0].out).toBe(parseTranscript("? <<a>>\na"));
    if (wantsTerminal) return;
    const [start, end] = [READ_SIGN.slice(0, 3), READ_SIGN.slice(3)];
    const text = `print "? ${start}"; select undef, undef, undef, 0.01; print "${end}"; <STDIN>; print "x${DRAW_SIGN}y"`;
    const run = async (plain) => (await observe(text, [{ input: ["a", "b"] }], { plain, announcesReads: true }))[0];
    const before = `${parseTranscript("? <<a>>")}x`;
    expect(await run(true)).toEqual({ values: [null], out: `${before}y`, read: 1, drewAt: before.length });
    expect(await run("untilDraw")).toEqual({ values: [null], out: before, read: 1, drewAt: before.length });
  });

  test("has real arguments, files, errors and an exit code, and a new folder for each case", async () => {
    const text = 'print join ",", @ARGV, <*.txt>; open my $f, ">", "new.txt"; print $f "é"; warn "oh\\n"; exit 3';
    const cases = [{ files: { "old.txt": "" }, writes: ["new.txt", "none.txt"] }, {}];
    expect(await observe(text, cases, { words: ["a b", "$c"] })).toEqual([
      { values: [null], out: "a b,$c,old.txt", err: "oh\n", exit: 3, files: { "new.txt": "é", "none.txt": null } },
      { values: [null], out: "a b,$c", err: "oh\n", exit: 3 },
    ]);
  });

  test("stops a program at each limit, and runs the next as if nothing had happened", async () => {
    expect(await problemOf("1 while 1")).toMatchObject({ kind: "time" });
    expect(await problemOf('print "x" while 1')).toMatchObject({ kind: "output" });
    expect(await problemOf("sleep 100")).toMatchObject({ kind: "pause" });
    expect(await problemOf('push @all, "x" x 1e6 for 1..300; sleep 1')).toMatchObject({ kind: "memory" });
    expect(await problemOf("fork for 1..7; sleep 100")).toMatchObject({ kind: "threads" });
    expect(await problemOf("kill SEGV => $$")).toMatchObject({ kind: "crash", detail: "signal 11" });
    expect(await problemOf("kill KILL => getppid")).toMatchObject({ kind: "killed" });
    expect(await observe('print "child" unless fork; wait')).toEqual([{ values: [null], out: "child" }]);
  });

  test("makes a program that keeps forking wait its turn", async () => {
    // These end at once, so that only the gatekeeper can be what holds them up.
    const text =
      'for (1..72) { fork or exit; wait } open my $f, "<", "/proc/self/status"; print grep /^Seccomp:/, <$f>';
    const start = performance.now();
    expect((await observe(text))[0].out).toMatch(/Seccomp:\s+2/);
    expect(performance.now() - start).toBeGreaterThan(40 * 5);
  });

  test.runIf(name !== "guard+bubblewrap")("stops a program that fills its folder with many files", async () => {
    const text =
      'for (1..40) { open my $f, ">", $_; truncate $f, 1 << 20 } print "." and select "", "", "", 0.1 while 1';
    expect(await problemOf(text)).toMatchObject({ kind: "output", detail: expect.stringContaining("16 MB") });
  });
});
