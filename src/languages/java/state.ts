import { type ClassFile, FLAG, type Member, TAG } from "./class-file.ts";

const UNCHANGING = /^(.|Ljava\/(lang\/String|util\/(Locale|regex\/Pattern));)$/;
const STREAM = /(Scanner|Reader|Writer|PrintStream|Console|Random);$/;
/** Calls that make a stream over a file or a text, or a generator with a sequence of its own. */
const MAKES_OWN_STREAM =
  /^java\/io\/(File|String|ByteArray|CharArray)|^java\/nio\/file\/|^java\/(util\/Scanner|io\/Print\w+)\.<init>\(Ljava\/lang\/String;|Random\.(<init>|setSeed)\(J/;

/** Whether one call of these classes can leave something behind for the next. */
export function keepsState(files: ClassFile[]): boolean {
  const isStateless = (type: string): boolean => STREAM.test(type) && !hasOwnStreams(files);
  return files.some(
    (file) =>
      !(file.flags & FLAG.synthetic) &&
      file.fields.some((field) => mayChange(field, file) && !isStateless(file.text(field.descriptor))),
  );
}

/** Tests that ask for an order, or for one object between them, do so because each builds on the last. */
export function testsShareState(files: ClassFile[]): boolean {
  const asksForIt = (file: ClassFile): boolean =>
    file.indexesOf(TAG.utf8).some((index) => /\/(TestInstance|\w*(Method|Class)Order);$/.test(file.text(index)));
  return keepsState(files) || files.some(asksForIt);
}

/**
 * Whether a reader, a writer or a generator of these classes may remember something. Otherwise they all lead to the
 * terminal and to the harness's draws, which each case finds new.
 */
export function hasOwnStreams(files: ClassFile[]): boolean {
  return files.some((file) =>
    file
      .indexesOf(TAG.method, TAG.interfaceMethod)
      .map((index) => file.reference(index))
      .some(({ owner, name, descriptor }) => MAKES_OWN_STREAM.test(`${owner}.${name}${descriptor}`)),
  );
}

export function makesTemporaryFiles(files: ClassFile[]): boolean {
  return files.some((file) =>
    file.indexesOf(TAG.method).some((index) => file.reference(index).name.startsWith("createTemp")),
  );
}

/** An enum's constants last as long as the program, so their fields are as good as static. */
function mayChange({ flags, descriptor }: Member, file: ClassFile): boolean {
  const lasts = flags & FLAG.static || file.flags & FLAG.enum;
  const isConstant =
    flags & (FLAG.enum | FLAG.synthetic) || (flags & FLAG.final && UNCHANGING.test(file.text(descriptor)));
  return Boolean(lasts && !isConstant);
}
