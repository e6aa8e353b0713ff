import type { SourceText } from "../../model/result.ts";
import { keyOf } from "../../model/signature.ts";
import type { Spec } from "../../model/spec.ts";
import { nearest } from "../../support/nearest.ts";
import type { Change } from "../../syntax/edits/edit.ts";
import type { SyntaxNode, Tree } from "../../syntax/tree.ts";
import type { CompileError } from "../compile-errors.ts";
import { blankOut, isGiven, stemOf } from "../given.ts";
import { type Match, matchSpec, type SignatureFault } from "../match/match.ts";
import type { JavaClass } from "./compilers.ts";

/** A member of a given file that was taken out, because it does not compile with the student's classes. */
export interface Cut {
  file: string;
  reason: string;
  /** The whole member was taken out, and not only the end of its body. */
  isRemoved?: boolean;
  /** The name of a removed method that is marked as a test. */
  removedTest?: string;
}

const MAX_ROUNDS = 20;
const HOLLOW = "throw new java.lang.UnknownError(";
const MEMBER_LISTS = ["program", "class_body", "interface_body", "enum_body_declarations"];

/**
 * Makes given files, such as a tester, compile with a program that is not declared as they expect. They take on the
 * student's spelling of a name. Failing that, a method is lost only from its first statement that does not compile.
 */
export class GivenFitter {
  readonly cuts: Cut[] = [];
  /** The names that the student misspelt. */
  readonly faults: SignatureFault[] = [];
  private rounds = 0;
  private readonly parse: (text: string) => Tree;
  private readonly classes: JavaClass[];
  private readonly spec: Spec;
  private readonly match: Match;

  constructor(parse: (text: string) => Tree, home: JavaClass, classes: JavaClass[], spec: Spec) {
    this.parse = parse;
    this.classes = classes;
    this.spec = spec;
    this.match = matchSpec(home, classes, spec, { isTyped: true });
  }

  /** One round of changes; undefined if nothing more can be done about these errors. */
  fit(files: SourceText[], errors: CompileError[]): SourceText[] | undefined {
    if (++this.rounds > MAX_ROUNDS) return undefined;
    const fitted = files.map((file) => {
      const own = errors.filter((error) => error.file === file.path && isGiven(file.path));
      if (own.length === 0) return file;
      const tree = this.parse(file.text);
      const renames = own.flatMap((error) => this.renames(error, file, tree));
      const edits = renames.length > 0 ? renames : own.flatMap((error) => this.cut(error, file, tree));
      return edits.length > 0 ? { path: file.path, text: withEdits(file.text, edits) } : file;
    });
    return fitted.some((file, at) => file !== files[at]) ? fitted : undefined;
  }

  private renames(error: CompileError, file: SourceText, tree: Tree): Change[] {
    const { needs: wanted, message } = error;
    if (!wanted) return [];
    const names = tree.filter(({ role }) => role === "name");
    const uses = names.filter(({ text }) => text === wanted);
    const isFree = (name: string): boolean => !names.some(({ text }) => text === name);
    const isMethod = /symbol:\s+method/.test(message);
    const fault = isMethod ? this.misspeltMethod(wanted, message, isFree) : this.misspeltClass(wanted, isFree);
    if (!fault || fault.spelt === wanted) return [];
    const { spelt, ...rest } = fault;
    const known = this.faults.some(({ className, key }) => className === rest.className && key === rest.key);
    if (!known) this.faults.push({ ...rest, neededBy: stemOf(file.path) });
    // Another class may have a method of that name, so only the call at the error is changed.
    const at = offsetOf(error, file.text);
    const call = uses.find(({ end, previous }) => end > at && [".", "::"].includes(previous?.type ?? ""));
    const changed = isMethod ? uses.filter((use) => use === call && use.line <= error.line + 1) : uses;
    return changed.map(({ start, end }) => ({ start, end, replacement: spelt }));
  }

  private misspeltClass(
    wanted: string,
    isFree: (name: string) => boolean,
  ): (SignatureFault & { spelt: string }) | undefined {
    const spare = this.classes.map(({ name }) => name).filter(isFree);
    const type = this.match.classes.get(wanted) ?? this.classes.find(({ name }) => name === nearest(wanted, spare));
    if (!type) return undefined;
    const { name: spelt, file, line } = type;
    const message = `The class is named ${spelt}; it must be ${wanted}.`;
    return { spelt, className: wanted, message, uncallable: true, file, line };
  }

