import { join } from "node:path";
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
import type { WrittenItem, WrittenSpec } from "../../spec/schema.ts";
import { type Declarations, type DeclaredMember, specOfHead } from "./declarations.ts";
import { promptedCode } from "./examples.ts";
import { MethodDrafter } from "./methods.ts";
import type { Drafted } from "./programs.ts";
import { replayOfSamples } from "./replay.ts";
import { type Ask, Tryout } from "./tryout.ts";
import { typeOfValues } from "./values.ts";

/** A spec as it will be written, but with whole paths. */
export interface Draft {
  written: Partial<WrittenSpec>;
  /** What it does not cover, as sentences. */
  gaps: string[];
  /** Where the reference and the samples disagree, as sentences. */
  conflicts?: string[];
  /** By item, where its cases come from examples. */
  admits?: Map<string, Drafted["admits"]>;
}

export interface Drafting {
  ask: Ask;
  /** Told of each method before its cases are sought. */
  onMethod(id: string): void;
  /** The item of the first program, where the author has tests for it. */
  programItem?: WrittenItem;
}

const PROGRAM_POINTS = 4;
const FORMAT_POINTS = 0.5;

/** Lends `use` the reference, ready to try cases of a spec that has its classes. */
export async function withTryout<T>(
  path: string,
  declarations: Declarations,
  toolchains: Toolchains,
  use: (tryout: Tryout) => Promise<T>,
): Promise<T> {
  // A spec with this key has even seeded generators steered, and only then are their draws seen.
  const random = maySeedFromClock(declarations.material) ? [] : undefined;
  const head = { name: "draft", ...headOf(declarations), random };
  const spec = await specOfHead(path, head);
  return Tryout.with(spec, head, toolchains, use);
}

