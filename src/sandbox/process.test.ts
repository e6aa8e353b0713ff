import { expect, onTestFinished, test } from "vitest";
import { Server } from "./process.ts";

const LIMITS = { silenceMs: 20_000, chars: 1000 };
const isDot = (line) => line.startsWith(".");

function serverOf(script) {
  const server = new Server({ program: process.execPath, args: ["--eval", script] });
  onTestFinished(() => server.stop());
  return server;
}

/** Starts a process that holds the server's pipes for a minute, and names it. */
const startHolder = (detached) => `
  const options = { stdio: "inherit", detached: ${detached} };
  const holder = child_process.spawn(process.execPath, ["--eval", "setTimeout(() => {}, 60000)"], options);`;

test("stop does not wait for pipes that stay open", { timeout: 20_000 }, async () => {
  const server = serverOf(`${startHolder(true)} console.log(holder.pid);`);
  const holder = Number((await server.ask("", () => true, LIMITS)).text);
  onTestFinished(() => void process.kill(holder));
  await server.stop();
  expect(() => process.kill(server.pid, 0)).toThrow("ESRCH");
});

test("a server that ends and leaves a child behind has exited, and is not silent", async () => {
  const server = serverOf(`${startHolder(false)} process.exit();`);
  expect(await server.ask("", isDot, LIMITS)).toEqual({ text: "", ending: "exited" });
});

test("a sign of life that follows the last line does not hide it", async () => {
  const server = serverOf(String.raw`process.stdin.on("data", () => process.stdout.write("one\n.\n\n"))`);
  expect(await server.ask("", isDot, LIMITS)).toEqual({ text: "one\n.\n\n", ending: undefined });
});

test("what comes between two questions is the start of the next reply", async () => {
  const server = serverOf(String.raw`process.stdin.once("data", () => {
    process.stdout.write(".\n");
    setTimeout(() => process.stdout.write("early\n"), 200);
    setTimeout(() => process.stdout.write(".\n"), 1000);
  })`);
  await server.ask("", isDot, LIMITS);
  await new Promise((resolve) => setTimeout(resolve, 500));
  expect((await server.ask("", isDot, LIMITS)).text).toBe("early\n.\n");
});

test("thousands of questions in a row each get their own answer", async () => {
  const server = serverOf("process.stdin.pipe(process.stdout)");
  for (let n = 0; n < 3000; n++) expect((await server.ask(`.${n}`, isDot, LIMITS)).text).toBe(`.${n}\n`);
});
