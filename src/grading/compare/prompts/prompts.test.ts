import { expect, test } from "vitest";
import { parseTranscript } from "../../../model/transcript.ts";
import { differsInWording, matchText } from "../matchers.ts";
import { ReferenceOutput } from "./reference-output.ts";

/** A bar stands for a line break. */
const run = (text) => parseTranscript(text.replaceAll("|", "\n"));

/** The first of the reference's runs is the case, and the others are the rest of the spec. */
function verdictOn([expected, ...others], actual, rules = {}, printed = []) {
  const known = { reference: () => new ReferenceOutput([expected, ...others].map(run)), printed: printed.map(run) };
  return matchText(run(expected), run(actual), { prompts: "ignore", ...rules }, known).verdict;
}

const SEARCH = ["Age: <<9>>|Ann is 7|Bo is 8|Age: <<0>>"];
const NAMES = ["Letter: <<a>>|Ann Lee|Al Roy|Letter: <<q>>"];
const GUESS = ["Try: <<3>>|Up|Try: <<0>>|Try: <<9>>|Down|Try: <<7>>|Yes"];
const IN_ONE_LINE = ["Try: <<3>>|Too low. Again: <<9>>|Too high. Again: <<7>>|Yes"];
const WHOLE_LINES = [
  "Guess my number|<<3>>|Too low|<<9>>|Too high|<<7>>|Yes",
  "Guess my number|<<8>>|Too high|<<7>>|Yes",
];
const MENU_ONCE = ["Who? <<Al>>|Commands:|in - adds|out - takes|bye - ends|> <<in>>|Stock 1|> <<bye>>"];
const TANK = ["Level 0|<<5>>|Level 5|<<-5>>|Level 0|<<q>>", "Level 0|<<2>>|Level 2|<<q>>"];
const greeted = (name) => `Who? <<${name}>>|Welcome to the shop|How many? <<2>>|Cost 8`;
const rolled = (face) => `You rolled ${face}|Keep? <<y>>|Done`;

test.for([
  ["no status line, where one stands before each read", TANK, "<<5>>|<<-5>>|<<q>>"],
  ["a wrong status line", TANK, "Level 0|<<5>>|Level 6|<<-5>>|Level 0|<<q>>"],
  ["a wrong status line, where the right one is as at the start", TANK, "Level 0|<<5>>|Level 5|<<-5>>|Level 5|<<q>>"],
  ["a search without its filter", SEARCH, "Age: <<9>>|Ann is 7|Bo is 8|Cy is 30|Age: <<0>>"],
  ["the same after a catalogue", SEARCH, "Cy is 30|Age: <<9>>|Ann is 7|Bo is 8|Cy is 30|Age: <<0>>"],
  ["a result too many, first", SEARCH, "Age: <<9>>|Cy is 30|Ann is 7|Bo is 8|Age: <<0>>"],
  ["a bare name too many", NAMES, "Letter: <<a>>|Ann Lee|Al Roy|Bo Day|Letter: <<q>>"],
  ["an answer where none is due", GUESS, "Try: <<3>>|Up|Try: <<0>>|Up|Try: <<9>>|Down|Try: <<7>>|Yes"],
  [
    "the same on the prompt's line",
    GUESS.map((one) => one.replace(/(Up|Down)\|/g, "$1.|")),
    "Try: <<3>>|Up. Try: <<0>>|Up. Try: <<9>>|Down. Try: <<7>>|Yes",
  ],
  ["a remark that depends on the data", GUESS, "Try: <<3>>|Up|Try: <<0>>|Oh dear me|Try: <<9>>|Down|Try: <<7>>|Yes"],
  ["a wrong result on the prompt's line", IN_ONE_LINE, "Try: <<3>>|Too high. Again: <<9>>|Too low. Again: <<7>>|Yes"],
  ["a wrong result in the place of a prompt", WHOLE_LINES, "Guess my number|<<3>>|Too high|<<9>>|Too low|<<7>>|Yes"],
  ["a wrong result before the first read", [rolled(3), rolled(5)], rolled(4)],
  [
    "a result that two cases share",
    ["N? <<1>>|It is odd|More? <<n>>", "N? <<3>>|It is odd|More? <<n>>"],
    "N? <<1>>|It is even|More? <<n>>",
  ],
  [
    "a missing refusal",
    ["N? <<-1>>|Not valid|N? <<2>>|4", "N? <<-2>>|Not valid|N? <<-3>>|Not valid|N? <<3>>|9"],
    "N? <<-1>>|N? <<2>>|4",
  ],
])("with prompts ignored, %s fails", ([, reference, actual]) => {
  expect(verdictOn(reference, actual)).toBe("different");
});