/** A library's generator is most likely seeded in that way too, unless the reference gives it a seed. */
function maySeedFromClock({ sources, setting }: Declarations["material"]): boolean {
  const code = sources.map(({ text }) => text).join("\n");
  const seedsFromClock = /(seed|Random)\(.*(time|now)/i.test(code);
  return seedsFromClock || (Boolean(setting.classPath) && !/(seed|Random)\([^)]/i.test(code));
}

/** Drafts an item for each method. */
export async function draftSpec(tryout: Tryout, declarations: Declarations, drafting: Drafting): Promise<Draft> {
  const { spec } = tryout;
  const { ask, onMethod, programItem } = drafting;
  const drafter = new MethodDrafter(tryout, declarations, ask);
  const draft = {
    gaps: [...declarations.leftOut],
    conflicts: [] as string[],
    admits: new Map<string, Drafted["admits"]>(),
  };
  const rubric: WrittenSpec["rubric"] = {};
  const idle = new Set<string>();
  const programs = spec.methods.filter(({ key }) => isProgram(key));
  const { item: replay, replayed } = await replayOfSamples(declarations.material, tryout);
  if (replay) rubric.samples = replay;
  // A program comes last, since it may draw through the other methods.
  for (const method of [...spec.methods.filter((other) => ![...programs, ...replayed].includes(other)), ...programs]) {
    const id = idOf(method, spec, declarations.isTyped);
    if (programItem && method === programs[0]) {
      rubric[id] = { ...programItem, program: spec.classes.length > 1 ? parseKey(method.key).className : undefined };
      continue;
    }
    onMethod(id);
    const { item, gap, conflicts = [], admits, isIdle } = await drafter.draft(method);
    if (isIdle) idle.add(method.name);
    if (gap) draft.gaps.push(`${id} ${gap}`);
    draft.conflicts.push(...conflicts);
    if (admits) draft.admits.set(id, admits);
    if (!item) continue;
    const hasOneCall = !item.parts && [item.call].flat().length === 1 && item.call && !isConstructor(method.key);
    const owner = spec.classes.length > 1 ? `${parseKey(method.key).className}.` : "";
    const judges = id === method.name || hasOneCall ? undefined : `${owner}${method.name}`;
    // Games that are recorded later become further parts, so that a fault in the program still costs one item.
    rubric[id] = isProgram(method.key)
      ? { parts: { runs: { points: PROGRAM_POINTS, ...item } } }
      : withForm(
          Object.hasOwn(rubric, id) ? rubric[id] : undefined,
          { points: Object.keys(item.parts ?? { id }).length, judges, ...item },
          method,
        );
  }
  // A doctest can say what no drafted case could, such as a call that takes a function.
  const [documented] = declarations.material.sources.filter(({ text }) => promptedCode(text));
  const isUncovered = ({ name }: Signature): boolean =>
    declarations.material.handout.of(name).length > 0 && draft.gaps.some((gap) => gap.startsWith(`${name} `));
  const only = spec.methods.filter(isUncovered).map(({ name }) => name);
  if (documented && only.length > 0)
    rubric.doctests = {
      points: only.length,
      doctest: join(declarations.material.root, documented.path),
      only,
    };
  const reads = Object.values(rubric)
    .map((item) => item.parts?.runs ?? item)
    .some((check) => [check, ...(check.cases ?? [])].some(({ input }) => input?.length));
  const fixesPrompts = reads && (await ask("Does the handout fix the wording of the prompts?"));
  // An instructor's own tests pass or fail as a whole, so they bring no deductions.
  const deductions = programItem
    ? undefined
    : { format: FORMAT_POINTS, prompts: fixesPrompts ? FORMAT_POINTS : undefined };
  const output = reads && !fixesPrompts ? { prompts: "ignore" as const } : undefined;
  const { isTyped, material } = declarations;
  const typed = isTyped || material.entry.writeSignature ? declarations : withSeenResults(declarations, tryout);
  const cases = JSON.stringify(rubric);
  const isDemanded = ({ name }: DeclaredMember): boolean => !idle.has(name) || cases.includes(name);
  const head = headOf({
    ...typed,
    classes: typed.classes.map((type) => ({ ...type, methods: type.methods.filter(isDemanded) })),
  });
  if (/"(throws|mayThrow)":/.test(cases))
    draft.gaps.push('Only the type of an exception is compared. If the handout fixes its text, add "message".');
  return { ...draft, written: { ...head, ...drafter.sources.written, output, deductions, rubric } };
}

export function headOf({ files, classes, isNamed, material }: Declarations): Partial<WrittenSpec> {
  const { entry, root, setting } = material;
  const signatureOf = (method: DeclaredMember, className: string): string =>
    entry.writeSignature?.(method) ?? (method.name === "main" ? MAIN_SIGNATURE : showSignature(method, className));
  const written = classes.map((type) => {
    const methods = type.methods.map((method) => signatureOf(method, type.name));
    return [
      type.name,
      { extends: type.extends, implements: type.implements, interface: type.interface, methods },
    ] as const;
  });
  const head = { reference: files.map((file) => join(root, file)), ...setting };
  const [[name, only] = []] = written;
  if (written.length > 1 || only?.extends || only?.implements) return { ...head, classes: Object.fromEntries(written) };
  const isOnlyProgram = classes[0]?.methods.every((method) => method.name === "main");
  return { ...head, class: isNamed ? name : undefined, methods: isOnlyProgram ? undefined : only?.methods };
}

/** A method's name, with its class or a number where another has that name too. */
function idOf(method: Signature, { methods }: Spec, hasOverloads: boolean): string {
  const { className } = parseKey(method.key);
  const namesakes = methods.filter(({ name }) => name === method.name);
  const overloads = namesakes.filter(({ key }) => parseKey(key).className === className);
  const number = hasOverloads && overloads.indexOf(method) > 0 ? overloads.indexOf(method) + 1 : "";
  if (isConstructor(method.key)) return `new${className}${number}`;
  return `${namesakes.length > overloads.length ? `${className}.` : ""}${method.name}${number}`;
}

/** A method with default arguments has a form for each number of them. The forms are parts of one item. */
function withForm(earlier: WrittenItem | undefined, form: WrittenItem, { takes }: Signature): WrittenItem {
  const partsOf = ({ points, parts, ...keys }: WrittenItem, suffix: string): NonNullable<WrittenItem["parts"]> =>
    Object.fromEntries(Object.entries(parts ?? { calls: {} }).map(([id, part]) => [id + suffix, { ...keys, ...part }]));
  if (!earlier) return form;
  return { points: earlier.points, parts: { ...partsOf(earlier, ""), ...partsOf(form, `With${takes.length}`) } };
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
