import type { Location, SourceText } from "./result.ts";

/** A notebook holds its pictures too, so it may be far larger than a source file. */
export const MAX_NOTEBOOK_BYTES: number = 32 * 1024 * 1024;

const HEADING = /^# %% Cell (\d+)$/;
/** IPython's own commands, such as `%matplotlib inline`, `!pip install numpy` and `len?`. */
const COMMAND = /^(\s*)(?=[%!?]{1,2}[A-Za-z]|[\w.]+\?\??\s*$|\w+\s*=\s*[%!][A-Za-z])/;
/** After any other `%%` command, the rest of its cell is not Python. */
const RUNS_ITS_CELL = /^%%(time|timeit|capture|prun)\b/;

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

/**
 * The code cells of a Jupyter notebook as one script, each under a comment with its number among the code cells.
 * Undefined if the text is not a notebook in Python.
 */
export function codeOfNotebook(json: string): string | undefined {
  try {
    const { cells, metadata } = JSON.parse(json);
    const language = metadata?.kernelspec?.language ?? metadata?.language_info?.name ?? "python";
    if (!/^python/i.test(language)) return undefined;
    return (cells as { cell_type: string; source?: string | string[] }[])
      .filter((cell) => cell.cell_type === "code")
      .map(({ source = "" }, at) => `# %% Cell ${at + 1}\n${asPython([source].flat().join(""))}\n`)
      .join("\n");
  } catch {
    return undefined;
  }
}

/** A source file as it is graded. */
export function withCodeOnly({ path, text }: SourceText): SourceText {
  return { path, text: isNotebook(path) ? (codeOfNotebook(text) ?? "") : text };
}

/** Adds the cell to a place in a notebook's code. Any other place comes back as it is. */
export function withCell<Place extends Location>(place: Place, sources: readonly SourceText[]): Place {
  if (!isNotebook(place.file)) return place;
  const lines = sources.find(({ path }) => path === place.file)?.text.split("\n", place.line) ?? [];
  const at = lines.findLastIndex((line) => HEADING.test(line));
  const number = Number(HEADING.exec(lines[at] ?? "")?.[1]);
  return at < 0 ? place : { ...place, cell: { number, line: Math.max(1, place.line - at - 1) } };
}

export function fileAndLine({ file, line, cell }: Location): string {
  return cell ? `${file}, cell ${cell.number}, line ${cell.line}` : `${file}:${line}`;
}

function asPython(cell: string): string {
  const lines = cell.trimEnd().split(/\r\n?|\n/);
  const first = lines.find((line) => line.trim()) ?? "";
  if (first.startsWith("%%") && !RUNS_ITS_CELL.test(first)) return lines.map((line) => `# ${line}`).join("\n");
  // Jupyter runs a cell whose every line is indented.
  const margin = /^[ \t]*/.exec(first)?.[0] ?? "";
  let open = 0;
  return lines
    .map((whole) => {
      const line = whole.startsWith(margin) ? whole.slice(margin.length) : whole;
      // Inside brackets, a line may begin with the operator `%`.
      if (open <= 0 && COMMAND.test(line)) return line.replace(COMMAND, (indent) => `${indent}${indent && "pass  "}# `);
      const code = line.replace(/"[^"]*"|'[^']*'|#.*/g, "");
      open += code.split(/[([{]/).length - code.split(/[)\]}]/).length;
      return line;
    })
    .join("\n");
}
