import { createHash } from "node:crypto";
import { Markup, markup } from "../markup.ts";

interface Page {
  title: string;
  style: string;
  script?: string;
  body: Iterable<Markup>;
  /** The script may ask the server that the page came from. */
  isServed?: boolean;
}

/**
 * A page, in pieces, that fetches nothing.
 * Its policy admits only its own style and script, should escaping ever fail.
 */
export function* htmlDocument({ title, style, script, body, isServed }: Page): Generator<string> {
  const scripts = script ? `; script-src ${hashOf(script)}` : "";
  const server = isServed ? "; connect-src 'self'; img-src data:" : "";
  // Without an icon of its own, a browser asks the server for one.
  const icon = isServed && markup`<link rel="icon" href="data:,">\n`;
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${hashOf(style)}${scripts}${server}`;
  yield markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${icon}<title>${title}</title>
<style>${new Markup(style)}</style>
</head>
<body>
`.source;
  for (const piece of body) yield piece.source;
  yield markup`${script && markup`<script>${new Markup(script)}</script>`}
</body>
</html>
`.source;
}

function hashOf(code: string): string {
  return `'sha256-${createHash("sha256").update(code).digest("base64")}'`;
}
