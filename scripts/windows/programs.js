/** An assignment out of 3, whose second method needs a file in the program's working folder. */
export const SPEC = `class: Sums
reference: Sums.js
methods:
  - public static int twice(int n)
  - public static String saved()
inputs:
  numbers: { of: 1..9 }
rubric:
  twice: { points: 2, call: twice(n), for: { n: numbers } }
  saved: { points: 1, call: saved(), returns: é }
`;

export const REFERENCE = 'export const twice = (n) => 2 * n;\nexport const saved = () => "é";\n';

/** The score that each kind of program earns. */
export const SCORES = { right: 3, wrong: 1, runaway: 1 };

/** A row for each language: its file, the program around the body of `twice`, and each kind of body. */
export const PROGRAMS = [
  {
    file: "Sums.java",
    around: (body) => `import java.io.*;
public class Sums {
    public static int twice(int n) { ${body} }

    public static String saved() throws IOException {
        try (PrintWriter out = new PrintWriter("Łódź.txt")) { out.print("é"); }
        return new java.util.Scanner(new File("Łódź.txt")).next();
    }
}
`,
    right: "return n + n;",
    wrong: "return n * n;",
    runaway: "while (true) {}",
  },
  {
    file: "Sums.ts",
    around: (body) => `import fs from "node:fs";
export function twice(n: number): number { ${body} }

export function saved(): string {
  fs.writeFileSync("Łódź.txt", "é");
  return fs.readFileSync("Łódź.txt", "utf8");
}
`,
    right: "return n + n;",
    wrong: "return n * n;",
    runaway: "while (true) {}",
  },
  {
    file: "sums.py",
    around: (body) => `def twice(n):
    ${body}


def saved():
    with open("Łódź.txt", "w") as file:
        file.write("é")
    return open("Łódź.txt").read()
`,
    right: "return n + n",
    wrong: "return n * n",
    runaway: "while True: pass",
  },
];

/** Opens a file, says so, and keeps it open. */
export const HOLD = `public class Hold {
    public static void main(String[] args) throws Exception {
        try (var held = new java.io.FileInputStream(args[0])) {
            System.out.println("open");
            Thread.sleep(300_000);
        }
    }
}
`;
