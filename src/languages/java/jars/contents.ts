import type { Library } from "../../../model/unit-tests.ts";

/** A jar's files by their paths, each of which is unpacked when it is first asked for. */
export type Contents = Map<string, () => Promise<Buffer>>;

/** These reach anything by reflection, so a student's program may not call them as it may the course's library. */
const TEST_FRAMEWORK =
  /^(junit|picocli|org[./](junit|hamcrest|opentest4j|apiguardian|assertj|mockito|objenesis)|net[./]bytebuddy|com[./](gradescope|google[./]common[./]truth|github[./]tkutche1))\b/;

const known = new WeakMap<Library, Promise<Contents>>();

export function contentsOf(library: Library): Promise<Contents> {
  const contents = known.get(library) ?? unzip(Buffer.from(library.base64, "base64"));
  known.set(library, contents);
  return contents;
}

/** The full names of the top-level classes in these jars. */
export async function classesIn(libraries: Library[]): Promise<string[]> {
  const paths = (await Promise.all(libraries.map(contentsOf))).flatMap((contents) => [...contents.keys()]);
  return paths.flatMap((path) => /^([\w/]+)\.class$/.exec(path)?.[1]?.replaceAll("/", ".") ?? []);
}

/** `name` is that of a package or a class, with dots or with slashes. */
export function isTestFramework(name: string): boolean {
  return TEST_FRAMEWORK.test(name);
}

async function unzip(jar: Buffer): Promise<Contents> {
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } = await import("@zip.js/zip.js");
  const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(jar)), { useWebWorkers: false }).getEntries();
  const contents: Contents = new Map();
  for (const entry of entries) {
    if (entry.directory) continue;
    let bytes: Promise<Buffer> | undefined;
    contents.set(entry.filename, () => {
      bytes ??= entry.getData(new Uint8ArrayWriter()).then((data) => Buffer.from(data));
      return bytes;
    });
  }
  return contents;
}
