import { withReference } from "../../grading/plan/reference.ts";
import type { Toolchains } from "../../grading/toolchains.ts";
import {
  isConstructor,
  isProgram,
  isSameMember,
  MAIN_SIGNATURE,
  parseKey,
  type Signature,
  showSignature,
} from "../../model/signature.ts";
import type { Spec } from "../../model/spec.ts";
import { specIn } from "../../spec/read.ts";
import type { WrittenItem, WrittenSpec } from "../../spec/schema.ts";
import type { Declarations } from "./declarations.ts";
import { MethodDrafter } from "./methods.ts";
import { Tryout } from "./tryout.ts";
import { typeOfValues } from "./values.ts";

/** A spec as it will be written, but with whole paths. */
export interface Draft {
  written: Partial<WrittenSpec>;
  /** What it does not cover, as sentences. */
  gaps: string[];
}

const PROGRAM_POINTS = 4;
const SLIP_POINTS = 0.5;

/** Lends `use` the reference, ready to try cases of a spec that has its classes. */
export function withTryout<T>(
  path: string,
  declarations: Declarations,
  toolchains: Toolchains,
  use: (tryout: Tryout) => Promise<T>,
): Promise<T> {
  const head = { name: "draft", ...headOf(declarations) };
  const spec = specIn({ path, value: { ...head, rubric: { any: { points: 0, manual: true } } } });
  return withReference(spec, toolchains, (program, session) => use(new Tryout(head, spec, { program, session })));
}

/** Drafts an item for each method. With `programItem`, that is the item of the first program. */
export async function draftSpec(tryout: Tryout, declarations: Declarations, programItem?: WrittenItem): Promise<Draft> {
  const { spec } = tryout;
  const drafter = new MethodDrafter(tryout, declarations);
  const gaps = [...declarations.leftOut];
  const rubric: WrittenSpec["rubric"] = {};
  const programs = spec.methods.filter(({ key }) => isProgram(key));
  // A program comes last, since it may draw through the other methods.
  for (const method of [...spec.methods.filter((other) => !programs.includes(other)), ...programs]) {
    const id = idOf(method, spec);
    if (programItem && method === programs[0]) {
      rubric[id] = { ...programItem, program: spec.classes.length > 1 ? parseKey(method.key).className : undefined };
      continue;
    }
    const { item, gap } = await drafter.draft(method);
    if (gap) gaps.push(`${id} ${gap}`);
    if (!item) continue;
    const hasOneCall = !item.parts && [item.call].flat().length === 1 && !isConstructor(method.key);
    const judges = id === method.name || hasOneCall ? undefined : method.name;
    // Games that are recorded later become further parts, so that a fault in the program still costs one item.
    rubric[id] = isProgram(method.key)
      ? { parts: { runs: { points: PROGRAM_POINTS, ...item } } }
      : { points: Object.keys(item.parts ?? { id }).length, judges, ...item };
  }
  const head = headOf(declarations.isTyped ? declarations : withSeenResults(declarations, tryout));
  const asks = Object.values(rubric)
    .map((item) => item.parts?.runs ?? item)
    .some((check) => [check, ...(check.cases ?? [])].some(({ input }) => input?.length));
  // An instructor's own tests pass or fail as a whole, so they bring no deductions.
  const deductions = programItem ? undefined : { format: SLIP_POINTS, prompts: asks ? SLIP_POINTS : undefined };
  return { written: { ...head, ...drafter.sources.written, deductions, rubric }, gaps };
}

function headOf({ files, classes }: Declarations): Partial<WrittenSpec> {
  const written = classes.map(({ name, isAbstract: _, methods, ...parents }) => {
    const signatures = methods.map((method) => (method.name === "main" ? MAIN_SIGNATURE : showSignature(method, name)));
    return [name, { ...parents, methods: signatures }] as const;
  });
  const [[name, only] = []] = written;
  if (written.length > 1 || only?.extends || only?.implements)
    return { reference: files, classes: Object.fromEntries(written) };
  // A class that holds nothing but a program may have any name.
  return only?.methods.join() === MAIN_SIGNATURE
    ? { reference: files }
    : { reference: files, class: name, methods: only?.methods };
}

/** A method's name, with its class or a number where another has that name too. */
function idOf(method: Signature, { methods }: Spec): string {
  const { className } = parseKey(method.key);
  const namesakes = methods.filter(({ name }) => name === method.name);
  const overloads = namesakes.filter(({ key }) => parseKey(key).className === className);
  const number = overloads.indexOf(method) > 0 ? overloads.indexOf(method) + 1 : "";
  if (isConstructor(method.key)) return `new${className}${number}`;
  return `${namesakes.length > overloads.length ? `${className}.` : ""}${method.name}${number}`;
}

/** Where a result's type was a guess, what the reference returned is a better one. */
function withSeenResults(declarations: Declarations, { spec, results }: Tryout): Declarations {
  const keys = spec.methods.map(({ key }) => key);
  const classes = declarations.classes.map((type) => ({
    ...type,
    methods: type.methods.map((method) => {
      const key = keys.shift() ?? "";
      // An abstract method returns what those that override it do.
      const alike = method.modifiers.includes("abstract") ? keys.filter((other) => isSameMember(other, key)) : [key];
      const seen = typeOfValues(alike.flatMap((one) => results.get(one) ?? []));
      return seen && /^(int(\[\])*|Object)$/.test(method.returns ?? "") ? { ...method, returns: seen } : method;
    }),
  }));
  return { ...declarations, classes };
}
