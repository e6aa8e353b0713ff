import { wordSet } from "../../syntax/library.ts";
import type { Reference } from "./class-file.ts";

/** The part of the JDK that student code may use. Everything else is refused. */

/** These packages are open, apart from the classes below. Their subpackages are not, unless listed. */
const PACKAGES = wordSet(`
  java/lang java/math java/text java/nio java/nio/charset java/time java/time/format java/time/temporal
  java/time/chrono java/time/zone java/lang/annotation java/lang/ref java/awt/geom
  java/util java/util/function java/util/random java/util/regex java/util/stream
  java/util/concurrent java/util/concurrent/atomic java/util/concurrent/locks
`);

/** Ways to other programs, classes or threads. */
const CLOSED =
  /^java\/lang\/(ClassLoader|Module|Package|Process|SecurityManager|StackWalker|System\$LoggerFinder|ThreadGroup)|^java\/util\/(ServiceLoader|\w*ResourceBundle)|FieldUpdater$/;

/** Open classes in closed packages. Those that open a file by name are replaced by the runner's Scratch. */
const CLASSES = new Set([
  ...classesIn("java/security", "MessageDigest SecureRandom"),
  ...classesIn("java/lang/reflect", "Array"),
  ...classesIn("java/sql", "Date Time Timestamp"),
  ...classesIn("java/util/zip", "Adler32 CRC32"),
  ...classesIn("java/awt", "Point Color Polygon Rectangle Dimension"),
  ...classesIn(
    "java/nio/file",
    "DirectoryStream FileVisitOption LinkOption OpenOption StandardOpenOption StandardCopyOption",
  ),
  ...classesIn("java/nio/file/attribute", "FileTime"),
  ...classesIn(
    "java/nio/channels",
    "Channels FileChannel FileChannel$MapMode ReadableByteChannel SeekableByteChannel WritableByteChannel",
  ),
  ...classesIn(
    "java/util/logging",
    "ConsoleHandler Formatter Handler Level LogRecord Logger SimpleFormatter StreamHandler",
  ),
  ...classesIn(
    "java/io",
    `BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream
    ByteArrayOutputStream CharArrayReader CharArrayWriter Closeable Console DataInput DataInputStream DataOutput
    DataOutputStream FileFilter FilenameFilter FilterInputStream FilterOutputStream FilterReader FilterWriter IOError
    PipedInputStream PipedOutputStream PipedReader PipedWriter PushbackInputStream RandomAccessFile SequenceInputStream
    FileInputStream FileOutputStream FileReader FileWriter Flushable InputStream InputStreamReader LineNumberReader
    OutputStream OutputStreamWriter PrintStream PrintWriter PushbackReader Reader Serializable StreamTokenizer
    StringReader StringWriter Writer`,
  ),
]);

/**
 * Classes of which only these members are open. Every File and Path that a program holds lies in its scratch folder, so
 * a member that could lead out of it must be among those that redirects.ts sends to CheckedFiles.
 */
const MEMBERS: Record<string, Set<string>> = {
  "java/lang/Class": wordSet(`
    getName getSimpleName getTypeName toString desiredAssertionStatus isInstance isArray isAssignableFrom cast
    getEnumConstants getCanonicalName getPackageName getComponentType getSuperclass isPrimitive isEnum isInterface
    isRecord equals hashCode
  `),
  "java/lang/System": wordSet(`
    in out err setIn setOut setErr console exit arraycopy currentTimeMillis nanoTime lineSeparator getProperty getenv
    identityHashCode gc getLogger
  `),
  "java/lang/Runtime": wordSet(
    "getRuntime exec exit halt gc version availableProcessors freeMemory totalMemory maxMemory addShutdownHook",
  ),
  // The runner's ClearScreen takes the place of every process that these start.
  "java/lang/ProcessBuilder": wordSet("<init> command inheritIO redirectErrorStream redirectOutput start"),
  "java/lang/ProcessBuilder$Redirect": wordSet("INHERIT"),
  "java/lang/Process": wordSet("waitFor exitValue destroy getInputStream"),
  "rollgrade/runner/VariantMeter": wordSet("variant passSite"),
  "java/io/FileDescriptor": wordSet("in out err"),
  "java/io/File": wordSet(`
    <init> exists delete deleteOnExit createNewFile length getName getPath getAbsolutePath isFile isDirectory canRead
    canWrite mkdir mkdirs list renameTo lastModified toPath toString separator separatorChar pathSeparator getAbsoluteFile
    getCanonicalFile getCanonicalPath getParent getParentFile listFiles isAbsolute isHidden canExecute setLastModified
    createTempFile compareTo equals hashCode
  `),
  "java/nio/file/Path": wordSet(`
    of toString toFile toAbsolutePath toRealPath getFileName normalize equals hashCode compareTo getParent resolve
    resolveSibling relativize getNameCount isAbsolute startsWith endsWith
  `),
  "java/nio/file/Paths": wordSet("get"),
  "java/nio/file/FileSystems": wordSet("getDefault"),
  "java/nio/file/FileSystem": wordSet("getPath getSeparator"),
  "java/nio/file/Files": wordSet(`
    exists notExists size createFile delete deleteIfExists lines readAllBytes readAllLines readString write writeString
    newBufferedReader newBufferedWriter newInputStream newOutputStream isRegularFile isDirectory isReadable isWritable
    copy move createDirectory createDirectories createTempFile createTempDirectory list walk newDirectoryStream
    newByteChannel getLastModifiedTime isHidden isSameFile mismatch
  `),
};

/** Closed on every class, because Thread has many subclasses to reach them through. */
const THREAD_MEMBERS = wordSet(
  "getAllStackTraces enumerate getThreadGroup getContextClassLoader setContextClassLoader",
);

/** A logger loads a resource bundle, which may be a class, by its name. */
const LOADS_BUNDLE = /ResourceBundle|\.logrb|\.getLogger\(L[^;]*;L|\.getAnonymousLogger\(L/;

/** Members that take a file's name, an address or a command and have no checked replacement. */
const BY_NAME = /Ljava\/net\/URI;|^java\/(lang\/Runtime\.exec|nio\/file\/Path\.resolve)\([^;]*;[^)]/;

export function isAllowed({ owner, name, descriptor }: Reference): boolean {
  if (owner.startsWith("[") || /^java\/(io|nio\/file|security)\/\w+Exception$/.test(owner)) return true;
  if (
    THREAD_MEMBERS.has(name) ||
    [BY_NAME, LOADS_BUNDLE].some((pattern) => pattern.test(`${owner}.${name}${descriptor}`))
  )
    return false;
  const members = MEMBERS[owner];
  if (members) return members.has(name);
  return CLASSES.has(owner) || (PACKAGES.has(owner.slice(0, owner.lastIndexOf("/"))) && !CLOSED.test(owner));
}

function classesIn(packageName: string, names: string): string[] {
  return [...wordSet(names)].map((name) => `${packageName}/${name}`);
}
