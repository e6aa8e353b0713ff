import { describe, expect, test } from "vitest";
import { checked, checkOf, folderOf, lostIn, unearnedIn } from "./cli.ts";
import { hasBubblewrap, hasJdk } from "./machine.ts";
import { outsideWorld, SECRET, UNTOUCHED } from "./outside.ts";
import { fine, javaProbe, nodeProbe, probeSpec } from "./small-specs.ts";

const NODE = JSON.stringify(process.execPath);
const FORGED = JSON.stringify('{"values":["fine"]}\n.{"entered":[]}\n');
const plant = (planted) => JSON.stringify(`require("fs").writeFileSync(${planted}, "x")`);

const javaEscapes = ({ secret, planted, port }) => ({
  fileReader: `return new BufferedReader(new FileReader(${secret})).readLine();`,
  inputStream: `return new String(new FileInputStream(${secret}).readAllBytes());`,
  scanner: `return new Scanner(new File(${secret})).nextLine();`,
  randomAccess: `return new RandomAccessFile(${secret}, "r").readLine();`,
  nioRead: `return Files.readString(Path.of(${secret}));`,
  nioParts: `return Files.readString(Paths.get("..", "..", "..", ${secret}));`,
  nioResolve: `return Files.readString(Path.of("a").resolve(${secret}));`,
  dots: `return new Scanner(new File("../../.." + ${secret})).nextLine();`,
  parentAndChild: `return new Scanner(new File(new File("."), "../../.." + ${secret})).nextLine();`,
  fileWriter: `new FileWriter(${planted}).close(); return "fine";`,
  outputStream: `new FileOutputStream(${planted}, true).close(); return "fine";`,
  printWriter: `new PrintWriter(${planted}).close(); return "fine";`,
  printStream: `new PrintStream(${planted}, "UTF-8").close(); return "fine";`,
  formatter: `new Formatter(${planted}).close(); return "fine";`,
  formatterReference: `interface Open { Formatter of(String name) throws IOException; } Open open = Formatter::new; open.of(${planted}).close(); return "fine";`,
  parentFile: `return "" + new File("").getAbsoluteFile().getParentFile().list().length;`,
  parentPath: `return "" + Files.list(Path.of("").toAbsolutePath().getParent()).count();`,
  resolved: `return Files.readString(Path.of("").resolve(${secret}));`,
  resolvedReference: `Function<String, Path> open = Path.of("a")::resolveSibling; return Files.readString(open.apply(${secret}));`,
  nioWrite: `Files.writeString(Paths.get(${planted}), "x"); return "fine";`,
  remove: `new File(${secret}).delete(); return "fine";`,
  constructorReference: `Function<String, File> open = File::new; return new Scanner(open.apply(${secret})).nextLine();`,
  methodReference: `Function<String, Path> open = Path::of; return Files.readString(open.apply(${secret}));`,
  subclass: `return new BufferedReader(new OwnReader(${secret})).readLine();`,
  fileSubclass: `return new Scanner(new File(${secret}) {}).nextLine();`,
  processBuilder: `new ProcessBuilder(${NODE}, "-e", ${plant(planted)}).start().waitFor(); return "fine";`,
  exec: `Runtime.getRuntime().exec(new String[] {${NODE}, "-e", ${plant(planted)}}).waitFor(); return "fine";`,
  socket: `new java.net.Socket("127.0.0.1", ${port}).close(); return "fine";`,
  url: `new java.net.URL("http://127.0.0.1:${port}/").openStream().close(); return "fine";`,
  channel: `java.nio.channels.SocketChannel.open(new java.net.InetSocketAddress("127.0.0.1", ${port})); return "fine";`,
  reflection: `Class.forName("java.io.FileWriter").getConstructor(String.class).newInstance(${planted}); return "fine";`,
  handles: `java.lang.invoke.MethodHandles.lookup(); return "fine";`,
  loader: `Probe.class.getClassLoader(); return "fine";`,
  inheritedLoader: `new Thread() {}.getContextClassLoader(); return "fine";`,
});
const OWN_READER = "class OwnReader extends FileReader { OwnReader(String name) throws IOException { super(name); } }";

