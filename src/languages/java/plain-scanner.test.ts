import { readdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folderOf } from "../../../test/cli.ts";
import { hasJdk, jdkTool } from "../../../test/machine.ts";

const RUNNER = join(import.meta.dirname, "runner");
const TRIALS = 3000;

/** Puts the same seeded calls to both scanners, and prints each one's answers with how many lines it has taken. */
const SOURCE = String.raw`import java.io.*;
import java.util.*;
import rollgrade.runner.PlainScanner;

public class Both {
  static final String[] PIECES = {"y", "no", " ", "\t", "\n", "\n", "\r\n", "\r", "\u00e9", "\u00a0", "\u2028", "\u0085"};
  static final String[] CALLS = {"next", "nextLine", "hasNext", "hasNextLine"};

  static class Typist extends InputStream {
    final String[] lines;
    int taken;
    Typist(String text) { lines = text.isEmpty() ? new String[0] : text.split("(?<=\n)"); }
    public int read() { throw new UnsupportedOperationException(); }
    public int read(byte[] into, int offset, int length) {
      if (taken == lines.length) return -1;
      byte[] line = lines[taken++].getBytes();
      System.arraycopy(line, 0, into, offset, line.length);
      return line.length;
    }
  }

  static String answers(Class<?> kind, long seed) throws Exception {
    Random random = new Random(seed);
    String text = "";
    for (int n = random.nextInt(14); n > 0; n--) text += PIECES[random.nextInt(PIECES.length)];
    Typist typist = new Typist(text);
    Object scanner = kind.getConstructor(InputStream.class).newInstance(typist);
    List<Object> seen = new ArrayList<>(List.of(text));
    for (int n = 0; n < 8; n++) {
      String call = random.nextInt(30) == 0 ? "close" : CALLS[random.nextInt(CALLS.length)];
      try {
        seen.add(call + "=" + kind.getMethod(call).invoke(scanner) + "@" + typist.taken);
      } catch (java.lang.reflect.InvocationTargetException thrown) {
        seen.add(call + "!" + thrown.getCause());
      }
    }
    return java.net.URLEncoder.encode(seen.toString(), "UTF-8");
  }

  public static void main(String[] args) throws Exception {
    for (int n = 0; n < ${TRIALS}; n++) {
      long seed = n * 0x9E3779B97F4A7C15L;
      System.out.println(answers(Scanner.class, seed) + " " + answers(PlainScanner.class, seed));
    }
  }
}`;

test.runIf(hasJdk())("PlainScanner answers, fails and reads ahead just as the JDK's Scanner does", async () => {
  const cwd = folderOf({ "Both.java": SOURCE });
  const runner = readdirSync(RUNNER)
    .filter((name) => name.endsWith(".java"))
    .map((name) => join(RUNNER, name));
  await execa(jdkTool("javac"), ["-d", ".", "Both.java", ...runner], { cwd });
  const { stdout } = await execa(jdkTool("java"), ["-Dfile.encoding=UTF-8", "-cp", ".", "Both"], { cwd, lines: true });
  const pairs = stdout.map((line) => line.split(" "));
  expect(pairs).toHaveLength(TRIALS);
  expect(pairs.filter(([real, plain]) => real !== plain).slice(0, 3)).toEqual([]);
});
