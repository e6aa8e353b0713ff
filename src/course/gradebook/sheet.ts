import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import Papa from "papaparse";
import { decodeText } from "../../support/files.ts";

/** A CSV file that remembers where each cell was, so that a few can change and every other byte stay. */
export interface Sheet {
  separator: string;
  /** Without the empty ones. */
  rows: Row[];
  /** The file, a character for each byte. UTF-16 is held as UTF-8. */
  raw: string;
  encoding: ReturnType<typeof getBOMEncoding>;
}

export interface Row {
  /** Counted from 1, as a spreadsheet shows it. */
  number: number;
  /** Where it begins in `raw`. */
  start: number;
  /** Without their quotes, but not yet decoded: read one with `textAt`. */
  cells: string[];
  /** A quote in this row is never closed, or is followed by text. */
  brokenQuote: boolean;
}

interface Span {
  start: number;
  end: number;
}

export interface Edit {
  row: Row;
  column: number;
  text: string;
}

const UTF8_MARK = "\xEF\xBB\xBF";

/** Reads all rows, or the first `most`, that are not empty. */
export function readSheet(bytes: Uint8Array, separator: string, most = Infinity): Sheet {
  const encoding = getBOMEncoding(bytes);
  const body = encoding ? Buffer.from(decodeText(bytes)) : Buffer.from(bytes);
  const raw = body.toString("latin1");
  const rows: Row[] = [];
  let [number, start] = [0, 0];
  // Line ends may be mixed. They are made alike without moving any cell.
  Papa.parse<string[]>(raw.replaceAll("\r\n", " \n").replaceAll("\r", "\n"), {
    delimiter: separator,
    newline: "\n",
    // The fast mode splits the whole file at once, however few rows are wanted.
    fastMode: false,
    step({ data, errors, meta }, parser) {
      number++;
      if (data.some((cell) => cell.trim())) rows.push({ number, start, cells: data, brokenQuote: errors.length > 0 });
      start = meta.cursor;
      if (rows.length >= most) parser.abort();
    },
  });
  return { separator, rows, raw, encoding };
}

/** A cell for matching: without quotes, surrounding space or full-width forms. */
export function textAt(row: Row | undefined, column: number): string {
  const cell = row?.cells[column] ?? "";
  return (/[\x80-\xff]/.test(cell) ? decodeText(Buffer.from(cell, "latin1")).normalize("NFKC") : cell).trim();
}

export function textsOf(row: Row): string[] {
  return row.cells.map((_, column) => textAt(row, column));
}

/** The file with at most one cell of each row replaced by a number. */
export function writeSheet(sheet: Sheet, edits: Edit[]): Uint8Array {
  let [written, done] = ["", 0];
  for (const { row, column, text } of edits.toSorted((a, b) => a.row.number - b.row.number)) {
    const spans = spansOf(row, sheet);
    const cell = spans[column];
    const rowEnd = spans.at(-1)?.end ?? 0;
    const quoted = text.includes(sheet.separator) || (cell && sheet.raw[cell.start] === '"');
    // A spreadsheet may drop the empty cells at the end of a row.
    const padding = cell ? "" : sheet.separator.repeat(column + 1 - row.cells.length);
    written += sheet.raw.slice(done, cell?.start ?? rowEnd) + padding + (quoted ? `"${text}"` : text);
    done = cell?.end ?? rowEnd;
  }
  const body = Buffer.from((sheet.encoding ? UTF8_MARK : "") + written + sheet.raw.slice(done), "latin1");
  if (!sheet.encoding?.startsWith("utf-16")) return body;
  const wide = Buffer.from(body.toString(), "utf16le");
  return sheet.encoding === "utf-16be" ? wide.swap16() : wide;
}

function spansOf({ cells, start: rowStart }: Row, { raw, separator }: Sheet): Span[] {
  let next = rowStart;
  return cells.map((value, index) => {
    const start = next;
    // A quoted value is longer by its two quotes and by one for each quote that it holds.
    let end = start + value.length + (raw[start] === '"' ? value.split('"').length + 1 : 0);
    if (end > start && raw[end - 1] === "\r") end--;
    if (index < cells.length - 1) next = raw.indexOf(separator, end) + 1;
    return { start, end };
  });
}
