import { faceAt, fractionOf, levelFor, seededLevel } from "../../model/levels.ts";
import type { CallQuestion, CaseSetup, Observation, ProblemKind, Reply, Traced } from "../../model/protocol.ts";
import type { Expression, MethodKey, Step } from "../../model/steps.ts";
import { parseTranscript } from "../../model/transcript.ts";
import type { Value } from "../../model/values.ts";
import type { Request } from "../../sandbox/session.ts";

/** A request to the sample program of spec.yaml, and what every language must answer. */
export interface Row extends Partial<Omit<Request, "steps" | "answer">> {
  name: string;
  steps: (Step | Expression)[];
  /** What the harness replies to each question. */
  reply?: Reply;
  /** One for each case that is run. */
  seen: Seen[];
  asked?: CallQuestion[];
  traced?: Traced[];
  entered?: MethodKey[];
}

/** An Observation, with what is particular to a language left open. */
export interface Seen extends Omit<Observation, "problems" | "site" | "err"> {
  /** Text that standard error holds. */
  err?: string;
  /** The comment that ends the line of the first draw. */
  site?: string;
  problems?: {
    step: number;
    kind: ProblemKind;
    /** The comment that ends the line that it is traced to. */
    at?: string;
    /** The exception of a spec that it counts as, and its message. */
    throws?: [name: string, message: string];
  }[];
}

const value = (given: Value): Expression => ({ value: given });
const variable = (name: string): Expression => ({ variable: name });
const callWith = (name: string, ...args: Expression[]): Expression => ({ call: `Sample.${name}/${args.length}`, args });
const call = (name: string, ...args: Value[]): Expression => callWith(name, ...args.map(value));
const point = (...args: number[]): Expression => ({ call: `Point.new/${args.length}`, args: args.map(value) });
const onP = (name: string, ...args: Expression[]): Expression => ({
  call: `Point.${name}/${args.length}`,
  on: variable("p"),
  args,
});
const shown = (x: number, y: number): Value => ({
  object: "Point",
  shows: { getX: x, getY: y, toString: `(${x}, ${y})` },
});
const made = (...args: number[]): Value => ({ made: `Point.new/${args.length}`, args });
const faces = (...all: number[]): number[] => all.map((face) => levelFor(face, 6));
const cases = (...all: Omit<CaseSetup, "at">[]): CaseSetup[] => all.map((setup) => ({ at: 0, ...setup }));
const stopped = (kind: ProblemKind, at?: string): Seen => ({ values: [null], problems: [{ step: 0, kind, at }] });
const ADDER: Expression = { call: "Adder.main/1", args: [value([])] };

/** A method of one parameter, with pairs of an argument and the result. */
function mapping(name: string, method: string, ...pairs: [Value, Value][]): Row {
  return {
    name,
    steps: [callWith(method, { input: 0 })],
    domains: [pairs.map(([argument]) => argument)],
    seen: pairs.map(([, result]) => ({ values: [result] })),
  };
}

