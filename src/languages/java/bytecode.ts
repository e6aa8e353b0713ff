import { type Attribute, type ClassFile, type Member, type Reference, shorts } from "./class-file.ts";

export const OP = {
  pushNull: 0x01,
  pushShort: 0x11,
  constant: 0x13,
  storeElement: 0x53,
  pop: 0x57,
  duplicate: 0x59,
  ifZero: 0x99,
  returnVoid: 0xb1,
  getStatic: 0xb2,
  putStatic: 0xb3,
  getField: 0xb4,
  callVirtual: 0xb6,
  callSpecial: 0xb7,
  callStatic: 0xb8,
  callInterface: 0xb9,
  callDynamic: 0xba,
  new: 0xbb,
  newArray: 0xbd,
  throw: 0xbf,
  cast: 0xc0,
} as const;

const [TABLE_SWITCH, LOOKUP_SWITCH, WIDE, INCREMENT, IF_NULL] = [0xaa, 0xab, 0xc4, 0x84, 0xc6];

/** The length of each instruction, by opcode, sixteen to a group; 0 where it varies. */
const LENGTHS = [
  ...["1111111111111111", "2323322222111111", "1111111111111111", "1111112222211111"],
  ...["1111111111111111", "1111111111111111", "1111111111111111", "1111111111111111"],
  ...["1111311111111111", "1111111113333333", "3333333332001111", "1133333335532311"],
  "3311043355",
].join("");

/** Calls `visit` with the bytes from each instruction that names a field, a method or a class to create. */
export function eachLink(
  file: ClassFile,
  method: Member,
  visit: (opcode: number, index: number, bytes: Buffer) => void,
): void {
  const attribute = file.attribute(method, "Code");
  const code = attribute?.subarray(8, 8 + attribute.readUInt32BE(4));
  for (let at = 0; code && at < code.length; at += lengthAt(code, at)) {
    const opcode = code.readUInt8(at);
    if (opcode >= OP.getStatic && opcode <= OP.new) visit(opcode, code.readUInt16BE(at + 1), code.subarray(at));
  }
}

/** Whether there is a jump between two instructions of one method, each given as the code from it on. */
export function branchesBetween(from: Buffer, to: Buffer): boolean {
  for (let at = 0; at < from.length - to.length; at += lengthAt(from, at)) {
    const opcode = from.readUInt8(at);
    if ((opcode >= OP.ifZero && opcode <= LOOKUP_SWITCH) || opcode >= IF_NULL) return true;
  }
  return false;
}

function lengthAt(code: Buffer, at: number): number {
  const opcode = code.readUInt8(at);
  const table = (at + 4) & ~3;
  if (opcode === TABLE_SWITCH) return table - at + 16 + 4 * (code.readInt32BE(table + 8) - code.readInt32BE(table + 4));
  if (opcode === LOOKUP_SWITCH) return table - at + 8 + 8 * code.readInt32BE(table + 4);
  if (opcode === WIDE) return code[at + 1] === INCREMENT ? 6 : 4;
  return Number(LENGTHS[opcode]);
}

export function withOperand(opcode: number, operand: number): number[] {
  return [opcode, (operand >> 8) & 0xff, operand & 0xff];
}

export function call(file: ClassFile, opcode: number, reference: Reference, tag?: number): number[] {
  const constant = file.methodConstant(reference, tag);
  return withOperand(opcode, file.add(constant.tag, constant.data));
}

export interface Body {
  code: number[];
  locals: number;
  /** The one place that the code jumps to, where the locals are as on entry and the stack is empty. */
  jumpTarget?: number;
}

export function codeAttribute(file: ClassFile, { code, locals, jumpTarget }: Body): Attribute {
  const SAME_FRAME = 251;
  const tables =
    jumpTarget === undefined
      ? [shorts(0)]
      : [shorts(1, file.addText("StackMapTable"), 0, 5, 1), Buffer.from(withOperand(SAME_FRAME, jumpTarget))];
  const data = Buffer.concat([shorts(locals + 8, locals, 0, code.length), Buffer.from(code), shorts(0), ...tables]);
  return { name: file.addText("Code"), data };
}

/** The parameter types of a method descriptor, then its return type. */
export function typesIn(descriptor: string): string[] {
  return descriptor.match(/\[*(L[^;]+;|[A-Z])/g) ?? [];
}
