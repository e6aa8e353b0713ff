import type { Location, SourceText } from "../../model/result.ts";
import type { Finding } from "../findings.ts";
import { Markup, markup } from "../markup.ts";

/** A student's files with numbered lines, and the faulty ones marked. */
export interface Listing {
  files: Markup[];
  /** The id of a finding's first line; absent when no file has that line. */
  anchorOf(location: Location): string | undefined;
}

export function listingOf(sources: SourceText[], scope: string, faults: Finding[], others: Finding[]): Listing {
  // Escaping a whole file at once, not each line, is much quicker over a class.
  const escapedLines = (text: string): string[] => markup`${text.trimEnd().replace(/\r\n?/g, "\n")}`.source.split("\n");
  const files = sources.map(({ path, text }) => ({ path, lines: escapedLines(text) }));
  const anchorOf = ({ file, line }: Location): string | undefined => {
    const index = files.findIndex(({ path, lines }) => path === file && line <= lines.length);
    return index < 0 ? undefined : `${scope}file-${index + 1}-line-${line}`;
  };

  function fileElement(file: string, lines: string[]): Markup {
    const placesOf = (findings: Finding[]): Location[] =>
      findings.flatMap(({ location: at }) => (at?.file === file ? at : []));
    const faulty = placesOf(faults);
    const anchored = new Set(placesOf([...faults, ...others]).map(({ line }) => line));
    const elements = lines.map((escaped, i) => {
      const line = i + 1;
      const mark = faulty.some((at) => at.line <= line && line <= (at.endLine ?? at.line)) ? ' class="faulty"' : "";
      const anchor = anchored.has(line)
        ? markup` id="${anchorOf({ file, line })}"${labelAt(file, line, faults)}`.source
        : "";
      return `<li${mark}${anchor}>${escaped}</li>`;
    });
    return markup`<h3>${file}</h3><ol class="code">${new Markup(elements.join(""))}</ol>`;
  }

  return { anchorOf, files: files.map(({ path, lines }) => fileElement(path, lines)) };
}

/** Names the faults that start on a line, by their numbers in the list of what to fix. */
function labelAt(file: string, line: number, faults: Finding[]): Markup | false {
  const labels = faults.flatMap(({ location: at, item }, i) =>
    at?.file === file && at.line === line ? `${i + 1}. ${item}` : [],
  );
  return labels.length > 0 && markup` data-fault="${labels.join(", ")}"`;
}
