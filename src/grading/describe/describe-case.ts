import { inputsAt } from "../../model/domains.ts";
import { type Notation, showStep, showValue } from "../../model/notation.ts";
import type { CaseSetup } from "../../model/protocol.ts";
import { isProgram, parseKey, programOf } from "../../model/signature.ts";
import { argumentsOf, calledIn, expressionsIn } from "../../model/steps.ts";
import { setupOf } from "../cases/setup.ts";
import { throwerOf } from "../cases/throwers.ts";
import type { Scene } from "../compare/comparison.ts";

const MAX_ANSWERS_SHOWN = 40;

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
  const before = stepsBefore(step, scene)
    .map((earlier) => shown[earlier])
    .join("; ");
  const around = surroundings(scene, notation).join("; ");
  return { call, after: `${before && `, after ${before}`}${around && ` (${around})`}` };
}

/** Of a long sequence, only the steps that made this step's objects, and the check's own, are of interest. */
function stepsBefore(step: number, { cases: { set }, view }: Scene): number[] {
  const { expression } = set.steps[step] ?? {};
  const used = (expression ? expressionsIn(expression) : []).flatMap((part) =>
    "variable" in part ? [part.variable] : [],
  );
  const makers = used.map((name) => set.steps.findLastIndex(({ save }, earlier) => save === name && earlier < step));
  const own = view.steps.filter((earlier) => earlier < step && !(view.anyOf && view.compared.includes(earlier)));
  return [...new Set([...makers, ...own])].sort((a, b) => a - b);
}

function surroundings(
  { bed, cases: { set, planned }, view, at, setup }: Scene & { setup?: CaseSetup },
  notation: Notation,
): string[] {
  const played = planned.cases?.[at];
  const inputs = inputsAt(set.domains, at);
  const drawn = (played?.throws ?? [])
    .map((made) => {
      const { outcomes = [] } = throwerOf(made, bed.spec) ?? {};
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
  // A spec's data files are there in every case, but matter only where something names them.
  const naming = [JSON.stringify([set.steps, inputs, typed]), ...bed.program.sources.map(({ text }) => text)];
  const files = Object.entries(setupOf(set, at, inputs).files ?? {})
    .filter(([name]) => naming.some((text) => text.includes(name)))
    .map(([name, text]) => (text === "" ? `${name} is empty` : `${name} holds ${showValue(text)}`));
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