const VALUES: Row[] = [
  mapping(
    "whole numbers are exact beyond 2^53",
    "nextLong",
    [-5, -4],
    [2 ** 53 - 2, 2 ** 53 - 1],
    [2 ** 53 - 1, { int: "9007199254740992" }],
    [{ int: "9223372036854775800" }, { int: "9223372036854775801" }],
  ),
  mapping(
    "whole numbers have any size",
    "square",
    [-3, 9],
    [{ int: `-1${"0".repeat(20)}` }, { int: `1${"0".repeat(40)}` }],
  ),
  mapping(
    "reals include NaN and the infinities",
    "half",
    [3, 1.5],
    [4, 2],
    [0.001, 0.0005],
    [2e300, 1e300],
    [{ real: "NaN" }, { real: "NaN" }],
    [{ real: "Infinity" }, { real: "Infinity" }],
    [{ real: "-Infinity" }, { real: "-Infinity" }],
  ),
  mapping("a character is text of one letter", "nextLetter", ["a", "b"], ["é", "ê"]),
  mapping(
    "text keeps every character, and may be null",
    "shout",
    ['"\\\n\t\0é🎲', '"\\\n\t\0é🎲!'],
    ["", "!"],
    [null, null],
  ),
  mapping("truth values", "opposite", [true, false], [false, true]),
  mapping(
    "lists of whole numbers",
    "negated",
    [[], []],
    [
      [1, -2],
      [-1, 2],
    ],
  ),
  mapping("lists of reals that look whole", "halves", [
    [1, 4],
    [0.5, 2],
  ]),
  mapping("nested arrays", "flipped", [
    [[1, 2], [], [3]],
    [[3], [], [1, 2]],
  ]),
  mapping("sets", "withZ", [{ set: [] }, { set: ["z"] }], [{ set: ["z"] }, { set: ["z"] }]),
  mapping(
    "maps",
    "byLength",
    [{ map: [] }, { map: [] }],
    [
      {
        map: [
          ["ab", 2],
          ["cd", 2],
        ],
      },
      { map: [[2, ["ab", "cd"]]] },
    ],
  ),
  mapping("tuples", "swapped", [{ tuple: ["a", 1] }, { tuple: [1, "a"] }]),
  mapping("enums", "other", [{ enum: "RED" }, { enum: "BLACK" }], [{ enum: "BLACK" }, { enum: "RED" }]),
  mapping("objects are seen through their observers", "diagonal", [2, [shown(0, 0), shown(1, 1)]]),
  { name: "a value with no form is opaque", steps: [call("formless")], seen: [{ values: [{ opaque: "" }] }] },
  {
    name: "a standard exception",
    steps: [call("positive", -1)],
    seen: [
      { values: [null], problems: [{ step: 0, kind: "crash", throws: ["IllegalArgumentException", "negative"] }] },
    ],
  },
  {
    name: "the program's own exception",
    steps: [call("withdraw", 9)],
    seen: [{ values: [null], problems: [{ step: 0, kind: "crash", throws: ["Overdrawn", "9 is too much"] }] }],
  },
];

const STEPS: Row[] = [
  {
    name: "the last domain changes fastest",
    steps: [callWith("twice", { input: 0 }), callWith("twice", { input: 1 })],
    domains: [
      [1, 2],
      [3, 4],
    ],
    seen: [
      [2, 6],
      [2, 8],
      [4, 6],
      [4, 8],
    ].map((values) => ({ values })),
    entered: ["Sample.twice/1"],
  },
  {
    name: "listed cases take their own values, and derived ones",
    steps: [callWith("negated", { sorted: { input: 0 } })],
    domains: [[[9], [10, 2]]],
    cases: [{ at: 1 }],
    seen: [{ values: [[-2, -10]] }],
  },
  {
    name: "a result is sorted by the harness",
    steps: [{ sorted: call("negated", [1, 10, 2]) }],
    seen: [{ values: [[-10, -2, -1]] }],
  },
  {
    name: "an object lasts from step to step",
    steps: [
      { save: "p", expression: point(1) },
      onP("move", value(2)),
      onP("toString"),
      onP("equals", point(3, 0)),
      onP("equals", point(3, 1)),
      { field: "x", on: variable("p") },
      variable("p"),
    ],
    seen: [{ values: [null, null, "(3, 0)", true, false, 3, shown(3, 0)] }],
  },
  {
    name: "arrays of objects",
    steps: [
      callWith("sumOfX", { each: "Point.new/1", of: value([4, 5]) }),
      callWith("sumOfX", { list: [point(1, 2)] }),
    ],
    seen: [{ values: [9, 1] }],
  },
  {
    name: "a variable shows what a call did to it",
    steps: [{ save: "a", expression: value([1, 2]) }, callWith("fill", variable("a"), value(7)), variable("a")],
    seen: [{ values: [null, null, [7, 7]] }],
  },
  {
    name: "arguments are reported afterwards only if they changed, and each case gets its own",
    steps: [callWith("fill", { input: 0 }, { input: 1 })],
    domains: [[[3, 3]], [7, 3]],
    seen: [{ values: [null], after: [[7, 7], 7] }, { values: [null] }],
  },
  {
    name: "maps and sets afterwards",
    steps: [call("note", { map: [["a", 1]] }, { set: [] }, "a")],
    seen: [{ values: [null], after: [{ map: [["a", 2]] }, { set: ["a"] }, "a"] }],
  },
  {
    name: "objects in a list afterwards are known by how they were made",
    steps: [callWith("reverse", { list: [point(1), point(2, 3)] })],
    seen: [{ values: [null], after: [[made(2, 3), made(1)]] }],
  },
  {
    name: "a crash has its line and ends the steps",
    steps: [call("twice", 1), call("crash"), call("twice", 2)],
    seen: [{ values: [2, null], problems: [{ step: 1, kind: "crash", at: "crashes" }] }],
  },
  {
    name: "steps can keep going after a crash",
    steps: [{ save: "n", expression: call("crash") }, call("twice", 2), callWith("twice", variable("n"))],
    keepGoing: true,
    seen: [
      {
        values: [null, 4, null],
        problems: [
          { step: 0, kind: "crash" },
          { step: 2, kind: "crash" },
        ],
      },
    ],
  },
  { name: "a method that is missing", steps: [call("absent")], seen: [stopped("missing")] },
];

