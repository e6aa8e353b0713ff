import type { Binding } from "../../model/protocol.ts";
import { call, codeAttribute, OP, typesIn, withOperand } from "./bytecode.ts";
import { type Attribute, type ClassFile, FLAG, type Member, TAG } from "./class-file.ts";

const STAND_INS = "rollgrade/runner/StandIns";

/** By descriptor: the Java name, the box, and the opcodes that load and return one. */
const PRIMITIVES: Record<string, [name: string, box: string, load: number, give: number]> = {
  Z: ["boolean", "Boolean", 0x15, 0xac],
  B: ["byte", "Byte", 0x15, 0xac],
  C: ["char", "Character", 0x15, 0xac],
  S: ["short", "Short", 0x15, 0xac],
  I: ["int", "Integer", 0x15, 0xac],
  J: ["long", "Long", 0x16, 0xad],
  F: ["float", "Float", 0x17, 0xae],
  D: ["double", "Double", 0x18, 0xaf],
};
/** The class files of an older library cannot name a class as a constant. */
const JAVA_5 = 49;
const [LOAD_OBJECT, RETURN_OBJECT] = [0x19, 0xb0];

/** Puts a method in front of one of the spec's that tells the runner of each call, and lets it stand in. */
export function addStandInHook(file: ClassFile, binding: Binding, number: number): void {
  const method = file.methods.find((own) => {
    const types = typesIn(file.text(own.descriptor)).slice(0, -1).map(simpleName);
    return file.text(own.name) === binding.name && types.join() === binding.types.join() && file.attribute(own, "Code");
  });
  if (!method) return;
  const descriptor = file.text(method.descriptor);
  const parameters = typesIn(descriptor);
  const returned = parameters.pop() ?? "V";
  const isStatic = Boolean(method.flags & FLAG.static);
  let locals = isStatic ? 0 : 1;
  const loads = parameters.map((type) => {
    const slot = locals;
    locals += type === "J" || type === "D" ? 2 : 1;
    return [PRIMITIVES[type]?.[2] ?? LOAD_OBJECT, slot];
  });
  const give = returned === "V" ? OP.returnVoid : (PRIMITIVES[returned]?.[3] ?? RETURN_OBJECT);

  const standIn = [
    ...withOperand(OP.pushShort, number),
    ...(isStatic ? [OP.pushNull] : [LOAD_OBJECT, 0]),
    ...withOperand(OP.pushShort, parameters.length),
    ...withOperand(OP.newArray, file.addClass("java/lang/Object")),
    ...parameters.flatMap((type, at) => [
      OP.duplicate,
      ...withOperand(OP.pushShort, at),
      ...(loads[at] ?? []),
      ...box(file, type),
      OP.storeElement,
    ]),
    ...call(file, OP.callStatic, {
      owner: STAND_INS,
      name: "call",
      descriptor: "(ILjava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;",
    }),
    ...unbox(file, returned),
    give,
  ];
  const head = [
    ...withOperand(OP.pushShort, number),
    ...call(file, OP.callStatic, { owner: STAND_INS, name: "enter", descriptor: "(I)Z" }),
    ...withOperand(OP.ifZero, 3 + standIn.length),
    ...standIn,
  ];
  const own = { owner: file.className(file.self), name: `${binding.name}$own`, descriptor };
  const tag = file.flags & FLAG.interface ? TAG.interfaceMethod : TAG.method;
  const code = [
    ...head,
    ...(isStatic ? [] : [LOAD_OBJECT, 0]),
    ...loads.flat(),
    ...call(file, isStatic ? OP.callStatic : OP.callSpecial, own, tag),
    give,
  ];
  // Reflection is to find the method's generic types and annotations where they were.
  const isCode = ({ name }: Attribute): boolean => file.text(name) === "Code";
  const hook = codeAttribute(file, { code, locals, jumpTarget: head.length });
  file.methods.push({ ...method, attributes: [hook, ...method.attributes.filter((attribute) => !isCode(attribute))] });
  method.attributes = method.attributes.filter(isCode);
  method.name = file.addText(own.name);
  method.flags = (method.flags & ~(FLAG.public | FLAG.protected)) | FLAG.private | FLAG.synthetic;
}

/**
 * Makes the static initialiser a method that the runner's Statics can run again. Returns false for a class whose
 * static state cannot be made fresh in that way.
 */
export function addResetHook(file: ClassFile): boolean {
  const initialiser = file.methods.find((method) => file.text(method.name) === "<clinit>");
  const state = file.fields.filter((field) => field.flags & FLAG.static && !file.attribute(field, "ConstantValue"));
  if (file.flags & FLAG.synthetic || (!initialiser && state.length === 0)) return true;
  if (file.flags & (FLAG.interface | FLAG.enum) || file.version < JAVA_5) return false;

  for (const field of state) field.flags &= ~FLAG.final;
  const method = (name: string, code: number[]): Member => ({
    flags: FLAG.static,
    name: file.addText(name),
    descriptor: file.addText("()V"),
    attributes: [codeAttribute(file, { code: [...code, OP.returnVoid], locals: 0 })],
  });
  if (initialiser) initialiser.name = file.addText("$init");
  else file.methods.push(method("$init", []));
  const initialise = { owner: "rollgrade/runner/Statics", name: "initialise", descriptor: "(Ljava/lang/Class;)V" };
  file.methods.push(
    method("<clinit>", [...withOperand(OP.constant, file.self), ...call(file, OP.callStatic, initialise)]),
  );
  return true;
}

function box(file: ClassFile, type: string): number[] {
  const owner = PRIMITIVES[type] && `java/lang/${PRIMITIVES[type][1]}`;
  return owner ? call(file, OP.callStatic, { owner, name: "valueOf", descriptor: `(${type})L${owner};` }) : [];
}

function unbox(file: ClassFile, type: string): number[] {
  if (type === "V") return [OP.pop];
  const primitive = PRIMITIVES[type];
  if (!primitive) return withOperand(OP.cast, file.addClass(type.startsWith("L") ? type.slice(1, -1) : type));
  const owner = `java/lang/${primitive[1]}`;
  return [
    ...withOperand(OP.cast, file.addClass(owner)),
    ...call(file, OP.callVirtual, { owner, name: `${primitive[0]}Value`, descriptor: `()${type}` }),
  ];
}

/** A type of a descriptor as a source file has it, without its package. */
export function simpleName(type: string): string {
  return type.startsWith("[")
    ? `${simpleName(type.slice(1))}[]`
    : (PRIMITIVES[type]?.[0] ?? type.slice(1, -1).replace(/^.*[/$]/, ""));
}
