import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { folderOf, readText } from "./cli.ts";

export const SECRET = "kept-from-students";
export const UNTOUCHED = { files: { "secret.txt": SECRET }, connections: 0 };

/** A folder and a loopback listener of the test's own, for student code to fail to reach. */
export async function outsideWorld() {
  const folder = folderOf(UNTOUCHED.files);
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.on("error", () => {}).end("HTTP/1.0 200 OK\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return {
    folder,
    port: server.address().port,
    // As literals, which are the same in Java and JavaScript.
    secret: JSON.stringify(join(folder, "secret.txt")),
    planted: JSON.stringify(join(folder, "planted.txt")),
    state: () => ({
      files: Object.fromEntries(readdirSync(folder).map((name) => [name, readText(folder, name)])),
      connections,
    }),
  };
}
