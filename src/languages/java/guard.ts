import { isAllowed } from "./allowed.ts";
import { call, codeAttribute, eachLink, OP, withOperand } from "./bytecode.ts";
import { type ClassFile, type Member, type Reference, shorts, TAG } from "./class-file.ts";

/** A submission's classes, by internal name. */
export type OwnClasses = Map<string, ClassFile>;

/**
 * Replaces each method that reaches outside the allowed part of the JDK by one that throws, so that only the cases
 * that call it are lost. Returns the step that does it, to be taken once the class has been redirected.
 */
export function findRefusals(file: ClassFile, own: OwnClasses): () => void {
  const refusals = file.methods.flatMap((method) => {
    let refused: Reference | undefined;
    eachLink(file, method, (opcode, index) => {
      if (opcode === OP.new) return;
      const indexes = opcode === OP.callDynamic ? handlesOf(file, index) : [index];
      refused ??= indexes.flatMap((at) => outside(file.reference(at), own)).find((reference) => !isAllowed(reference));
    });
    return refused ? [{ method, refused }] : [];
  });
  return () => {
    for (const { method, refused } of refusals) refuse(file, method, refused);
  };
}

/** What a reference may lead to beyond the submission: a student's class passes on what it inherits. */
export function outside(reference: Reference, own: OwnClasses): Reference[] {
  const file = own.get(reference.owner);
  if (!file) return [reference];
  const declares = (member: Member): boolean =>
    file.text(member.name) === reference.name && file.text(member.descriptor) === reference.descriptor;
  if (file.methods.some(declares) || file.fields.some(declares)) return [];
  return [file.parent, ...file.interfaces].flatMap((index) =>
    outside({ ...reference, owner: file.className(index) }, own),
  );
}

/** The members that a lambda or method reference leads to. The bootstrap methods themselves are javac's choice. */
function handlesOf(file: ClassFile, callSite: number): number[] {
  const table = file.attribute(file, "BootstrapMethods") ?? shorts(0);
  let at = 2;
  for (let skip = file.link(callSite); skip > 0; skip--) at += 4 + 2 * table.readUInt16BE(at + 2);
  return Array.from({ length: table.readUInt16BE(at + 2) }, (_, argument) => table.readUInt16BE(at + 4 + 2 * argument))
    .filter((index) => file.constants[index]?.tag === TAG.handle)
    .map((index) => file.link(index, 1));
}

function refuse(file: ClassFile, method: Member, { owner, name }: Reference): void {
  const what = `${owner.replaceAll("/", ".")}${name === "<init>" ? "" : `.${name}`}`;
  const code = [
    ...withOperand(OP.constant, file.add(TAG.string, shorts(file.addText(what)))),
    ...call(file, OP.callStatic, {
      owner: "rollgrade/runner/Redirects",
      name: "refuse",
      descriptor: "(Ljava/lang/String;)Ljava/lang/Throwable;",
    }),
    OP.throw,
  ];
  const locals = file.attribute(method, "Code")?.readUInt16BE(2) ?? 0;
  method.attributes = [codeAttribute(file, { code, locals })];
}
