/** Reads and writes class files, as far as the guard and the rewriting need. See chapter 4 of the JVM specification. */

export const TAG = {
  utf8: 1,
  class: 7,
  string: 8,
  field: 9,
  method: 10,
  interfaceMethod: 11,
  nameAndType: 12,
  handle: 15,
} as const;
export const FLAG = {
  public: 1,
  private: 2,
  protected: 4,
  static: 8,
  final: 0x10,
  interface: 0x200,
  synthetic: 0x1000,
  enum: 0x4000,
} as const;

/** The size of each other constant's contents, by tag. */
const SIZES: Record<number, number> = {
  3: 4,
  4: 4,
  5: 8,
  6: 8,
  7: 2,
  8: 2,
  9: 4,
  10: 4,
  11: 4,
  12: 4,
  15: 3,
  16: 2,
  17: 4,
  18: 4,
  19: 2,
  20: 2,
};

export interface Constant {
  tag: number;
  data: Buffer;
}

export interface Attribute {
  name: number;
  data: Buffer;
}

export interface Member {
  flags: number;
  name: number;
  descriptor: number;
  attributes: Attribute[];
}

export interface Reference {
  owner: string;
  name: string;
  descriptor: string;
}

export class ClassFile {
  /** The constant pool, by index. Index 0 is unused, as is the index after each long or double. */
  readonly constants: (Constant | undefined)[] = [undefined];
  readonly flags: number;
  readonly self: number;
  parent: number;
  readonly interfaces: number[];
  readonly fields: Member[];
  readonly methods: Member[];
  readonly attributes: Attribute[];
  private readonly header: Buffer;

  constructor(bytes: Buffer) {
    let at = 0;
    const take = (length: number): Buffer => {
      at += length;
      return bytes.subarray(at - length, at);
    };
    const short = (): number => take(2).readUInt16BE();
    const list = <T>(read: () => T): T[] => Array.from({ length: short() }, read);
    const attribute = (): Attribute => ({ name: short(), data: take(take(4).readUInt32BE()) });
    const member = (): Member => ({ flags: short(), name: short(), descriptor: short(), attributes: list(attribute) });

    this.header = take(8);
    for (const count = short(); this.constants.length < count; ) {
      const tag = take(1).readUInt8();
      this.constants.push({ tag, data: take(SIZES[tag] ?? short()) });
      if (SIZES[tag] === 8) this.constants.push(undefined);
    }
    this.flags = short();
    this.self = short();
    this.parent = short();
    this.interfaces = list(short);
    this.fields = list(member);
    this.methods = list(member);
    this.attributes = list(attribute);
  }

  get version(): number {
    return this.header.readUInt16BE(6);
  }

  toBytes(): Buffer {
    const attributes = (all: Attribute[]): Buffer[] => [
      shorts(all.length),
      ...all.flatMap(({ name, data }) => [shorts(name, data.length >>> 16, data.length), data]),
    ];
    const members = (all: Member[]): Buffer[] => [
      shorts(all.length),
      ...all.flatMap((member) => [
        shorts(member.flags, member.name, member.descriptor),
        ...attributes(member.attributes),
      ]),
    ];
    const constants = this.constants.flatMap((constant) => {
      if (!constant) return [];
      const { tag, data } = constant;
      return [Buffer.from(tag === TAG.utf8 ? [tag, data.length >> 8, data.length] : [tag]), data];
    });
    return Buffer.concat([
      this.header,
      shorts(this.constants.length),
      ...constants,
      shorts(this.flags, this.self, this.parent, this.interfaces.length, ...this.interfaces),
      ...members(this.fields),
      ...members(this.methods),
      ...attributes(this.attributes),
    ]);
  }

  /** The index of another constant, which this one holds at a byte offset. */
  link(index: number, offset = 0): number {
    return this.constants[index]?.data.readUInt16BE(offset) ?? 0;
  }

  text(index: number): string {
    return this.constants[index]?.data.toString() ?? "";
  }

  className(index: number): string {
    return this.text(this.link(index));
  }

  reference(index: number): Reference {
    const nameAndType = this.link(index, 2);
    return {
      owner: this.className(this.link(index)),
      name: this.text(this.link(nameAndType)),
      descriptor: this.text(this.link(nameAndType, 2)),
    };
  }

  attribute(holder: { attributes: Attribute[] }, name: string): Buffer | undefined {
    return holder.attributes.find((attribute) => this.text(attribute.name) === name)?.data;
  }

  indexesOf(...tags: number[]): number[] {
    return this.constants.flatMap((constant, index) => (constant && tags.includes(constant.tag) ? [index] : []));
  }

  add(tag: number, data: Buffer): number {
    return this.constants.push({ tag, data }) - 1;
  }

  addText(text: string): number {
    return this.add(TAG.utf8, Buffer.from(text));
  }

  addClass(name: string): number {
    return this.add(TAG.class, shorts(this.addText(name)));
  }

  methodConstant({ owner, name, descriptor }: Reference, tag: number = TAG.method): Constant {
    const nameAndType = this.add(TAG.nameAndType, shorts(this.addText(name), this.addText(descriptor)));
    return { tag, data: shorts(this.addClass(owner), nameAndType) };
  }
}

export function shorts(...values: number[]): Buffer {
  return Buffer.from(values.flatMap((value) => [value >> 8, value]));
}