const TWICE = "Sample.twice/1";
const twiceOf = (n: number): CallQuestion["call"] => ({ method: TWICE, args: [n] });
const FRESH = { levels: [], at: 0, read: 0 };

const STAND_INS: Row[] = [
  {
    name: "a stand-in answers in place of a method that another calls",
    steps: [call("fourTimes", 1)],
    standIns: { [TWICE]: { runOwn: false } },
    reply: { give: { value: 5 }, mark: "corrected" },
    asked: [
      { call: twiceOf(1), ...FRESH },
      { call: twiceOf(5), ...FRESH },
    ],
    seen: [{ values: [5], corrected: [TWICE] }],
    entered: [TWICE, "Sample.fourTimes/1"],
  },
  {
    name: "without an answer the method itself runs, and a lasting reply is not asked for again",
    steps: [call("fourTimes", 0), call("twice", 3)],
    standIns: { [TWICE]: { runOwn: false } },
    reply: { mark: "unsure", lasting: true },
    asked: [
      { call: twiceOf(0), ...FRESH },
      { call: twiceOf(3), ...FRESH },
    ],
    seen: [{ values: [0, 6], unsure: [TWICE] }],
  },
  {
    name: "a stand-in is told what the method did, and can change its arguments",
    steps: [call("filledSum", 4)],
    standIns: { "Sample.fill/2": { runOwn: true } },
    reply: { give: { value: null, after: [[10, 20], null] } },
    asked: [
      { call: { method: "Sample.fill/2", args: [[0, 0], 4] }, own: { value: null, after: [[4, 4], 4] }, ...FRESH },
    ],
    seen: [{ values: [30] }],
  },
  {
    name: "a stand-in takes the draws, and the method draws aside",
    steps: [call("roll"), call("fraction")],
    cases: cases({ levels: [[1, 2, 3]] }),
    standIns: { "Sample.roll/0": { runOwn: true, draws: 2 } },
    reply: { give: { value: 9 } },
    asked: [
      {
        call: { method: "Sample.roll/0", args: [] },
        own: { value: faceAt(seededLevel(0, -1), 6), after: [] },
        ...FRESH,
        levels: [1, 2],
      },
    ],
    seen: [{ values: [9, fractionOf(3)] }],
  },
  {
    name: "a stand-in prints and reads",
    steps: [call("greet")],
    cases: cases({ input: ["Al"] }),
    standIns: { "Sample.ask/0": { runOwn: false } },
    reply: { give: { value: "Bo", out: parseTranscript("Who? <<Al>>"), read: 1 } },
    asked: [{ call: { method: "Sample.ask/0", args: [] }, ...FRESH }],
    seen: [{ values: [null], out: parseTranscript("Who? <<Al>>\nHello, Bo"), read: 1 }],
  },
  {
    name: "a question tells how its object was made and what was done to it",
    steps: [{ save: "p", expression: point(1, 2) }, onP("move", value(4)), onP("getY")],
    standIns: { "Point.getY/0": { runOwn: false } },
    reply: { give: { value: 8 } },
    asked: [
      {
        call: {
          method: "Point.getY/0",
          on: {
            made: "Point.new/2",
            args: [1, 2],
            since: [{ method: "Point.move/1", on: { opaque: "this" }, args: [4] }],
          },
          args: [],
        },
        ...FRESH,
      },
    ],
    seen: [{ values: [null, null, 8] }],
  },
  {
    name: "a constructor's stand-in stores the argument of one that crashes",
    steps: [{ save: "p", expression: point(-7) }, onP("getX")],
    standIns: { "Point.new/1": { runOwn: false, field: "x" } },
    seen: [{ values: [null, -7], corrected: ["Point.new/1"] }],
  },
  {
    name: "a trace holds each plain call once",
    steps: [call("fourTimes", 0), call("fill", [1], 2)],
    trace: true,
    seen: [{ values: [0, null], after: [[2], 2] }],
    traced: [
      { call: twiceOf(0), value: 0, after: [0] },
      { call: { method: "Sample.fourTimes/1", args: [0] }, value: 0, after: [0] },
      { call: { method: "Sample.fill/2", args: [[1], 2] }, value: null, after: [[2], 2] },
    ],
  },
  {
    name: "traced calls that read or draw are effects of their case",
    steps: [call("roll"), call("ask")],
    cases: cases({ input: ["Al"], levels: [faces(4)] }),
    trace: true,
    traced: [],
    seen: [
      {
        values: [4, "Al"],
        out: parseTranscript("Name? <<Al>>"),
        read: 1,
        effects: [
          { call: { method: "Sample.roll/0", args: [] }, value: 4, after: [], lines: [0, 0], draws: [0, 1] },
          {
            call: { method: "Sample.ask/0", args: [] },
            value: "Al",
            after: [],
            out: parseTranscript("Name? <<Al>>"),
            lines: [0, 1],
            draws: [1, 1],
          },
        ],
      },
    ],
  },
];

