import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderOf } from "../../../test/cli.ts";
import { LANGUAGES } from "../../languages/registry.ts";
import { readClass } from "./read-class.ts";
import { readSubmission } from "./read-submission.ts";

/** A made-up language, in which `use helper` names the file beside it. */
const files = {
  extensions: [".toy"],
  isSource: (path) => path.endsWith(".toy"),
  toolFolders: ["toy_packages"],
  isGeneratedFolder: (_, contents) => contents.includes("toyenv.cfg"),
  adviceOn: (path) => (path.endsWith(".toyc") ? "That is compiled." : undefined),
  importsOf: async ({ text }) => [...text.matchAll(/^use (.+)/gm)].map(([, name]) => [`${name}.toy`]),
};

test("intake needs only a language's entry in the registry", async () => {
  LANGUAGES.push({ name: "toy", files });
  onTestFinished(() => void LANGUAGES.pop());
  const pathsOf = ({ sources }) => sources.map(({ path }) => path);
  const others = { "other.toy": "", "toy_packages/a.toy": "", "env/toyenv.cfg": "", "env/b.toy": "" };
  const folder = folderOf({ "main.toy": "use helper", "helper.toy": "", ...others });
  expect(pathsOf(await readSubmission(join(folder, "main.toy")))).toEqual(["helper.toy", "main.toy"]);
  expect(pathsOf(await readSubmission(folder))).toEqual(["helper.toy", "main.toy", "other.toy"]);
  expect((await readSubmission(folderOf({ "main.toyc": "" }))).problem.reason).toContain("That is compiled.");
  expect((await readSubmission(folderOf({}))).problem.reason).toContain(".toy");

  const download = await readClass(folderOf({ "one_11_901_main-1.toy": "use part-2", "one_11_902_part-2.toy": "" }));
  expect(pathsOf(await download.students[0].read())).toEqual(["main.toy", "part-2.toy"]);
});
