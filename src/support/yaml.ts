import { readFile, stat } from "node:fs/promises";
import { EVENT_ID, type Event, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException } from "js-yaml";
import type { ZodType, z } from "zod";
import { messageOf, UsageError } from "../model/errors.ts";
import { decodeOrRefuse } from "./files.ts";
import { didYouMean } from "./nearest.ts";

const MAX_BYTES = 2 * 1024 * 1024;
const MAX_DEPTH = 40;
/** Counts each use of an alias, so that a few lines cannot stand for millions of values. */
const MAX_VALUES = 200_000;

/** What comes along when YAML is copied from a web page, and makes the parser fail somewhere else. */
const PASTED: [RegExp, string][] = [
  [/^```/, "This line of backticks belongs to Markdown. Remove it, and the one at the end."],
  [/^ *(-|[\w.-]+:)?\u00A0/, "This line has a no-break space, which looks like a space but is none. Type it again."],
];

export interface YamlFile {
  path: string;
  /** Mapping keys are kept as typed, so `007` is not `7`. */
  value: unknown;
}

export interface Place {
  file: string;
  line: number;
  /** A scalar as it was typed. */
  typed?: string;
}

export type KeyPath = readonly PropertyKey[];

/** Kept beside the values, so that a place survives when one file's values are merged into another's. */
const places = new WeakMap<object, Map<PropertyKey, Place>>();

export async function readYaml(path: string): Promise<YamlFile> {
  return parseYaml(path, await readYamlText(path));
}

export async function readYamlText(path: string): Promise<string> {
  try {
    if ((await stat(path)).size > MAX_BYTES) throw new Error("it is larger than 2 MB");
    return decodeOrRefuse(path, await readFile(path));
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(`Cannot read ${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** `path` is for the messages. */
export function parseYaml(path: string, text: string): YamlFile {
  try {
    return { path, value: construct(path, text, parseEvents(text, { maxDepth: MAX_DEPTH })) };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const lines = text.split("\n");
    for (const [pattern, cause] of PASTED) {
      const at = lines.findIndex((line) => pattern.test(line));
      if (at >= 0) throw new UsageError(`${path}:${at + 1}: ${cause}`, { cause: error });
    }
    const advice = "Indent with spaces, and put quotes round a value that holds a colon or starts with a symbol.";
    throw new UsageError(`${path}:${(error.mark?.line ?? 0) + 1}: ${error.reason}. ${advice}`, { cause: error });
  }
}

/** The file's value, or a UsageError that gives file:line, the value and the fix for each mistake. */
export function validate<T>(file: YamlFile, schema: ZodType<T>): T {
  if (file.value === undefined) throw new UsageError(`${file.path}:1: The file is empty.`);
  let parsed = schema.safeParse(file.value);
  if (parsed.error?.issues.filter((issue) => retype(file, issue)).length) parsed = schema.safeParse(file.value);
  if (parsed.success) return parsed.data;
  const mistakes = parsed.error.issues.flatMap((issue) => explain(file, schema, issue));
  throw new UsageError(mistakes.slice(0, 10).join("\n"));
}

/** Where the value at a path was written; for an absent value, where its nearest holder was. */
export function placeOf(file: YamlFile, path: KeyPath): Place {
  for (let length = path.length; length > 0; length--) {
    const holder = valueAt(file, path.slice(0, length - 1));
    const place = isHolder(holder) && places.get(holder)?.get(path[length - 1] ?? "");
    if (place) return place;
  }
  return { file: file.path, line: 1 };
}

/** The entries of the mapping at a path, in the order of the file. An object alone would put numbered keys first. */
export function entriesAsWritten<T>(file: YamlFile, path: KeyPath, mapping: Record<string, T>): [string, T][] {
  return keysAsWritten(valueAt(file, path) ?? mapping).map((key) => [key, mapping[key] as T]);
}

export function keysAsWritten(mapping: object): string[] {
  const keys = [...(places.get(mapping)?.keys() ?? []), ...Object.keys(mapping)].map(String);
  return [...new Set(keys)].filter((key) => Object.hasOwn(mapping, key));
}

export function mistakeAt(file: YamlFile, path: KeyPath, message: string): UsageError {
  const place = placeOf(file, path);
  return new UsageError(`${place.file}:${place.line}: ${message}`);
}

/** Copies one entry between mappings or lists, with its place. */
export function copyEntry(from: object, fromKey: PropertyKey, to: object, toKey: PropertyKey): void {
  put(to, toKey, Reflect.get(from, fromKey), places.get(from)?.get(fromKey));
}

function put(holder: object, key: PropertyKey, value: unknown, place: Place | undefined): void {
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
  if (place) places.set(holder, (places.get(holder) ?? new Map<PropertyKey, Place>()).set(key, place));
}

function isHolder(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function valueAt(file: YamlFile, path: KeyPath): unknown {
  return path.reduce<unknown>((value, key) => (isHolder(value) ? Reflect.get(value, key) : undefined), file.value);
}

interface Built {
  value: unknown;
  place: Place;
}

function construct(file: string, text: string, events: Event[]): unknown {
  const anchors = new Map<string, { value: unknown; size: number }>();
  let [next, size, offset, line] = [1, 0, 0, 1];
  const placeAt = (position: number): Place => {
    for (; offset < position; offset++) if (text[offset] === "\n") line++;
    return { file, line };
  };
  const fail = (message: string): never => {
    throw new UsageError(`${file}:${line}: ${message}`);
  };
  const atEnd = (): boolean => events[next]?.type === EVENT_ID.POP && ++next > 0;

  function node(): Built {
    const event = events[next++];
    if (!event || !("anchorStart" in event)) return { value: undefined, place: placeAt(0) };
    const anchor = text.slice(event.anchorStart, event.anchorEnd);
    const sizeBefore = size++;
    if (event.type === EVENT_ID.ALIAS) {
      const place = placeAt(event.anchorStart);
      const target = anchors.get(anchor) ?? fail(`*${anchor} names no anchor. Put quotes round it if it is text.`);
      size += target.size;
      if (size > MAX_VALUES) fail(`The aliases stand for more than ${MAX_VALUES} values. Use fewer.`);
      return { value: target.value, place };
    }
    const place = placeAt(event.type === EVENT_ID.SCALAR ? event.valueStart : event.start);
    let value: unknown;
    if (event.type === EVENT_ID.SCALAR) {
      place.typed = getScalarValue(text, event);
      value = event.style === SCALAR_STYLE.PLAIN ? plainValue(place.typed) : place.typed;
      const cut = event.style === SCALAR_STYLE.PLAIN && /^ #\d/.test(text.slice(event.valueEnd, event.valueEnd + 3));
      if (cut && typeof value === "string") fail(`The # after "${value}" starts a comment. Put quotes round the text.`);
    } else value = event.type === EVENT_ID.SEQUENCE ? list() : mapping();
    if (anchor) anchors.set(anchor, { value, size: size - sizeBefore });
    return { value, place };
  }

  function list(): unknown[] {
    const values: unknown[] = [];
    while (!atEnd()) {
      const { value, place } = node();
      put(values, values.length, value, place);
    }
    return values;
  }

  function mapping(): object {
    const entries = {};
    while (!atEnd()) {
      const key = node().place;
      const name = key.typed ?? fail("A key must be plain text. Put quotes round a value that starts with { or [.");
      if (Object.hasOwn(entries, name)) fail(`"${name}" is given twice. Keep one.`);
      const { value, place } = node();
      put(entries, name, value, { ...place, line: key.line });
    }
    return entries;
  }

  const { value } = node();
  next += 2;
  if (node().value) fail("The file holds a second YAML document. Remove the line of dashes above it.");
  return value;
}

function plainValue(typed: string): unknown {
  if (/^(~|null|)$/i.test(typed)) return null;
  if (/^(true|false)$/i.test(typed)) return typed.toLowerCase() === "true";
  // A whole number that a double would round stays text, and so does an exponent too large for one.
  const isExact = /^[-+]?\d+$/.test(typed) ? Number.isSafeInteger : Number.isFinite;
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(typed) && isExact(Number(typed)) ? Number(typed) : typed;
}

/** An unquoted `3.10` where text belongs means the text as typed. */
function retype(file: YamlFile, issue: z.core.$ZodIssue): boolean {
  const holder = valueAt(file, issue.path.slice(0, -1));
  if (issue.code !== "invalid_type" || issue.expected !== "string" || !isHolder(holder)) return false;
  const key = issue.path.at(-1) ?? "";
  const typed = places.get(holder)?.get(key)?.typed;
  return Boolean(typed) && Reflect.set(holder, key, typed);
}

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping of keys and values",
  record: "a mapping of keys and values",
};

function explain(file: YamlFile, schema: ZodType, issue: z.core.$ZodIssue): string[] {
  const say = (path: KeyPath, message: string): string => mistakeAt(file, path, message).message;
  if (issue.code === "unrecognized_keys") {
    const known = keysAt(schema, issue.path);
    return issue.keys.map((key) => say([...issue.path, key], `Unknown key "${key}". ${didYouMean(key, known)}`));
  }
  const name = issue.path.findLast((key) => typeof key === "string") ?? "The file";
  const value = valueAt(file, issue.path);
  const fix =
    issue.code === "invalid_type" && issue.message.startsWith("Invalid input")
      ? `It must be ${KINDS[issue.expected] ?? issue.expected}.`
      : issue.message;
  const shown = value === undefined ? "missing" : value === null ? "empty" : JSON.stringify(value).slice(0, 60);
  return [say(issue.path, `${name} is ${shown}. ${fix}`)];
}

interface JsonSchema {
  properties?: Record<string, JsonSchema>;
  items?: JsonSchema;
  additionalProperties?: JsonSchema;
  anyOf?: JsonSchema[];
}

function keysAt(schema: ZodType, path: KeyPath): string[] {
  const branches = (at?: JsonSchema): JsonSchema[] => (at ? (at.anyOf?.flatMap(branches) ?? [at]) : []);
  let found = branches(schema.toJSONSchema({ io: "input", unrepresentable: "any" }) as JsonSchema);
  for (const key of path) {
    found = found.flatMap((at) => branches(at.properties?.[String(key)] ?? at.items ?? at.additionalProperties));
  }
  return found.flatMap((at) => Object.keys(at.properties ?? {}));
}
