import { join } from "node:path";
import { execa } from "execa";
import { dump } from "js-yaml";
import { afterAll, describe, expect, test } from "vitest";
import { checkOf, folderOf } from "../../../test/cli.ts";
import { hasPythonPackage } from "../../../test/machine.ts";
import { studentPack } from "../../author/export/pack.ts";
import { readSubmission } from "../../course/intake/read-submission.ts";
import { Grader } from "../../grading/grader.ts";
import { Toolchains } from "../../grading/toolchains.ts";
import { loadSpec } from "../../spec/load.ts";

const toolchains = new Toolchains();
afterAll(() => toolchains.close());

const specOf = (item, files, more = {}) =>
  loadSpec(folderOf({ "spec.yaml": dump({ rubric: { t: { points: 10, ...item } }, ...more }), ...files }));

async function grade(spec, files) {
  const grader = new Grader(await spec, { cache: false, locate: false }, toolchains);
  const result = await grader.grade(await readSubmission(folderOf(files))).finally(() => grader.settle());
  expect(result.status, result.message).toBe("graded");
  return result;
}

const partsWith = ({ checks }, wanted) => checks.filter(({ status }) => status === wanted).map(({ id }) => id.slice(2));

const TILL = `import random
def add(item, items=None):
    items = [] if items is None else items
    items.append(item)
    return items
def roll(): return random.randint(1, 6)
def lucky(): return roll() == 6
def save(path): path.write_text("kept")
def lines(name): return len(open(name).readlines())
def half(n):
    if n % 2: raise ValueError("odd")
    return n // 2
if __name__ == "__main__":
    print("Half is", half(int(input())))
`;

const PYTEST = `import runpy, unittest, pytest, till
from unittest import mock
from till import add, half, lines, lucky, save
from numbers_used import EVEN

seen = []
def test_first(): seen.append(add(1)); assert seen == [[1]]
def test_needs_the_first(): assert seen[0] == [1]
def test_fresh_list(): assert add(2) == [2]
@pytest.mark.parametrize("n", EVEN)
def test_half(n): assert half(n) * 2 == n
def test_raises():
    with pytest.raises(ValueError, match="odd"): half(3)
def test_mock():
    with mock.patch("till.roll", return_value=6): assert lucky()
def test_files(tmp_path, shared):
    save(tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text() == shared
def test_data(): assert lines("three.txt") == 3
def test_script(monkeypatch, capfd):
    monkeypatch.setattr("builtins.input", lambda: "8")
    runpy.run_module("till", run_name="__main__")
    assert capfd.readouterr().out == "Half is 4\\n"
class TestInClass:
    def test_half(self): assert half(2) == pytest.approx(1)
class Old(unittest.TestCase):
    def test_old(self): self.assertEqual(half(4), 2)
@pytest.mark.skip
def test_off(): assert False
@pytest.mark.xfail
def test_known(): assert False
`;
const SUITE = {
  "test_till.py": PYTEST,
  "numbers_used.py": "EVEN = [0, 2, 10]\n",
  "three.txt": "a\nb\nc\n",
  "conftest.py": 'import pytest\n@pytest.fixture(scope="session")\ndef shared(): return "kept"\n',
};