test.for([
  [
    "a banner and rules",
    SEARCH,
    "Hi!|=====|Oldest? <<9>>|-----|Ann is 7|Bo is 8|-----||Search once more.|Oldest? <<0>>",
  ],
  ["a heading before the results", SEARCH, "Age: <<9>>|Found these:|Ann is 7|Bo is 8|Age: <<0>>"],
  [
    "a heading that is not repeated when an answer is refused",
    ["N: <<-1>>|Refused|N: <<2>>|N: <<3>>|Sum 5"],
    "Part 1 of 2|N: <<-1>>|Refused|N: <<2>>|Part 2 of 2|N: <<3>>|Sum 5",
  ],
  ["numbered rounds", ["N: <<2>>|Twice 4|N: <<0>>"], "Round 1|N: <<2>>|Twice 4|Round 2|N: <<0>>"],
  [
    "a menu of the student's own",
    GUESS,
    "1. Try|2. Stop|? <<3>>|Up|1. Try|2. Stop|? <<0>>|1. Try|2. Stop|? <<9>>|Down|1. Try|2. Stop|? <<7>>|Yes",
  ],
  ["results on the prompt's line", GUESS, "Try: <<3>>|Up Next? <<0>>|Next? <<9>>|Down Next? <<7>>|Yes"],
  ["results on lines of their own", IN_ONE_LINE, "N: <<3>>|Too low.|N: <<9>>|Too high.|N: <<7>>|Yes"],
  ["prompts that the reference lacks", WHOLE_LINES, "N: <<3>>|Too low|N: <<9>>|Too high|N: <<7>>|Yes"],
  ["a menu shown once, reworded", MENU_ONCE, "Name: <<Al>>|Say in, out or bye.|Now: <<in>>|Stock 1|Now: <<bye>>"],
  ["the same, with a typo", MENU_ONCE, MENU_ONCE[0].replace("adds", "add")],
  ["a line that every case has, left out", ["Al", "Bo", "Cy"].map(greeted), "Name: <<Al>>|Count: <<2>>|Cost 8"],
  ["a greeting before the result", [rolled(3), rolled(5)], "Welcome!|You rolled 3|Hold it? <<y>>|Done"],
  ["all results at the end", SEARCH, "<<9>>|<<0>>|Ann is 7|Bo is 8"],
  ["a closing pause", SEARCH, "Age: <<9>>|Ann is 7|Bo is 8|Age: <<0>>|Press any key"],
])("with prompts ignored, %s passes", ([, reference, actual]) => {
  expect(verdictOn(reference, actual)).toBe("same");
});

test("by numbers, a menu neither gives a result nor counts as one, and a number too many fails", () => {
  const verdict = (results) =>
    verdictOn(["N: <<5>>|Count 1|N: <<0>>"], `1. Add|2. End|? <<5>>|${results}|1. Add|2. End|? <<0>>`, {
      compare: "numbers",
    });
  expect(["So far 1", "So far 7", "So far 1|So far 2"].map(verdict)).toEqual(["same", "different", "different"]);
});

test("a line that the student prints in only some cases is no prompt", () => {
  const [reference, actual] = [["N: <<5>>|Big|N: <<0>>"], "N: <<5>>|Big|No such luck|N: <<0>>"];
  expect(verdictOn(reference, actual, {}, ["N: <<1>>|Small|No such luck|N: <<0>>"])).toBe("same");
  expect(verdictOn(reference, actual, {}, ["N: <<1>>|Small|N: <<0>>"])).toBe("different");
});

test.for([
  ["Shop|Rules:|Be kind|Have fun||N: <<2>>|Cost 8|Thanks a lot", "same"],
  ["Shop|N: <<2>>|Cost 8", "same"],
  ["Shop||My|own|long|rules|N: <<2>>|Cost 8||Bye|now", "same"],
  ["Store|N: <<2>>|Cost 8", "different"],
  ["Shop|Count: <<2>>|Cost 8", "different"],
  ["Shop|N: <<2>>|Cost 9|Bye", "different"],
  ["Shop|N: <<2>>|Cost 8|Cost 9", "different"],
])("with the rules and the thanks set free, %j is %s", ([actual, verdict]) => {
  const expected = run("Shop|Rules:|No food|No pets||N: <<2>>|Cost 8|Thanks for coming");
  expect(matchText(expected, run(actual), { free: [["Rules", "No pets"], "Thanks"] }).verdict).toBe(verdict);
});

test("repeating the input is a matter of wording, but listing it as a result is not", () => {
  const isWording = (expected, actual) => differsInWording(run(expected), run(actual), {});
  expect(isWording("<<40>>|<<50>>|Sum 90", "<<40>>|<<50>>|Value 1 is 40|Value 2 is 50|Sum 90")).toBe(true);
  expect(isWording("<<40>>|<<50>>|Sum 90", "<<40>>|<<50>>|Value 1 is 40|Sum 91")).toBe(false);
  expect(isWording("<<40>>|<<50>>|Over: 50", "<<40>>|<<50>>|Over: 40|Over: 50")).toBe(false);
});

test("the reference's prompts can be listed", () => {
  expect([...new ReferenceOutput(MENU_ONCE.map(run)).prompts.values()]).toEqual([
    "Who?",
    ...["Commands:", "in - adds", "out - takes", "bye - ends", ">"],
  ]);
});

test("a status line may be left out before the first read, and may have a prompt below it", () => {
  expect(verdictOn(TANK, "> <<5>>|Level 5|> <<-5>>|Level 0|> <<q>>")).toBe("same");
  expect(verdictOn(TANK, "Level 0|What now?|<<5>>|Level 5|What now?|<<-5>>|Level 0|What now?|<<q>>")).toBe("same");
});

test("a prompt of two lines may count the answers", () => {
  const expected = ["Name: <<Al>>|How many? <<2>>|Price: <<4>>|Price: <<5>>|Total: 9"];
  expect(verdictOn(expected, "name?|> <<Al>>|count?|> <<2>>|dish 1|> <<4>>|dish 2|> <<5>>|Total: 9")).toBe("same");
});
