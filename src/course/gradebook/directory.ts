import type { Enrolled } from "./roster.ts";

export interface IdMatch {
  student: Enrolled;
  /** Of the column that holds the id. */
  heading: string;
}

/** Looks up a gradebook's students. Every answer holds all who fit; choosing among them is the caller's job. */
export class Directory {
  readonly #byId = new Map<string, IdMatch[]>();
  readonly #byName = new Map<string, Enrolled[]>();
  readonly #byGroup = new Map<string, Enrolled[]>();

  constructor(students: Enrolled[]) {
    for (const student of students) {
      for (const [heading, id] of student.ids) add(this.#byId, idKey(id), { student, heading });
      // Some Brightspace sites put a username or student number in front of the name.
      const names = student.name
        ? [student.name, ...[...student.ids.values()].map((id) => `${id} ${student.name}`)]
        : [];
      for (const key of new Set(names.map(nameKey))) add(this.#byName, key, student);
      add(this.#byGroup, wordsOf(student.group).join(" "), student);
    }
  }

  /** In one column, or in any. Leading zeros, which a spreadsheet drops, count only if they tell two rows apart. */
  withId(id: string, heading?: string): IdMatch[] {
    const alike = (this.#byId.get(idKey(id)) ?? []).filter((match) => !heading || match.heading === heading);
    const isExact = (match: IdMatch) => match.student.ids.get(match.heading)?.toLowerCase() === id.toLowerCase();
    const exactIn = new Set(alike.filter(isExact).map((match) => match.heading));
    return alike.filter((match) => isExact(match) || !exactIn.has(match.heading));
  }

  /** The same words in any order, since `One, Student` is `Student One`. */
  named(name: string): Enrolled[] {
    return this.#byName.get(nameKey(name)) ?? [];
  }

  inGroup(name: string): Enrolled[] {
    return this.#byGroup.get(wordsOf(name).join(" ")) ?? [];
  }
}

/** In lower case, and without the punctuation that a file's name may have lost. */
export function wordsOf(name: string): string[] {
  return (
    name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{M}\p{N}\uFFFD]+/gu) ?? []
  );
}

function nameKey(name: string): string {
  return wordsOf(name).map(idKey).sort().join(" ");
}

function idKey(id: string): string {
  return id
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^0+(?=\d+$)/, "");
}

function add<T>(index: Map<string, T[]>, key: string, value: T): void {
  const values = index.get(key) ?? [];
  values.push(value);
  if (key) index.set(key, values);
}