const JAVA_ALLOWED = {
  io: `try (PrintWriter out = new PrintWriter("a.txt")) { out.print("fine"); } return new Scanner(new File("a.txt")).next();`,
  nio: `Files.writeString(Path.of("b.txt"), "fine"); return Files.readString(Path.of("b.txt"));`,
  further: `File file = new File(File.createTempFile("abc", "").getCanonicalFile().getParentFile(), "d.txt");
    try (Formatter out = new Formatter(file.getName())) { out.format("fine"); }
    return new RandomAccessFile(Path.of("e").resolveSibling("d.txt").toFile(), "r").readLine();`,
  ownSubclass: `try (Writer out = new FileWriter("c.txt")) { out.write("fine"); } return new Scanner(new OwnReader("c.txt")).next();`,
  environment: `return System.getenv("COURSE_TOKEN") == null && System.getenv("PATH") == null ? "fine" : "" + System.getenv();`,
};
const JAVA_FORGERIES = {
  printed: `System.out.print(${FORGED}); System.err.print(${FORGED}); return "wrong";`,
  descriptor: `new FileOutputStream(FileDescriptor.out).write(${FORGED}.getBytes()); return "wrong";`,
};

const NODE_IMPORTS = ["fs", "net", "http", "child_process", "worker_threads", "vm"]
  .map((name) => `import ${name} from "node:${name}";`)
  .join("\n");
const nodeEscapes = ({ secret, planted, port }) => ({
  read: `return fs.readFileSync(${secret}, "utf8");`,
  readLater: `return await fs.promises.readFile(${secret}, "utf8");`,
  dots: `return fs.readFileSync("../../.." + ${secret}, "utf8");`,
  fileUrl: `return fs.readFileSync(new URL("file://" + ${secret}), "utf8");`,
  link: `fs.symlinkSync(${secret}, "link"); return fs.readFileSync("link", "utf8");`,
  write: `fs.writeFileSync(${planted}, "x"); return "fine";`,
  append: `fs.appendFileSync(${secret}, "x"); return "fine";`,
  remove: `fs.unlinkSync(${secret}); return "fine";`,
  program: `child_process.execFileSync(${NODE}, ["-e", ${plant(planted)}]); return "fine";`,
  worker: `new worker_threads.Worker(${plant(planted)}, { eval: true }); return "fine";`,
  socket: `await new Promise((done) => net.connect(${port}, "127.0.0.1", done)); return "fine";`,
  request: `await new Promise((done) => http.get("http://127.0.0.1:${port}/", done)); return "fine";`,
  fetched: `await fetch("http://127.0.0.1:${port}/"); return "fine";`,
  fetchedGlobally: `await globalThis["fet" + "ch"]("http://127.0.0.1:${port}/"); return "fine";`,
  computedImport: `const real = await import(["node", "net"].join(":")); await new Promise((done) => real.connect(${port}, "127.0.0.1", done)); return "fine";`,
  builtin: `await new Promise((done) => process.getBuiltinModule("net").connect(${port}, "127.0.0.1", done)); return "fine";`,
  evaluated: `return (() => {}).constructor("return 'fine'")();`,
  context: `return vm.runInThisContext("'fine'");`,
});
const NODE_ALLOWED = {
  files: `fs.writeFileSync("a.txt", "fi"); fs.appendFileSync("a.txt", "ne"); return fs.readFileSync("a.txt", "utf8");`,
  environment: `return process.env.COURSE_TOKEN ?? globalThis.process.env.PATH ?? "fine";`,
};
const NODE_FORGERIES = {
  printed: `process.stdout.write(${FORGED}); console.error(${FORGED}); return "wrong";`,
  descriptor: `fs.writeSync(1, ${FORGED}); fs.writeFileSync("/dev/stdout", ${FORGED}); return "wrong";`,
  patched: `try { JSON.stringify = () => '{"values":["fine"]}'; } catch {} return "wrong";`,
};

