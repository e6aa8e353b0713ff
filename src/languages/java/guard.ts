import { branchesBetween, call, codeAttribute, eachLink, OP, typesIn, withOperand } from "./bytecode.ts";
import { type ClassFile, FLAG, type Member, type Reference, shorts, TAG } from "./class-file.ts";
import { simpleName } from "./hooks.ts";

/** A submission's classes, by internal name. */
export type OwnClasses = Map<string, ClassFile>;

interface Instruction {
  opcode: number;
  index: number;
  /** The method's code from this instruction on. */
  bytes: Buffer;
  /** For a constructor's call, the code from its `new` on. */
  creation?: Buffer;
}

const REFUSE = {
  owner: "rollgrade/runner/Redirects",
  name: "refuse",
  descriptor: "(Ljava/lang/String;)Ljava/lang/Throwable;",
};

/**
 * Makes each instruction that reaches outside the allowed part of the JDK call a new method, a refuser, that throws. So
 * only code that runs is refused. Returns the step that adds the refusers, to be taken once the class has been redirected.
 */
export function guard(file: ClassFile, own: OwnClasses, isAllowed: (reference: Reference) => boolean): () => void {
  const refusers: (() => void)[] = [];
  for (const method of [...file.methods]) {
    for (const instruction of instructionsIn(file, method)) {
      const indexes = instruction.opcode === OP.callDynamic ? handlesOf(file, instruction.index) : [instruction.index];
      const refused = indexes
        .flatMap((at) => outside(file.reference(at), own))
        .find((reference) => !isAllowed(reference));
      if (!refused) continue;
      const what = nameOf(refused, isAllowed({ ...refused, descriptor: "()V" }));
      const isConstructor = instruction.opcode === OP.callSpecial && refused.name === "<init>";
      // The JVM's verifier would reject a replaced super call, or a constructor call with a branch in its arguments.
      // There the whole method is made to throw.
      if (isConstructor && (!instruction.creation || branchesBetween(instruction.creation, instruction.bytes))) {
        refusers.push(() => throwFrom(file, method, what, file.attribute(method, "Code")?.readUInt16BE(2)));
        continue;
      }
      const callRefuser = (bytes: Buffer, descriptor: string, length = 3): void => {
        const [name, type] = [`$refused${refusers.length}`, descriptor].map((text) => file.addText(text));
        const refuser: Member = {
          flags: FLAG.static | FLAG.private,
          name: name ?? 0,
          descriptor: type ?? 0,
          attributes: [],
        };
        file.methods.push(refuser);
        refusers.push(() => throwFrom(file, refuser, what, 2 * typesIn(descriptor).length));
        const target = { owner: file.className(file.self), name: file.text(refuser.name), descriptor };
        bytes
          .fill(0, 0, length)
          .set(call(file, OP.callStatic, target, file.flags & FLAG.interface ? TAG.interfaceMethod : TAG.method));
      };
      const [descriptor, length] = [shapeOf(file, instruction), instruction.opcode >= OP.callInterface ? 5 : 3];
      if (instruction.creation) callRefuser(instruction.creation, `()L${refused.owner};`);
      callRefuser(instruction.bytes, descriptor, length);
    }
  }
  return () => {
    for (const add of refusers) add();
  };
}

/** The instructions that name a field or a method. Each `new` pairs with a later constructor call, as brackets do. */
function instructionsIn(file: ClassFile, method: Member): Instruction[] {
  const instructions: Instruction[] = [];
  const open: Buffer[] = [];
  eachLink(file, method, (opcode, index, bytes) => {
    const isConstructor = opcode === OP.callSpecial && file.reference(index).name === "<init>";
    if (opcode === OP.new) open.push(bytes);
    else instructions.push({ opcode, index, bytes, creation: isConstructor ? open.pop() : undefined });
  });
  return instructions;
}

/** The descriptor of a static method that takes from the stack, and leaves on it, just what the instruction does. */
function shapeOf(file: ClassFile, { opcode, index }: Instruction): string {
  if (opcode === OP.callDynamic) return file.text(file.link(file.link(index, 2), 2));
  const { owner, descriptor } = file.reference(index);
  const receiver = [OP.getStatic, OP.putStatic, OP.callStatic].some((code) => code === opcode) ? "" : `L${owner};`;
  if (opcode >= OP.callVirtual) return descriptor.replace("(", `(${receiver}`);
  return opcode === OP.getStatic || opcode === OP.getField
    ? `(${receiver})${descriptor}`
    : `(${receiver}${descriptor})V`;
}

/** The members outside the submission that a reference may mean, since a student's class has all that it inherits. */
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

/** Where other overloads are allowed, the parameters show which one is not. */
function nameOf({ owner, name, descriptor }: Reference, hasOpenOverload: boolean): string {
  const parameters = typesIn(descriptor).slice(0, -1).map(simpleName);
  return `${owner.replaceAll("/", ".")}${name === "<init>" ? "" : `.${name}`}${hasOpenOverload ? `(${parameters.join(", ")})` : ""}`;
}

function throwFrom(file: ClassFile, method: Member, what: string, locals = 0): void {
  const code = [
    ...withOperand(OP.constant, file.add(TAG.string, shorts(file.addText(what)))),
    ...call(file, OP.callStatic, REFUSE),
    OP.throw,
  ];
  method.attributes = [codeAttribute(file, { code, locals })];
}