const seededFace = (seed: number, index: number): number => faceAt(seededLevel(seed, index), 6);

const DRAWS: Row[] = [
  {
    name: "levels decide the draws, and repeat",
    steps: [call("rollTwo"), call("roll"), call("fraction")],
    cases: cases({ levels: [faces(1, 6)] }),
    seen: [{ values: [16, 1, fractionOf(levelFor(6, 6))] }],
  },
  {
    name: "the seed takes over when the rounds are spent",
    steps: [call("rollTwo"), call("fraction")],
    cases: cases({ levels: [faces(2)], rounds: 1, seed: 70_000 }, { seed: 3 }),
    seen: [
      { values: [20 + seededFace(70_000, 1), fractionOf(seededLevel(70_000, 2))] },
      { values: [10 * seededFace(3, 0) + seededFace(3, 1), fractionOf(seededLevel(3, 2))] },
    ],
  },
  {
    name: "each line that is read brings its own levels, and draws are counted by line",
    steps: [call("rollAskRoll")],
    cases: cases({ input: ["Al"], levels: [faces(2, 3), faces(5)], findSite: true }),
    showDraws: true,
    seen: [
      {
        values: ["2Al5"],
        out: parseTranscript("Name? <<Al>>"),
        read: 1,
        draws: [1, 1],
        lastLevel: levelFor(5, 6),
        site: "draws",
      },
    ],
  },
  {
    name: "a program that keeps drawing is stopped",
    steps: [call("rollUntilSix")],
    cases: cases({ levels: [faces(1)], maxDraws: 50 }, { levels: [faces(1, 2, 6)], maxDraws: 50 }),
    seen: [stopped("draws"), { values: [3] }],
  },
];

