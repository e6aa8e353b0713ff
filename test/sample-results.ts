/** Hand-made Results, so that the reports can be tested without grading anything. */

export const SOURCE = `import java.util.Scanner;

public class YahtzeeGame {
    static Scanner keyboard = new Scanner(System.in);

    public static void roll(int[] dice) {
        for (int i = 0; i < dice.length; i++) {
            dice[i] = (int) (Math.random() * 6) + 1;
        }
    }

    public static int smallStraight(int[] dice) {
        for (int start = 0; start < 2; start++) {
            if (dice[start + 1] == dice[start] + 1 && dice[start + 2] == dice[start] + 2 && dice[start + 3] == dice[start] + 3) {
                return 30;
            }
        }
        return 0;
    }

    private static String ask(String prompt) {
        System.out.print(prompt);
        return keyboard.nextLine();
    }

    public static void main(String[] args) {
        int[] dice = new int[5];
        System.out.println("Welcome to Yahtzee!");
        for (int turn = 0; turn < 3; turn++) {
            roll(dice);
            System.out.println("Roll #" + turn + ": " + toString(dice));
        }
    }
}
`;

export const GAME = `Welcome to Yahtzee!
Roll #1: 3 3 3 3 6
3 total: 12
6 total: 6
3 of a kind: 18
4 of a kind: 18
chance: 18
Roll again? n
Your score is 18. Goodbye.
`;

const METHODS =
  "roll toString yahtzee fourOfAKind threeOfAKind largeStraight smallStraight fullHouse sum chance maxScore";
const FLOW = "sampleRun1 sampleRun2 oneRoll twoRolls threeRolls badAnswers goodbye"
  .split(" ")
  .map((it) => `flow/${it}`);
const RUBRIC = {
  ...Object.fromEntries(METHODS.split(" ").map((id) => [id, 3])),
  scoreChoices: 6,
  "sort/order": 2,
  "sort/bubble": 2,
  "reroll/answers": 4,
  "reroll/badAnswers": 3,
  ...Object.fromEntries(FLOW.map((id) => [id, 1])),
  shortMethods: 3,
  publicHelpers: 0,
};

/** A full-marks Result, but for the checks named in `changes`. A check that is changed fails unless it says otherwise. */
export function resultWith(changes = {}, fields = {}) {
  const checks = Object.entries(RUBRIC).map(([id, maxScore]) => {
    const change = Object.hasOwn(changes, id) ? changes[id] : { status: "passed" };
    const status = change.status ?? "failed";
    const score = status === "failed" || status === "skipped" ? 0 : maxScore;
    return { id, status, score, maxScore, message: "", ...change };
  });
  const earned = checks.reduce((total, check) => total + check.score, 0);
  const deducted = (fields.deductions ?? []).reduce((total, deduction) => total + deduction.points, 0);
  return {
    formatVersion: 1,
    id: "student-01",
    name: "Student One",
    assignment: { name: "yahtzee-game", title: "Yahtzee game" },
    status: "graded",
    score: Math.max(earned - deducted, 0),
    maxScore: 60,
    checks,
    deductions: [],
    adjustments: [],
    review: [],
    notices: [],
    language: "java",
    isolation: "guard+bubblewrap",
    sources: [{ path: "YahtzeeGame.java", text: SOURCE }],
    ...fields,
  };
}

export const PAIR_IN_RUN = {
  message:
    "smallStraight({1, 2, 2, 3, 4}) returned 0, expected 30. Wrong on 6 of 252 rolls. A pair inside the run does not break it.",
  mistake: "smallStraight({1, 2, 2, 3, 4}) returned 0, expected 30",
  location: { file: "YahtzeeGame.java", line: 12, endLine: 19 },
};
export const ROLL_NUMBER = {
  message: 'With the dice 3 3 3 3 6 and the answer n, line 2 is "Roll #0: 3 3 3 3 6". Rolls are counted from 1.',
  mistake: 'Prints "Roll #0" for "Roll #1"',
  location: { file: "YahtzeeGame.java", line: 26, endLine: 33 },
  difference: { expected: GAME, actual: GAME.replace("#1", "#0") },
};
export const BY_SMALL_STRAIGHT = {
  status: "consequence",
  causes: ["smallStraight"],
  message: "Goes wrong only because of smallStraight.",
};
export const PACKAGING = { id: "packaging", points: 2, message: "The zip is named dice.zip, not program12.zip." };
export const FORMAT = {
  id: "format",
  points: 1,
  message: "The output differs in letter case or spacing.",
  difference: { expected: GAME, actual: GAME.replace("Roll again? n", "Roll Again?n") },
};

export const perfect = (fields = {}) => resultWith({}, fields);