describe.runIf(hasPythonPackage("pytest"))("Python tests", () => {
  test("have the verdicts that pytest gives them, without a reference too", async () => {
    const spec = await specOf({ pytest: "test_till.py" }, SUITE);
    const right = await grade(spec, { "my work.py": TILL });
    expect([right.score, right.checks.length], JSON.stringify(right.checks)).toEqual([10, 11]);

    const wrong = TILL.replace("items=None", "items=[]").replace("n // 2", "n // 2 or 1").replace("Value", "Key");
    const python = process.platform === "win32" ? "python" : "python3";
    const plainly = await execa(python, ["-m", "pytest", "-rf", "-p", "no:cacheprovider"], {
      cwd: folderOf({ ...SUITE, "till.py": wrong }),
      reject: false,
    });
    const failed = [...plainly.stdout.matchAll(/^FAILED \S+::(\w+)/gm)].map(([, name]) => name);
    const result = await grade(spec, { "till.py": wrong });
    expect(failed).toEqual(["test_fresh_list", "test_half", "test_raises"]);
    expect(partsWith(result, "failed")).toEqual(["test_fresh_list", "test_till.test_half", "test_raises"]);
    expect(checkOf(result, "t/test_till.test_half").message).toMatch(/run 0, failed: assert \(1 \* 2\) == 0.*1 of 3/s);
  });

  const UNITTEST = `import unittest
from till import *
class Till(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.items = add(0)
    def test_a_grows(self): self.assertEqual(add(1, self.items), [0, 1])
    def test_b_half(self): self.assertEqual(half(8), 4)
    def test_c_grows_again(self): self.assertEqual(add(2, self.items), [0, 1, 2])
class Secret(unittest.TestCase):
    def test_secret(self): self.assertEqual(half(4242), 2121)
unittest.main()
`;
  const withReference = () =>
    specOf(
      { unittest: "till_test.py", parts: { test_secret: { hidden: true } } },
      { "till_test.py": UNITTEST, "till.py": TILL },
      { reference: "till.py", limits: { seconds: 0.3 } },
    );

  test("that never ends costs only itself, and later tests still follow the earlier ones", async () => {
    const result = await grade(withReference(), {
      "till.py": TILL.replace("if n % 2:", "while n == 8: pass\n    if n % 2:"),
    });
    expect(partsWith(result, "failed")).toEqual(["test_b_half"]);
    expect(checkOf(result, "t/test_b_half").message).toContain("time limit");
  });

  test("run from a student pack, which holds neither the hidden test nor the reference", async () => {
    const pack = await loadSpec(join(folderOf({ "till.pack": await studentPack(await withReference()) }), "till.pack"));
    expect(JSON.stringify(pack)).not.toMatch(/4242|def half/);
    expect(partsWith(await grade(pack, { "till.py": TILL }), "passed")).toHaveLength(3);
  });

  test("earn nothing from a name that is missing", async () => {
    const text = `import pytest\nfrom till import half, gone
def test_there(): assert half(2) == 1
def test_exists(): assert callable(gone)
def helper(): gone()
def test_refuses():
    with pytest.raises(Exception): helper()
def test_bonus():
    import till
    if not hasattr(till, "bonus"): pytest.skip()
`;
    const result = await grade(specOf({ pytest: "test_till.py" }, { "test_till.py": text }), { "till.py": TILL });
    expect([partsWith(result, "passed"), result.checks.length]).toEqual([["test_there"], 4]);
  });

  test("take the examples of a text as one part", async () => {
    const spec = await specOf(
      { doctest: "till.txt" },
      { "till.txt": "Halves:\n\n>>> from till import half\n>>> half(6)\n3\n" },
    );
    expect((await grade(spec, { "till.py": TILL })).score).toBe(10);
    const wrong = await grade(spec, { "till.py": TILL.replace("n // 2", "n / 2") });
    expect(checkOf(wrong, "t/till").message).toMatch(/expected: <3> but was: <3.0>.*:4: >>> half\(6\)/s);
  });

  test.for([
    ["import till\ndef test_a(:\n", /test_till.py:2: the tests cannot be loaded: SyntaxError/],
    ["import till, nowhere\ndef test_a(): pass\n", /import nowhere.*"packages"/],
    ["import till\ndef test_a(no_such_fixture): pass\n", /test_till.py:2.*no_such_fixture/],
    ["import till\ndef check_a(): pass\n", /has no test that is switched on/],
  ])("that cannot run are the author's error: %j", async ([text, says]) => {
    await expect(specOf({ pytest: "test_till.py" }, { "test_till.py": text })).rejects.toThrow(says);
  });
});
