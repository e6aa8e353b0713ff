import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import * as z from "zod";
import { messageOf, UsageError } from "../model/errors.ts";
import { PAGE_ROOT, pageScript, STAFF_STYLE } from "../report/html/class-page.ts";
import { htmlDocument } from "../report/html/document.ts";
import { Marking } from "./marking.ts";
import type { DecisionRequest } from "./protocol.ts";
import { REVIEW_STYLE } from "./style.ts";

const LOOPBACK = "127.0.0.1";
const MAX_REQUEST_BYTES = 4 * 1024 * 1024;

/** Only the shape is checked here. What a change says is checked as part of the file that it would make. */
const plain = z.union([z.string(), z.number(), z.boolean()]);
const fields = z.record(z.string(), z.union([plain, z.record(z.string(), plain)]));
const position = z.object({ file: z.string(), index: z.int().min(0) });
const request = z.object({
  since: z.number(),
  label: z.string(),
  edits: z.array(
    z.union([
      z.object({ kind: z.enum(["add", "remove"]), student: z.string(), change: fields, position: position.optional() }),
      z.object({
        kind: z.literal("define"),
        section: z.enum(["comments", "rulings"]),
        key: z.string(),
        value: fields.optional(),
      }),
    ]),
  ),
  seen: z.number().optional(),
  isWarned: z.boolean().optional(),
  isConfirmed: z.boolean().optional(),
  undoes: z.string().optional(),
  hidesNames: z.boolean().optional(),
});

export interface ReviewOptions {
  /** The file for this marker's decisions. By default, the one that `grade` was given, or else the folder's own. */
  adjust?: string;
  /** By default, any that is free. */
  port?: number;
}

export interface ReviewServer {
  /** It holds the token, so whoever has it can change marks from this machine. */
  url: string;
  adjustmentsPath: string;
  /** Stops serving, and waits until the reports hold every decision. */
  close(): Promise<void>;
}

/** Serves the marking page for a folder that `grade` wrote, to this machine alone. */
export async function serveReview(folder: string, { adjust, port = 0 }: ReviewOptions = {}): Promise<ReviewServer> {
  const marking = await Marking.open(folder, adjust);
  const token = randomBytes(24).toString("base64url");
  const server = createServer(getRequestListener(routes(marking, token).fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, LOOPBACK), "listening").catch(async (cause: unknown) => {
    await marking.close();
    throw new UsageError(`Cannot serve on port ${port}: ${messageOf(cause)}. Choose another --port.`, { cause });
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`,
    adjustmentsPath: marking.ownFile,
    async close() {
      server.close().closeAllConnections();
      await marking.close();
    },
  };
}

function routes(marking: Marking, token: string): Hono {
  const page = {
    title: "Review",
    style: STAFF_STYLE + REVIEW_STYLE,
    script: pageScript("review-page"),
    isServed: true,
  };
  return new Hono()
    .use(secureHeaders({ xFrameOptions: "DENY", strictTransportSecurity: false }), admitting(token))
    .get("/", (context) => context.html([...htmlDocument({ ...page, body: [PAGE_ROOT] })].join("")))
    .get("/class", async (context) => context.json(await marking.update(Number(context.req.query("since")) || 0)))
    .post("/decisions", bodyLimit({ maxSize: MAX_REQUEST_BYTES }), async (context) => {
      const { data } = request.safeParse(await context.req.json().catch(() => undefined));
      if (!data) return context.text("This is not a list of edits.", 400);
      return context.json(await marking.decide(data as DecisionRequest));
    })
    .post("/names", async (context) => {
      await marking.hideNames(context.req.query("hidden") === "true");
      return context.json({});
    })
    .onError((error, context) => {
      if (error instanceof HTTPException) return error.getResponse();
      return context.text(error.message, error instanceof UsageError ? 422 : 500);
    });
}

/**
 * The token keeps out other users of the machine. Another site's page is kept out even if it learns the token: by its
 * Origin, or by its Host where it has pointed a name of its own at the loopback address.
 */
function admitting(token: string): MiddlewareHandler {
  return async (context, next) => {
    const { hostname, origin } = new URL(context.req.url);
    const isOwn = [LOOPBACK, "localhost"].includes(hostname) && (context.req.header("origin") ?? origin) === origin;
    const [given, wanted] = [Buffer.from(context.req.query("token") ?? ""), Buffer.from(token)];
    context.header("Cache-Control", "no-store");
    if (isOwn && given.length === wanted.length && timingSafeEqual(given, wanted)) return next();
    return context.text("Open the address that rollgrade review printed. It is new each time.", 403);
  };
}
