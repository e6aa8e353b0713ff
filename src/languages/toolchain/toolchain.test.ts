import { join } from "node:path";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { checked, folderOf, succeed } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";
import { hasPerl, tempFolder } from "../../../test/machine.ts";

const PERL = 'print "Number? "; my $n = <STDIN>; print 2 * $n, "\\n";\n';
const specWith = (toolchain) =>
  folderOf({
    "spec.yaml": dump({
      toolchain,
      reference: "twice.pl",
      rubric: { twice: { points: 2, input: ["$n"], for: { n: "1..3" } } },
    }),
    "twice.pl": PERL,
  });

test.runIf(hasPerl() && process.platform === "linux")(
  "a spec's toolchain builds and runs a dialogue in Perl",
  async () => {
    const spec = specWith({ files: [".pl"], build: ["perl", "-c", "main.pl"], run: ["perl", "main.pl"] });
    const grade = await graderFor(spec);
    expect(await grade({ "week 1/mine.pl": PERL.replace("2 *", "1 *") })).toMatchObject({
      score: 0,
      checks: [{ difference: { actual: "Number? 1\n1\n" } }],
    });
    expect(await grade({ "mine.pl": `${PERL}print (;\n` })).toMatchObject({
      status: "compile-error",
      location: { file: "mine.pl", line: 2 },
      message: expect.stringContaining("at mine.pl line 2"),
    });
    expect((await grade({ "a.pl": PERL, "b.pl": PERL })).message).toContain("starts in main.pl");
    const javaScript =
      'process.stdout.write("Number? "); process.stdin.once("data", (n) => { console.log(2 * n); process.exit(); });';
    expect(await grade({ "twice.js": javaScript })).toMatchObject({ score: 2, language: "node" });

    const pack = join(tempFolder(), "twice.pack");
    await succeed(["export", "student", "--spec", spec, "--out", pack]);
    expect(await checked(folderOf({ "main.pl": PERL }), ["--spec", pack])).toMatchObject({ score: 2 });
  },
);

test("a toolchain that is not installed is the grader's lack, and not a zero", async () => {
  const grade = await graderFor(specWith({ files: [".pl"], run: ["no-such-interpreter", "main.pl"] }));
  expect(await grade({ "main.pl": PERL })).toMatchObject({
    score: null,
    message: expect.stringContaining("needs no-such-interpreter"),
  });
});
