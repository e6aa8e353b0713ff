import { inputsAt } from "../../model/domains.ts";
import { type Notation, showStep, showValue } from "../../model/notation.ts";
import type { CaseSetup } from "../../model/protocol.ts";
import { isProgram, parseKey, programOf } from "../../model/signature.ts";
import type { CaseSet, Spec } from "../../model/spec.ts";
import { argumentsOf, calledIn, expressionsIn, type MethodKey, type Step } from "../../model/steps.ts";
import { randomMethodOf } from "../cases/random-methods.ts";
import { mixedSteps } from "../cases/sequences.ts";
import { setupOf } from "../cases/setup.ts";
import { locationOf, type Testbed } from "../cases/testbed.ts";
import type { Mismatch, Scene } from "../compare/comparison.ts";

const MAX_ANSWERS_SHOWN = 40;
const MAX_STEPS_SHOWN = 40;
const MAX_FILE_SHOWN = 150;

/** One step of a case in words: the call, and all that a student needs besides to make it happen again. */
export function describeCase(
  step: number,
  scene: Scene & { setup?: CaseSetup },
  notation: Notation,
): { call: string; after: string } {
  const {
    bed,
    cases: { set },
    view,
    at,
  } = scene;
  const shown = set.steps.map((one) => showStep(one, inputsAt(set.domains, at), bed.spec.className, notation));
  const isOwnProgram = view.subject === programOf(bed.spec.className);
  const call = set.name ?? (isOwnProgram ? "The program" : (shown[step] ?? parseKey(view.subject).name));
  const before = shortened(stepsBefore(step, scene).map((earlier) => shown[earlier] ?? ""));
  const around = surroundings(scene, notation).join("; ");
  return { call, after: `${before && `, after ${before}`}${around && ` (${around})`}` };
}

/**
 * The same for a fault in the output, which is gathered over all of a case's steps. It names the one step that prints
 * in the reference or, where any of them could have printed it, all of them.
 */
export function describePrinting(
  mismatch: Mismatch,
  scene: Scene & { setup?: CaseSetup },
  notation: Notation,
): { call: string; after: string } {
  const { bed, cases, view, at } = scene;
  const calls = view.steps.filter((step) => calledIn(cases.set.steps[step]));
  const last = describeCase(mismatch.step, scene, notation);
  if (calls.length < 2 || cases.set.name) return last;
  const printing = calls.filter((step) => prints(calledIn(cases.set.steps[step]) ?? "", scene));
  const isSurplus = mismatch.kind === "prints" || ("text" in mismatch && mismatch.text?.shape === "extraLine");
  if (printing.length === 1 && !isSurplus) return describeCase(printing[0] ?? 0, scene, notation);
  const shown = calls.map((step) =>
    showStep(cases.set.steps[step] as Step, inputsAt(cases.set.domains, at), bed.spec.className, notation),
  );
  const around = surroundings(scene, notation).join("; ");
  return { call: `The calls ${shortened(shown)}`, after: around && ` (${around})` };
}

/** Whether the reference printed anything in a call of this method. */
function prints(method: MethodKey, { bed, cases, at }: Scene): boolean {
  const effects = cases.planned.cases?.[at]?.effects.filter((effect) => effect.method === method) ?? [];
  return isProgram(method) || [...effects, ...Object.values(bed.plan.answers[method] ?? {})].some(({ out }) => out);
}

/** Of a long sequence, only the steps that made this step's objects, and the check's own, are of interest. */
function stepsBefore(step: number, { cases: { set }, view }: Scene): number[] {
  const { expression } = set.steps[step] ?? {};
  const used = (expression ? expressionsIn(expression) : []).flatMap((part) =>
    "variable" in part ? [part.variable] : [],
  );
  const makers = used.map((name) => set.steps.findLastIndex(({ save }, earlier) => save === name && earlier < step));
  const mixed = new Set(mixedSteps(set));
  const isRun = (at: number): boolean => at < (set.mixedFrom ?? step) || mixed.has(at);
  const own = view.steps.filter(
    (earlier) => earlier < step && isRun(earlier) && !(view.anyOf && view.compared.includes(earlier)),
  );
  return [...new Set([...makers, ...own])].sort((a, b) => a - b);
}

function surroundings(
  { bed, cases: { set, planned }, view, at, setup }: Scene & { setup?: CaseSetup },
  notation: Notation,
): string[] {
  const played = planned.cases?.[at];
  const inputs = inputsAt(set.domains, at);
  const drawn = (played?.rolls ?? [])
    .map((made) => {
      const { outcomes = [] } = randomMethodOf(made, bed.spec) ?? {};
      return made.faces.map((face) => showValue(outcomes[face - 1] ?? face, notation)).join(" ");
    })
    .filter(Boolean);
  const drawnAre = !bed.spec.dice?.faces ? "drawn:" : isProgram(view.subject) ? "dice" : "new dice:";
  const typed = (setup?.input ?? played?.input ?? []).map((line) => line || "an empty line");
  const answers = [...typed.slice(0, MAX_ANSWERS_SHOWN), ...(typed.length > MAX_ANSWERS_SHOWN ? ["..."] : [])].join(
    ", ",
  );
  const commandLine = [
    argumentsOf(set.steps.find((one) => isProgram(calledIn(one)))?.expression, inputs)[0] ?? [],
  ].flat();
  // A spec's data files are there in every case, but matter only where the case or the judged code names them.
  const naming = [JSON.stringify([set.steps, inputs, typed]), ...judgedSource(view.subject, bed)];
  const isNamedAnywhere = (name: string): boolean => bed.program.sources.some(({ text }) => text.includes(name));
  const files = Object.entries(setupOf(set, at, inputs).files ?? {})
    .filter(
      ([name]) =>
        naming.some((text) => text.includes(name)) || (isNamedAnywhere(name) && !isInEveryCase(name, set, bed.spec)),
    )
    .map(([name, text]) => describeFile(name, text));
  const hasCommandLine = set.steps.some(({ expression }) => expressionsIn(expression).some((part) => "words" in part));
  return [
    ...(commandLine.length > 0
      ? [`arguments ${commandLine.map((word) => (/^\S+$/.test(String(word)) ? word : showValue(word))).join(" ")}`]
      : []),
    ...(commandLine.length === 0 && hasCommandLine ? ["no arguments"] : []),
    ...files,
    ...(drawn.length > 0 ? [`${drawnAre} ${drawn.join(", then ")}`] : []),
    ...(answers ? [`answer${typed.length === 1 ? "" : "s"} ${answers}`] : []),
  ];
}

function judgedSource(subject: MethodKey, { program }: Testbed): string[] {
  if (isProgram(subject)) return program.sources.map(({ text }) => text);
  const { file, line = 1, endLine } = locationOf(subject, program) ?? {};
  return (
    program.sources
      .find(({ path }) => path === file)
      ?.text.split("\n")
      .slice(line - 1, endLine) ?? []
  );
}

function isInEveryCase(name: string, { files = {} }: CaseSet, { caseSets }: Spec): boolean {
  return typeof files[name] === "string" && caseSets.every((other) => other.files?.[name] === files[name]);
}

/** The start of a long file would tell a student nothing. */
function describeFile(name: string, text: string): string {
  if (text === "") return `${name} is empty`;
  return text.length > MAX_FILE_SHOWN ? `with the file ${name}` : `${name} holds ${showValue(text)}`;
}

function shortened(steps: string[]): string {
  const more = steps.length - MAX_STEPS_SHOWN;
  return (more > 1 ? steps.toSpliced(MAX_STEPS_SHOWN / 2, more, `${more} more steps`) : steps).join("; ");
}
