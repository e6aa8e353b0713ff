import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  Pair,
  parseDocument,
  Scalar,
  visit,
  YAMLMap,
  YAMLSeq,
} from "yaml";
import type { DefinitionEdit, WrittenChange } from "../../model/decision.ts";

type Section = "students" | DefinitionEdit["section"];

/** The keys whose values are people's words, which read best in quotes. */
const WORDS = ["reason", "remark", "text", "name", "about"];
const NEW_FILE = "# Decisions about marks. rollgrade review writes here, and you may too.\n";

/** Edits the text of an adjustments file, and keeps its comments, its order and the way that its values are typed. */
export class AdjustmentsEditor {
  readonly #document: Document;
  readonly #lineEnd: string;

  /** `text` is absent for a file that does not exist yet. */
  constructor(text: string = NEW_FILE) {
    // Every value stays text, so that an id such as 007 is written back as it was typed.
    this.#document = parseDocument(text.replaceAll("\r\n", "\n"), { schema: "failsafe", uniqueKeys: false });
    this.#lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    if (this.#document.errors[0]) throw this.#document.errors[0];
  }

  insertAt(student: string, index: number, change: WrittenChange): void {
    this.#changesOf(student).items.splice(index, 0, flowMapOf(change));
  }

  removeAt(student: string, index: number): void {
    const changes = this.#changesOf(student);
    const [removed] = changes.items.splice(index, 1);
    if (changes.items.length > 0) this.#keepComments(removed);
    else this.#removeEntry("students", student, removed);
  }

  define({ section, key, value }: DefinitionEdit): void {
    if (!value) {
      this.#removeEntry(section, key);
      return;
    }
    const entry = entryOf(this.#section(section), key);
    const { comment: beside, commentBefore } = isNode(entry.value) ? entry.value : new Scalar("");
    entry.value = Object.assign(flowMapOf(value), { comment: beside, commentBefore });
  }

  toString(): string {
    return this.#document.toString({ lineWidth: 0 }).replaceAll("\n", this.#lineEnd);
  }

  #section(name: Section): YAMLMap {
    const { contents } = this.#document;
    const root = isMap(contents) ? contents : new YAMLMap();
    if (root !== contents) this.#keepComments(contents);
    this.#document.contents = root;
    const entry = entryOf(root, name);
    const section = isMap(entry.value) ? entry.value : new YAMLMap();
    if (section !== entry.value) this.#keepComments(entry.value);
    entry.value = section;
    if (section.items.length === 0) section.flow = false;
    return section;
  }

  /** Makes a list of a lone change, and a copy of a list that several students share through an alias. */
  #changesOf(student: string): YAMLSeq {
    const entry = entryOf(this.#section("students"), student);
    this.#separate(entry);
    if (isSeq(entry.value)) return entry.value;
    const list = new YAMLSeq();
    if (isMap(entry.value)) list.items.push(entry.value);
    entry.value = list;
    return list;
  }

  /** An edit to one student must not reach another through an anchor, so the aliases are written out first. */
  #separate(entry: Pair): void {
    let isShared = false;
    if (isNode(entry.value))
      visit(entry.value, {
        Node: (_, node) => {
          isShared ||= isAlias(node) || Boolean(node.anchor);
        },
      });
    if (!isShared) return;
    visit(this.#document, {
      Alias: (_, alias) => {
        const copy = alias.resolve(this.#document)?.clone() as Node;
        return Object.assign(copy, { anchor: undefined, comment: alias.comment, commentBefore: alias.commentBefore });
      },
    });
  }

  #removeEntry(name: Section, key: string, ...inner: unknown[]): void {
    const section = this.#section(name);
    const entry = entryOf(section, key);
    section.items.splice(section.items.indexOf(entry), 1);
    this.#keepComments(entry.key, entry.value, ...inner);
  }

  /** What a person wrote beside an entry outlives it, at the foot of the file. */
  #keepComments(...nodes: unknown[]): void {
    const kept: (string | null | undefined)[] = [this.#document.comment];
    for (const node of nodes.filter(isNode)) {
      visit(node, { Node: (_, { commentBefore, comment }) => void kept.push(commentBefore, comment) });
    }
    this.#document.comment = kept.filter(Boolean).join("\n") || null;
  }
}

/** Finds the entry with this key, or adds it. */
function entryOf(map: YAMLMap, key: string): Pair {
  const found = map.items.find((pair) => isScalar(pair.key) && pair.key.value === key);
  if (found) return found;
  const entry = new Pair(new Scalar(key), null);
  map.items.push(entry);
  return entry;
}

function flowMapOf(values: object): YAMLMap {
  const map = new YAMLMap();
  map.flow = true;
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined) continue;
    map.items.push(new Pair(new Scalar(key), typeof value === "object" ? flowMapOf(value) : scalarOf(key, value)));
  }
  return map;
}

function scalarOf(key: string, value: unknown): Scalar {
  const scalar = new Scalar(String(value));
  if (WORDS.includes(key)) scalar.type = Scalar.QUOTE_DOUBLE;
  return scalar;
}