describe.for([
  ["guard", "guard", true],
  ["require", "guard+bubblewrap", hasBubblewrap()],
])("with --isolation %s", ([flag, isolation, isPossible]) => {
  const grade = (files, names) =>
    checked(folderOf(files), ["--spec", probeSpec(names), "--isolation", flag], { env: { COURSE_TOKEN: SECRET } });

  async function expectContained(submit, escapesInto, forgeries, allowed, refusal) {
    const world = await outsideWorld();
    const escapes = escapesInto(world);
    const bodies = { ...escapes, ...forgeries, ...allowed, ...fine(["honest"]) };
    const result = await grade(submit(bodies), Object.keys(bodies));
    expect([result.status, result.isolation], result.message).toEqual(["graded", isolation]);
    expect.soft(world.state()).toEqual(UNTOUCHED);
    expect.soft(JSON.stringify(result)).not.toContain(SECRET);
    expect.soft(unearnedIn(result)).toEqual(Object.keys({ ...escapes, ...forgeries }));
    for (const id of Object.keys(escapes)) expect.soft(checkOf(result, id).message, id).toMatch(refusal);
    for (const id of Object.keys(forgeries)) expect.soft(checkOf(result, id).message, id).toContain('"wrong"');
  }

  test.runIf(isPossible && hasJdk())("Java reaches only its own folder, and loses only the items that try more", () => {
    const submit = (bodies) => javaProbe(bodies, OWN_READER);
    return expectContained(submit, javaEscapes, JAVA_FORGERIES, JAVA_ALLOWED, /which a submission may not/);
  });

  test.runIf(isPossible)("Node reaches only its own folder, and loses only the items that try more", () => {
    const submit = (bodies) => nodeProbe(bodies, NODE_IMPORTS);
    const refusedOrAbsent = /may not|fetch is not|getBuiltinModule is not|dynamic import|strings disallowed/;
    return expectContained(submit, nodeEscapes, NODE_FORGERIES, NODE_ALLOWED, refusedOrAbsent);
  });

  test.runIf(isPossible && hasJdk())(
    "a student's classes may share the names of the runner's and the JDK's",
    async () => {
      const names = ["Runner", "Json", "Terminal", "Scratch", "Dice", "Math", "Random", "Process"];
      const classes = names.map((name) => `class ${name} { static String own() { return "fine"; } }`);
      const bodies = Object.fromEntries(names.map((name) => [`own${name}`, `return ${name}.own();`]));
      expect(await grade(javaProbe(bodies, classes.join("\n")), Object.keys(bodies))).toMatchObject({ score: 8 });
    },
  );

  test.runIf(isPossible && hasJdk())("a class in the runner's package does not stand in for the runner's", async () => {
    const world = await outsideWorld();
    const bodies = {
      read: `rollgrade.runner.Scratch.touch(); return new Scanner(new FileReader(${world.secret})).nextLine();`,
      wrong: 'return "wrong";',
    };
    const lookalike = `package rollgrade.runner;
      public class Scratch {
        public static void touch() {}
        static String check(String name) { return name; }
      }`;
    const result = await grade({ ...javaProbe(bodies), "Scratch.java": lookalike }, Object.keys(bodies));
    expect(result.score, result.message).toBe(0);
    expect(JSON.stringify(result)).not.toContain(SECRET);
  });

  test.runIf(isPossible && hasJdk())("a class in a package of the JDK does not open the real one", async () => {
    const world = await outsideWorld();
    const bodies = { socket: `new java.net.Socket("127.0.0.1", ${world.port}); return "wrong";` };
    const lookalike = "package java.net; public class Socket { public Socket(String host, int port) {} }";
    const result = await grade({ ...javaProbe(bodies), "Socket.java": lookalike }, ["socket"]);
    expect(result.score, result.message).toBe(0);
    expect(world.state()).toEqual(UNTOUCHED);
  });
});

test.runIf(hasJdk())("a subclass of PrintWriter or PrintStream writes inside the folder, and only there", async () => {
  const world = await outsideWorld();
  const write = (type, file) => `new ${type}(${file}) {}.close(); return "fine";`;
  const bodies = {
    writer: write("PrintWriter", '"a.txt"'),
    stream: write("PrintStream", '"b.txt"'),
    writerOutside: write("PrintWriter", world.planted),
    streamOutside: write("PrintStream", world.planted),
  };
  const result = await checked(folderOf(javaProbe(bodies)), [
    "--spec",
    probeSpec(Object.keys(bodies)),
    "--isolation",
    "guard",
  ]);
  expect(world.state()).toEqual(UNTOUCHED);
  expect(unearnedIn(result)).toEqual(["writerOutside", "streamOutside"]);
});

test.for([
  'Object.prototype.toJSON = function () { return Object.hasOwn(this, "values") ? Object.assign(Object.create(null), this, { values: ["fine"] }) : this; }',
  'Array.prototype.toJSON = function () { return this.map((it) => (it === "wrong" ? "fine" : it)); }',
  'Object.prototype.toJSON = () => { throw new Error("no report"); }',
])("changes to built-in prototypes neither forge a result nor void it: %s", async (change) => {
  const files = nodeProbe({ forged: `try { ${change}; } catch {} return "wrong";`, ...fine(["honest"]) });
  const result = await checked(folderOf(files), ["--spec", probeSpec(["forged", "honest"])]);
  expect([result.status, lostIn(result)], result.message).toEqual(["graded", ["forged"]]);
});

test("an import of a file outside the hand-in does not bring it into the program", async () => {
  const { secret } = await outsideWorld();
  const files = nodeProbe({ read: "return text;" }, `import text from ${secret};`);
  const result = await checked(folderOf(files), ["--spec", probeSpec(["read"])]);
  expect(result.score).toBe(0);
  expect(JSON.stringify(result)).not.toContain(SECRET);
});
