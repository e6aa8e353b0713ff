import type { Location, Result } from "../../model/result.ts";
import type { Finding } from "../findings.ts";
import { Markup, markup } from "../markup.ts";
import { linesOf } from "../wording.ts";
import { colouredLines } from "./colours.ts";

/** Lines to draw the eye to: a `faulty` method, the `suspect` line that holds a fault, or a `match` with other work. */
export interface Highlight extends Location {
  look?: "faulty" | "suspect" | "match";
  /** Shown beside the first line. */
  label?: string;
}

/** A student's files with numbered lines, the highlights, and a person's comments under their lines. */
export interface Listing {
  files: Markup[];
  /** The id of the first line of a highlight; absent when no file has that line. */
  anchorOf(location: Location): string | undefined;
}

type Work = Pick<Result, "sources" | "comments"> & Partial<Pick<Result, "checks">>;

/** `scope` starts each of the element ids. */
export function listingOf(
  { sources, comments = [], checks = [] }: Work,
  highlights: Highlight[],
  scope: string,
): Listing {
  const files = sources.map(({ path }) => ({ path, lines: linesOf(sources, path) }));
  const anchorOf = ({ file, line }: Location): string | undefined => {
    const index = files.findIndex(({ path, lines }) => path === file && line <= lines.length);
    return index < 0 ? undefined : `${scope}file-${index + 1}-line-${line}`;
  };

  function fileElement(file: string, lines: string[]): Markup {
    const own = highlights.filter((highlight) => highlight.file === file);
    const linted = checks.flatMap(({ lintFindings = [] }) => lintFindings);
    const said = [
      ...linted.map((finding) => ({ text: finding.message, location: finding, points: 0 })),
      ...comments,
    ].filter(({ location }) => location?.file === file);
    const elements = colouredLines(file, lines).map((escaped, i) => {
      const line = i + 1;
      const covering = own.filter((at) => at.line <= line && line <= (at.endLine ?? at.line));
      const notes = said
        .filter(({ location }) => location?.line === line)
        .map(({ text, points }) => markup`<p class="remark">${text}${points ? ` (−${points})` : ""}</p>`.source);
      const attributes = covering.length > 0 ? attributesOf(covering, line, anchorOf({ file, line })) : "";
      return `<li${attributes}>${escaped}${notes.join("")}</li>`;
    });
    return markup`<h3>${file}</h3><ol class="code" data-file="${file}">${new Markup(elements.join(""))}</ol>`;
  }

  return { anchorOf, files: files.map(({ path, lines }) => fileElement(path, lines)) };
}

function attributesOf(covering: Highlight[], line: number, anchor: string | undefined): string {
  const starting = covering.filter((highlight) => highlight.line === line);
  const looks = [...new Set(covering.flatMap(({ look }) => look ?? []))].join(" ");
  const labels = starting.flatMap(({ label }) => label ?? []).join(", ");
  return markup`${[
    looks && markup` class="${looks}"`,
    starting.length > 0 && markup` id="${anchor}"`,
    labels && markup` data-fault="${labels}"`,
  ]}`.source;
}

/** The faults by their numbers in the list of what to fix, and the compiler's first error. */
export function faultHighlights({ location: compileError }: Result, faults: Finding[]): Highlight[] {
  const found = faults.flatMap(({ item, location, suspect }, i): Highlight[] => {
    const label = `${i + 1}. ${item}`;
    if (!suspect) return location ? [{ ...location, look: "faulty", label }] : [];
    // A proven line clears the rest of the method, which may well be right.
    return suspect.guess
      ? [{ ...suspect, look: "faulty", label: `${label} (${suspect.crash ? "it crashed here" : "a guess"})` }]
      : [{ ...suspect, look: "suspect", label }];
  });
  return compileError ? [{ ...compileError, look: "suspect", label: "first error" }, ...found] : found;
}