const TERMINAL: Row[] = [
  {
    name: "a transcript has each answer where it was typed",
    steps: [call("greet")],
    cases: cases({ input: [" Zoë ", "unread"] }, { input: [""] }),
    seen: [
      { values: [null], out: parseTranscript("Name? << Zoë >>\nHello,  Zoë "), read: 1 },
      { values: [null], out: parseTranscript("Name? <<>>\nHello, "), read: 1 },
    ],
  },
  {
    name: "the language's other usual ways of reading",
    steps: [call("askInOtherWays")],
    cases: cases({ input: ["a", "b"] }),
    seen: [{ values: ["ab"], out: parseTranscript("First? <<a>>\nSecond? <<b>>"), read: 2 }],
  },
  {
    name: "a dialogue that asks for too much is stopped",
    steps: [call("askInOtherWays")],
    cases: cases({ input: ["a"] }),
    seen: [{ ...stopped("starved"), out: `${parseTranscript("First? <<a>>")}Second? `, read: 1 }],
  },
  {
    name: "a program that reads all of its input gets the end, unless the case says otherwise",
    steps: [ADDER],
    cases: cases({ input: ["1", "2"] }, { input: [], thenEnd: true }, { input: ["1"], thenEnd: false }),
    seen: [
      { values: [null], out: parseTranscript("<<1>>\n<<2>>\n3"), read: 2, sawEnd: true },
      { values: [null], out: "0\n", sawEnd: true },
      { ...stopped("starved"), out: parseTranscript("<<1>>"), read: 1 },
    ],
  },
  {
    name: "a program gets its command line, and may end with a code",
    steps: [callWith("main", { input: 0 })],
    domains: [[["a b", "é"], [], ["c"]]],
    seen: [
      { values: [null], out: "a b|é\n" },
      { values: [null], err: "No words", exit: 2 },
      { values: [null], out: "c\n" },
    ],
  },
  {
    name: "a method may not end the program",
    steps: [call("quit", 3)],
    seen: [{ ...stopped("exit", "exits"), exit: 3 }],
  },
  {
    name: "standard error is kept apart",
    steps: [call("warn")],
    seen: [{ values: [null], out: "fine\n", err: "careful\n" }],
  },
  {
    name: "the language's logging goes to standard error, in every case",
    steps: [call("log")],
    cases: cases({}, {}),
    seen: [1, 2].map(() => ({ values: [null], err: "logged" })),
  },
  {
    name: "each case has a folder with its own files and no others",
    steps: [call("exists", "out.txt"), call("copy", "data/in.txt", "out.txt")],
    cases: cases(
      ...["é\n", "two"].map((text) => ({ files: { "data/in.txt": text }, writes: ["out.txt", "other.txt"] })),
    ),
    seen: ["é\n", "two"].map((text) => ({ values: [false, null], files: { "out.txt": text, "other.txt": null } })),
  },
  {
    name: "no file is left for a later batch",
    steps: [call("exists", "out.txt"), call("exists", "data/in.txt")],
    seen: [{ values: [false, false] }],
  },
];

function counting(name: string, state: Request["state"], counts: number[]): Row {
  return {
    name,
    steps: [call("count")],
    cases: cases({}, {}),
    state,
    seen: counts.map((count) => ({ values: [count] })),
  };
}

const STATE: Row[] = [
  counting("each case begins with fresh state", undefined, [1, 1]),
  counting("keep holds state within a batch", "keep", [1, 2]),
  counting("continue holds it from the last batch", "continue", [3, 4]),
  counting("keep begins anew", "keep", [1, 2]),
  // A runner that does let them share says so, and is then held to the first case alone.
  counting("mayShare begins anew", "mayShare", [1, 1]),
];

const LIMITS: Row[] = [
  {
    name: "the guard refuses only code that runs",
    steps: [callWith("connect", { input: 0 })],
    domains: [[false, true, false]],
    seen: [{ values: [0] }, stopped("refused", "connects"), { values: [0] }],
  },
  {
    name: "the guard refuses a file outside the folder",
    steps: [call("copy", "in.txt", "../out.txt")],
    cases: cases({ files: { "in.txt": "" } }),
    seen: [stopped("refused")],
  },
  {
    name: "deep recursion works, and an endless one ends the batch",
    steps: [callWith("descend", { input: 0 })],
    domains: [[900, -1, 1]],
    seen: [{ values: [900] }, stopped("recursion")],
  },
  {
    name: "a pause takes no time, but has a limit",
    steps: [callWith("nap", { input: 0 })],
    domains: [[50, 70]],
    seen: [{ values: [null] }, stopped("pause")],
  },
  { name: "output has a limit", steps: [call("flood")], seen: [{ ...stopped("output"), out: "x".repeat(16 * 1024) }] },
  { name: "memory has a limit", steps: [call("hoard")], seen: [stopped("memory")] },
  {
    name: "time has a limit, which catching everything does not lift, and steps that keep going outlast it",
    steps: [call("spin"), call("twice", 2)],
    keepGoing: true,
    seen: [{ values: [null, 4], problems: [{ step: 0, kind: "time" }] }],
  },
];

/** The rows run in this order, on one session. */
export const TABLE: Row[] = [...VALUES, ...STEPS, ...STAND_INS, ...DRAWS, ...TERMINAL, ...STATE, ...LIMITS];
