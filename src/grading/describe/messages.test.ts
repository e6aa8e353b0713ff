import { afterAll, expect, test } from "vitest";
import { edited, folderOf } from "../../../test/cli.ts";
import { gradeIn, toolchains } from "../../../test/marks-assignment.ts";
import { findingsOf } from "../../report/findings.ts";
import { textReport } from "../../report/text.ts";

afterAll(() => toolchains.close());

const TICKET = `import java.util.Scanner;

public class Ticket {
    static Scanner in = new Scanner(System.in);

    static String ask(String question) {
        System.out.print(question);
        return in.nextLine();
    }

    public static int seats() {
        return Integer.parseInt(ask("Seats: "));
    }

    public static void main(String[] args) {
        String name = ask("Your name: ");
        int seats = seats();
        System.out.println();
        System.out.println("Booked for " + name);
        System.out.println("Price " + seats * 8);
        System.out.println("Enjoy the show");
    }
}
`;
const SPEC = `class: Ticket
reference: Ticket.java
methods:
  - public static void main(String[] args)
  - public static int seats()
deductions: { format: 1 }
rubric:
  seats: { points: 2, call: seats(), input: [$n], for: { n: [1, 3] } }
  booking: { points: 4, input: [Ada, $n], for: { n: [1, 3] } }
`;
const [BOOKED, PRICE] = ['System.out.println("Booked for " + name);', 'System.out.println("Price " + seats * 8);'];

test.for([
  [
    "lines in the wrong order",
    [`${BOOKED}\n        ${PRICE}`, `${PRICE}\n        ${BOOKED}`],
    /in the wrong order.*expected Booked for Ada .*Price 8 .*actual Price 8 .*Booked for Ada/,
  ],
  ["a missing prompt", ["System.out.print(question);", ""], /prompt "Your name: " is missing.*in ask/],
  [
    "a prompt on System.err",
    ["System.out.print(q", "System.err.print(q"],
    /to System\.err.*standard error: Your name:/,
  ],
  [
    "a late prompt",
    ['ask("Your name: ");', 'in.nextLine(); System.out.print("Your name: ");'],
    /read before it asked.*expected Your name: Ada .*actual Ada/,
  ],
  [
    "a missing blank line",
    ["System.out.println();", ""],
    /left out a blank line.*\(empty line\) actual \(nothing here\)/,
  ],
  [
    "a prompt with println, and other capitals",
    ["print(question);", 'println(question.replace("name", "Name"));'],
    /(?=.*use print, not println)(?=.*other capitals)/,
  ],
  ["a misspelt word", ['"Booked for " + name', '"Boked " + "for " + name'], /line 19, in main/],
  ["a typo in a helper", ["print(question);", 'print(question + "?");'], /line 7, in ask/],
])("%s is told once, and as what it is", async ([, [from, to], says]) => {
  const spec = folderOf({ "spec.yaml": SPEC, "Ticket.java": TICKET });
  const result = await gradeIn(spec, { "Ticket.java": edited(TICKET, from, to) });
  expect(textReport(result, { colour: false }).replace(/\s+/g, " ")).toMatch(says);
  expect(findingsOf(result).faults).toHaveLength(1);
});