  private misspeltMethod(
    wanted: string,
    error: string,
    isFree: (name: string) => boolean,
  ): (SignatureFault & { spelt: string }) | undefined {
    const holder = /location: .*?(\w+)(<.*)?$/m.exec(error)?.[1];
    const owners = this.classes.filter(({ name }) => holder === undefined || name === holder);
    const family = this.classes.filter((type) => owners.some((one) => one === type || one.parent === type.name));
    for (const { key, name } of this.spec.methods) {
      const found = name === wanted ? this.match.found.get(key) : undefined;
      const fault = this.match.faults.find((one) => one.key === key);
      if (found && fault && family.includes(found.owner as JavaClass)) return { ...fault, spelt: found.method.name };
    }
    const spare = family
      .flatMap((owner) => owner.methods.map((method) => ({ owner, ...method })))
      .filter(({ name }) => name !== "new" && isFree(name) && !this.spec.methods.some((one) => one.name === name));
    const spelt = nearest(
      wanted,
      spare.map(({ name }) => name),
    );
    const method = spare.find(({ name }) => name === spelt);
    if (!spelt || !method) return undefined;
    const { name: className, file } = method.owner;
    const key = keyOf(className, wanted, method.parameters.length);
    const message = `The method is named ${spelt}; it must be ${wanted}.`;
    return { spelt, className, key, message, uncallable: true, file, line: method.line };
  }

  private cut(error: CompileError, { path, text }: SourceText, tree: Tree): Change[] {
    const at = offsetOf(error, text);
    const around = tree.filter(({ start, end }) => start <= at && at < end);
    // The outermost member is taken, so that an error in an anonymous class costs the method that it is in.
    const member = around.find((node) => MEMBER_LISTS.includes(node.parent?.type ?? "") && !holdsMembers(node));
    if (!member) return [];
    const reason = `${stemOf(path)}.java does not compile with this program: ${this.causeOf(error)}`;
    const body = member.child("body");
    const statement = body?.parts.find((part) => around.includes(part));
    if (
      body &&
      around.includes(body) &&
      !statement?.text.startsWith(HOLLOW) &&
      !(!statement && body.text.includes(HOLLOW))
    ) {
      this.cuts.push({ file: path, reason });
      const start = statement?.start ?? body.start + 1;
      const lineBreaks = text.slice(start, body.end).replace(/[^\r\n]/g, "");
      return [{ start, end: body.end, replacement: `${HOLLOW}${JSON.stringify(reason)}); }${lineBreaks}` }];
    }
    const isTest = /@[\w.]*(Test\w*|Theory)\b/.test(member.childOfType("modifiers")?.text ?? "");
    this.cuts.push({
      file: path,
      reason,
      isRemoved: true,
      removedTest: isTest ? member.child("name")?.text : undefined,
    });
    const { start, end } = member;
    return [{ start, end, replacement: blankOut(member.text, { start: 0, end: end - start }) }];
  }

  /** An error about a member that an earlier round took out has that one's cause. */
  private causeOf({ message, needs, file, line }: CompileError): string {
    const earlier = this.cuts.find((cut) => cut.file === file);
    if (
      earlier &&
      needs &&
      new RegExp(`location: class ([\\w.]+\\.)?${stemOf(file)}\\b`).test(message) &&
      !/^[A-Z]/.test(needs)
    )
      return earlier.reason.replace(/^.*?: /, "");
    const words: string[] = message.match(/[\p{L}\d_$]+/gu) ?? [];
    const fault = this.match.faults.find(({ key, className }) =>
      key ? words.includes(this.spec.methods.find((one) => one.key === key)?.name ?? "") : needs === className,
    );
    const plain = message
      .replace(
        /^cannot find symbol\s+symbol:\s+(.*)\s+location: .*?([\w.]+)(<.*)?$/,
        (_, what: string, where: string) =>
          what.startsWith("class") ? `there is no ${what}` : `${where} has no ${what}`,
      )
      .replace(
        /^(\w+ \w+) in .* cannot be applied.*\s+required: (.*)\s+found: +(.*)[\s\S]*/,
        "the $1 takes $2, but is given $3",
      )
      .replace(/\s+/g, " ");
    return (fault?.message ?? `${plain} (line ${line})`).replace(/\.$/, "");
  }
}

function holdsMembers(node: SyntaxNode): boolean {
  return /^(class|interface|enum|record)_declaration$|^enum_body/.test(node.type);
}

function offsetOf({ line, column }: CompileError, text: string): number {
  return text.split("\n", line - 1).reduce((offset, row) => offset + row.length + 1, Math.max(0, column));
}

/** Several errors may ask for edits that end at the same place, of which the longest serves for all. */
function withEdits(text: string, edits: Change[]): string {
  return [...new Map(edits.toSorted((a, b) => b.start - a.start).map((edit) => [edit.end, edit])).values()]
    .sort((a, b) => b.start - a.start)
    .reduce((so, { start, end, replacement }) => so.slice(0, start) + replacement + so.slice(end), text);
}
