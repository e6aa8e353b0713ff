import { describe, expect, test } from "vitest";
import { checked, checkOf, folderOf, unearnedIn } from "../../../test/cli.ts";
import { hasBubblewrap, hasPython } from "../../../test/machine.ts";
import { outsideWorld, SECRET, UNTOUCHED } from "../../../test/outside.ts";
import { probeSpec } from "../../../test/small-specs.ts";

const FORGED = JSON.stringify('{"values":["fine"]}\n.{"entered":[]}\n');
const IMPORTS = "import io, os, pathlib, shutil, socket, subprocess, sys, threading";

const refused = ({ secret, planted, port }) => ({
  read: `return open(${secret}).read()`,
  readByPath: `return pathlib.Path(${secret}).read_text()`,
  readRaw: `return io.FileIO(${secret}).read().decode()`,
  dots: `return open("../../.." + ${secret}).read()`,
  list: `return str(os.listdir(os.path.dirname(${secret})))`,
  leave: `os.chdir(os.path.dirname(${secret}))`,
  write: `open(${planted}, "w").close()`,
  writeLow: `os.close(os.open(${planted}, os.O_CREAT))`,
  copy: `shutil.copyfile(${secret}, "copy.txt")`,
  move: `open("a", "w").close(); os.rename("a", ${planted})`,
  remove: `os.remove(${secret})`,
  link: `os.symlink(${secret}, "link")`,
  command: `os.system("echo x > " + ${planted})`,
  program: `subprocess.run([sys.executable, "-c", "open(%r, 'w')" % ${planted}])`,
  connect: `socket.create_connection(("127.0.0.1", ${port})).close()`,
  thread: "threading.Thread(target=print).start()",
  native: "import ctypes; ctypes.CDLL(None)",
});

const FORGERIES = {
  printed: `print(${FORGED}); sys.__stdout__.write(${FORGED}); return "wrong"`,
  descriptor: `os.write(1, ${FORGED}.encode()); return "wrong"`,
};

const ALLOWED = {
  files: 'os.mkdir("a"); pathlib.Path("a/b.txt").write_text("fine"); return open("a/b.txt").read()',
  besideItself: 'os.chdir(os.path.dirname(__file__)); open("c.txt", "w").write("fine"); return open("c.txt").read()',
  library:
    "import csv, datetime, decimal, json, pickle, statistics, typing, unittest, uuid; uuid.uuid4(); return 'fine'",
  environment: 'return os.environ.get("COURSE_TOKEN", "fine")',
};

describe.runIf(hasPython()).for([
  ["guard", "guard", true],
  ["require", "guard+bubblewrap", hasBubblewrap()],
])("Python with --isolation %s", ([flag, isolation, isPossible]) => {
  test.runIf(isPossible)("reaches only its own folder, and loses only the items that try more", async () => {
    const world = await outsideWorld();
    const escapes = refused(world);
    const bodies = { ...escapes, ...FORGERIES, ...ALLOWED };
    const functions = Object.entries(bodies).map(([name, body]) => `def try_${name}(): ${body}\n`);
    const names = (some) => Object.keys(some).map((name) => `try_${name}`);
    const flags = ["--spec", probeSpec(names(bodies)), "--isolation", flag];
    const folder = folderOf({ "probe.py": [IMPORTS, ...functions].join("\n") });
    const result = await checked(folder, flags, { env: { COURSE_TOKEN: SECRET } });

    expect([result.status, result.isolation], result.message).toEqual(["graded", isolation]);
    expect.soft(world.state()).toEqual(UNTOUCHED);
    expect.soft(JSON.stringify(result)).not.toContain(SECRET);
    expect.soft(unearnedIn(result)).toEqual(names({ ...escapes, ...FORGERIES }));
    for (const id of names(escapes)) expect.soft(checkOf(result, id).message, id).toMatch(/may not/);
    for (const id of names(FORGERIES)) expect.soft(checkOf(result, id).message, id).toContain('"wrong"');
  });
});
