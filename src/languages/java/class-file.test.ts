import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folderOf } from "../../../test/cli.ts";
import { hasJdk, jdkTool } from "../../../test/machine.ts";
import { ClassFile, TAG } from "./class-file.ts";

/** Has constants of every width, a lambda, and a method of more than 65,535 bytes with its line table. */
const SOURCE = `public class Sample implements java.io.Serializable {
  static final long WIDE = 1L << 40;
  static final String ODD = "\\0\\ud83c\\udfb2";
  static int count(int n) { ${"n++;\n".repeat(12_000)} return n; }
  public static void main(String[] args) {
    java.util.function.DoubleSupplier part = () -> Math.floor(2.5 + args.length) + 0.25f * count(-12000);
    System.out.print(part.getAsDouble() + " " + (WIDE + 100000 * args.length));
  }
}`;

test.runIf(hasJdk())("a class is written back byte for byte, and still runs with a call redirected", async () => {
  const cwd = folderOf({ "Sample.java": SOURCE });
  await execa(jdkTool("javac"), ["-g", "Sample.java"], { cwd });
  const bytes = readFileSync(join(cwd, "Sample.class"));
  const file = new ClassFile(bytes);
  expect(file.toBytes().equals(bytes)).toBe(true);
  expect([file.self, ...file.interfaces].map((at) => file.className(at))).toEqual(["Sample", "java/io/Serializable"]);

  const floor = file.indexesOf(TAG.method).find((at) => file.reference(at).name === "floor");
  file.constants[floor] = file.methodConstant({ owner: "java/lang/Math", name: "ceil", descriptor: "(D)D" });
  writeFileSync(join(cwd, "Sample.class"), file.toBytes());
  expect((await execa(jdkTool("java"), ["-cp", ".", "Sample"], { cwd })).stdout).toBe(`3.0 ${2 ** 40}`);
});