/** 60, less 5 for five parts of flow, 3 for smallStraight and 1 for format. */
export const faulty = (fields = {}) =>
  resultWith(
    {
      smallStraight: PAIR_IN_RUN,
      maxScore: BY_SMALL_STRAIGHT,
      scoreChoices: BY_SMALL_STRAIGHT,
      ...Object.fromEntries(FLOW.slice(0, 5).map((id) => [id, ROLL_NUMBER])),
      publicHelpers: { message: "ask is not public static.", location: { file: "YahtzeeGame.java", line: 21 } },
    },
    { deductions: [FORMAT], ...fields },
  );

const notRun = (fields) =>
  resultWith(Object.fromEntries(Object.keys(RUBRIC).map((id) => [id, { status: "skipped" }])), {
    isolation: undefined,
    ...fields,
  });

export const COMPILER_ERRORS = `YahtzeeGame.java:15: error: ';' expected
                return 30
                         ^
1 error`;
export const notCompiling = (fields = {}) => notRun({ status: "compile-error", message: COMPILER_ERRORS, ...fields });
export const missing = (fields = {}) =>
  notRun({ status: "missing", message: "The hand-in holds no source file.", sources: [], ...fields });
export const graderError = (fields = {}) =>
  notRun({ status: "grader-error", score: null, message: "No JDK was found.", ...fields });

const LINE_13 = { file: "YahtzeeGame.java", line: 13 };
const LOOP = "        for (int start = 0; start < 2; start++) {";

/** smallStraight fails, and the grader has found the line and the edit that mends it. */
export const located = (check = {}, fields = {}) =>
  resultWith(
    {
      smallStraight: {
        ...PAIR_IN_RUN,
        suspect: { ...LINE_13, method: "smallStraight" },
        fix: { edits: [{ ...LINE_13, before: LOOP, after: LOOP.replace("< 2", "<= 2") }] },
        errorOutput: "start is 2\n",
        ...check,
      },
    },
    fields,
  );

const SEMICOLON = { file: "YahtzeeGame.java", line: 15, before: "return 30", after: "return 30;" };
export const salvageable = (fields = {}) =>
  notCompiling({
    location: { file: "YahtzeeGame.java", line: 15 },
    salvage: { score: 57, edits: [{ ...SEMICOLON, mend: "line 15 has its semicolon" }] },
    ...doubting({ kind: "salvage", message: "It would earn 57 once line 15 has its semicolon." }),
    ...fields,
  });

export const doubting = (...doubts) => ({ doubts, review: doubts.map(({ message }) => message) });

/** The Result with a manual item of 5 more points, which nobody has marked. */
export const withStyle = (result) => ({
  ...result,
  maxScore: result.maxScore + 5,
  checks: [...result.checks, { id: "style", status: "unmarked", score: 0, maxScore: 5, message: "", manual: true }],
});

/** The grader could not judge sort/bubble, so its 2 points wait. */
export const undecided = (fields = {}) =>
  resultWith(
    { "sort/bubble": { status: "undecided", score: 0, message: "Its swaps could not be watched." } },
    {
      pendingPoints: 2,
      ...doubting({ kind: "undecided", message: "sort/bubble could not be judged.", checks: ["sort/bubble"] }),
      ...fields,
    },
  );

/** `sum` gives these answers, by input, where the spec expects another. */
export function answering(answers, expected = 0) {
  const all = Object.entries(answers).map(([n, actual]) => ({
    input: `sum(${n})`,
    expected: `${expected}`,
    actual: `${actual}`,
  }));
  const digests = { digest: JSON.stringify(answers), inputsDigest: Object.keys(answers).join() };
  return resultWith({
    sum: { message: "Wrong.", wrongAnswers: { count: all.length, ...digests, cases: all.slice(0, 10) } },
  });
}

/** A Result with `text` in every place that a student can fill. */
export function filledWith(text) {
  const location = { file: text, line: 1 };
  const told = { message: text, location, difference: { expected: "before\nplain\n", actual: `${text}\n${text}\n` } };
  return resultWith(
    { roll: { ...told, mistake: text }, "sort/bubble": { ...told, status: "undecided" }, publicHelpers: told },
    {
      id: text,
      name: `${text}.`,
      message: text,
      deductions: [{ id: "format", points: 1, ...told }],
      adjustments: [{ points: 0, reason: text }],
      review: [text],
      notices: [text],
      sources: [{ path: text, text }],
    },
  );
}

const KINDS = [
  perfect,
  faulty,
  (fields) => resultWith({ smallStraight: PAIR_IN_RUN, maxScore: BY_SMALL_STRAIGHT }, fields),
  (fields) => perfect({ deductions: [PACKAGING], ...fields }),
  notCompiling,
  (fields) => faulty({ review: ["Two files could be the submission; YahtzeeGame.java was taken."], ...fields }),
  graderError,
  missing,
];

/** Students who take turns at each kind of Result above. */
export function sampleClass(size = KINDS.length) {
  return Array.from({ length: size }, (_, i) => {
    const number = String(i + 1).padStart(2, "0");
    return KINDS[i % KINDS.length]({ id: `student-${number}`, name: `Sample ${number}` });
  });
}
