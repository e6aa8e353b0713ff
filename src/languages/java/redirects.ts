import { eachLink, OP } from "./bytecode.ts";
import { type ClassFile, type Reference, TAG } from "./class-file.ts";
import { type OwnClasses, outside } from "./guard.ts";

const RUNNER = "rollgrade/runner";
const CHECKED_FILES = `${RUNNER}/CheckedFiles`;
const STEERED = `${RUNNER}/SteeredRandom`;

/** Static methods that the runner's Redirects or CheckedFiles has under the same name and descriptor. */
const STATIC_CALLS = [
  /^java\/lang\/(Strict)?Math\.random\(/,
  /^java\/lang\/System\.(exit|nanoTime|currentTimeMillis|console)\(/,
  /^java\/lang\/Thread\.sleep\(/,
  /^java\/util\/Collections\.shuffle\(Ljava\/util\/List;\)/,
  /^java\/util\/UUID\.randomUUID\(/,
  /^java\/util\/random\/RandomGenerator\.(getDefault|of)\(/,
  /^java\/nio\/file\/(Path\.of|Paths\.get)\(Ljava\/lang\/String;/,
];

/** Instance methods that those have as static ones, with the receiver first. */
const INSTANCE_CALLS = [
  /^java\/lang\/Runtime\.(exit|halt)\(/,
  /^java\/lang\/Runtime\.exec\([^;]*;\)/,
  /^java\/lang\/ProcessBuilder\.start\(/,
  /^java\/io\/File\.getParentFile\(/,
  /^java\/nio\/file\/FileSystem\.getPath\(/,
  /^java\/nio\/file\/Path\.(getParent\(\)|(resolve|resolveSibling|relativize)\([^;]*;\))/,
  /^java\/util\/concurrent\/TimeUnit\.sleep\(/,
  /^java\/util\/random\/RandomGeneratorFactory\.create\(J?\)/,
];

/** Constructors of a final class, which CheckedFiles has as static methods. */
const FORMATTER_ON_FILE = /^java\/util\/Formatter\.<init>\(Ljava\/lang\/String;/;

/** Final classes, which cannot be extended and so are renamed wherever they are named. */
const RENAMED =
  /java\/(util\/concurrent\/ThreadLocalRandom|util\/SplittableRandom|security\/SecureRandom|io\/Console)\b/g;

const PLAIN_SCANNING = /^(<init>\(Ljava\/io\/InputStream;\)|(next|nextLine|hasNext|hasNextLine|close)\(\))/;

/** Sends a class's draws, clock, pauses, exits and file names to the runner, with the source untouched. */
export function redirect(file: ClassFile, own: OwnClasses, scansPlainly: boolean): void {
  const madeStatic = new Set<number>();
  const replaced = new Set<string>();
  for (const index of file.indexesOf(TAG.method, TAG.interfaceMethod)) {
    const [reference] = outside(file.reference(index), own);
    if (!reference) continue;
    const { owner, name, descriptor } = reference;
    const leadsTo = (target: Partial<Reference>): void => {
      file.constants[index] = file.methodConstant({ ...reference, ...target });
    };
    const matches = (pattern: RegExp): boolean => pattern.test(`${owner}.${name}${descriptor}`);
    const subclass = name === "<init>" && subclassFor(owner);
    const holder = /\/(File|FileSystem|Paths?)$/.test(owner) ? CHECKED_FILES : `${RUNNER}/Redirects`;
    if (subclass) {
      leadsTo({ owner: subclass });
      replaced.add(owner);
    } else if (STATIC_CALLS.some(matches)) leadsTo({ owner: holder });
    else if (INSTANCE_CALLS.some(matches)) {
      leadsTo({ owner: holder, descriptor: descriptor.replace("(", `(L${owner};`) });
      madeStatic.add(index);
    } else if (matches(FORMATTER_ON_FILE)) {
      leadsTo({ owner: CHECKED_FILES, name: "newFormatter", descriptor: descriptor.replace(/V$/, `L${owner};`) });
      madeStatic.add(index);
    }
  }
  if (replaced.size > 0 || madeStatic.size > 0) redirectInstructions(file, replaced, madeStatic);

  const CALL_STATIC_HANDLE = 6;
  for (const index of file.indexesOf(TAG.handle)) {
    if (madeStatic.has(file.link(index, 1))) file.constants[index]?.data.writeUInt8(CALL_STATIC_HANDLE);
  }
  for (const index of file.indexesOf(TAG.utf8)) {
    const text = file.constants[index]?.data.toString("latin1") ?? "";
    const scanned = scansPlainly ? text.replace(/java\/util\/Scanner\b/g, `${RUNNER}/PlainScanner`) : text;
    const renamed = scanned.replace(RENAMED, (name) => (name.endsWith("Console") ? `${RUNNER}/Console` : STEERED));
    if (renamed !== text) file.constants[index] = { tag: TAG.utf8, data: Buffer.from(renamed, "latin1") };
  }
}

/** Whether the runner's PlainScanner has all that the program uses of Scanner. */
export function usesScannerPlainly(own: OwnClasses): boolean {
  return [...own.values()].every((file) =>
    file
      .indexesOf(TAG.method)
      .map((index) => file.reference(index))
      .every(({ owner, name, descriptor }) => owner !== "java/util/Scanner" || PLAIN_SCANNING.test(name + descriptor)),
  );
}

function redirectInstructions(file: ClassFile, replaced: Set<string>, madeStatic: Set<number>): void {
  const parent = file.className(file.parent);
  if (replaced.has(parent)) file.parent = file.addClass(subclassFor(parent) ?? parent);
  for (const method of file.methods) {
    // Each `new` pairs with a later constructor call, as brackets do.
    const open: Buffer[] = [];
    eachLink(file, method, (opcode, index, bytes) => {
      if (opcode === OP.new) open.push(bytes);
      else if (madeStatic.has(index)) {
        // The static method makes the object, so its `new` and the `dup` after that become instructions that do nothing.
        if (file.reference(index).name === "newFormatter") open.pop()?.fill(0, 0, 4);
        if (opcode === OP.callInterface) bytes.fill(0, 3, 5);
        bytes.writeUInt8(OP.callStatic);
      } else if (opcode === OP.callSpecial && file.reference(index).name === "<init>") {
        const creation = open.pop();
        if (file.reference(index).owner.startsWith(RUNNER)) creation?.writeUInt16BE(file.link(index), 1);
      }
    });
  }
}

/** The runner's subclass that is constructed instead. */
function subclassFor(owner: string): string | undefined {
  if (owner === "java/util/Random") return STEERED;
  const name = /^java\/io\/(RandomAccessFile|File(Reader|Writer|InputStream|OutputStream)?|Print(Writer|Stream))$/.exec(
    owner,
  )?.[1];
  return name && `${RUNNER}/Scratch$${name}`;
}
