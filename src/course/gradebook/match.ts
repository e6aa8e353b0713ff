import { firstFew } from "../../support/file-names.ts";
import type { ClassFormat } from "../intake/student.ts";
import { Directory, wordsOf } from "./directory.ts";
import { LMS_NAMES } from "./layouts.ts";
import type { Gradebook } from "./open-gradebook.ts";
import { describeRow, type Enrolled } from "./roster.ts";

export interface Person {
  id: string;
  name?: string;
}

/** A match has several rows only for a Moodle group. `why` completes "STUDENT: ". */
export type Match = { state: "matched"; rows: Enrolled[] } | { state: "unmatched" | "ambiguous"; why: string };

/** The marking page matches the class again after each decision. */
const directories = new WeakMap<Gradebook, Directory>();

/** Finds each person's row. Where there is any doubt, says so instead. */
export function matchPeople<P extends Person>(gradebook: Gradebook, people: P[], format: ClassFormat): Map<P, Match> {
  const find = finderFor(gradebook, people, format);
  const matches = new Map(people.map((person) => [person, find(person)]));
  const claims = new Map<Enrolled, number>();
  for (const match of matches.values()) {
    if (match.state === "matched") for (const row of match.rows) claims.set(row, (claims.get(row) ?? 0) + 1);
  }
  for (const [person, match] of matches) {
    const shared = match.state === "matched" && match.rows.find((row) => claims.get(row) !== 1);
    if (shared) matches.set(person, ambiguous(`${claims.get(shared)} submissions fit ${describeRow(shared)}.`));
  }
  return matches;
}

function finderFor(gradebook: Gradebook, people: Person[], format: ClassFormat): (person: Person) => Match {
  const { layout, students } = gradebook;
  const directory = directories.get(gradebook) ?? new Directory(students);
  directories.set(gradebook, directory);
  if (format === "folder" || format === "gradescope") return anyColumnFinder(directory, people);
  if (format !== layout.lms) {
    return () =>
      unmatched(`the download is from ${LMS_NAMES[format]}, and the gradebook from ${LMS_NAMES[layout.lms]}.`);
  }
  if (format === "moodle") return (person) => findParticipant(directory, person);
  if (format !== "brightspace")
    return ({ id }) => oneOf(rowsWithId(directory, id, layout.key), `no row has this ${layout.key}.`);
  // The number in a Brightspace download is in no column of its export.
  if (students.some(({ name }) => name)) return ({ name = "" }) => findByName(directory, name);
  return () => unmatched("the gradebook has no names to go by. Export it with Last Name and First Name.");
}

/** A group's number can equal a stranger's participant number, so the names must agree too. */
function findParticipant(directory: Directory, { id, name = "" }: Person): Match {
  const members = directory.inGroup(name);
  if (members.length > 0) return { state: "matched", rows: members };
  const rows = rowsWithId(directory, id, "identifier");
  const words = wordsOf(name);
  const anonymous = words.length === 0 || words.join() === "participant";
  // A word with a letter lost to a spreadsheet's encoding says nothing either way.
  const differs = (word: string) => !words.includes(word) && !word.includes("\uFFFD");
  const stranger = rows.find((row) => !anonymous && wordsOf(row.name).some(differs));
  if (stranger) return ambiguous(`this number is that of ${describeRow(stranger)}, whose name differs.`);
  return oneOf(rows, "no row has this participant number.");
}

/** For ids of unknown kind: student numbers, usernames, addresses or names. */
function anyColumnFinder(directory: Directory, people: Person[]): (person: Person) => Match {
  const fitting = new Map<string, number>();
  for (const { id } of people.filter(({ id }) => isNumber(id))) {
    for (const heading of new Set(directory.withId(id).map((match) => match.heading))) {
      fitting.set(heading, (fitting.get(heading) ?? 0) + 1);
    }
  }
  const most = Math.max(0, ...fitting.values());
  const idsAreShared = people.some(({ id }) => directory.withId(id).length > 0);

  return ({ id, name }) => {
    const matches = directory.withId(id);
    const rows = [...new Set(matches.map(({ student }) => student))];
    const [row] = rows;
    if (!row) {
      if (name && !idsAreShared) return findByName(directory, name);
      return oneOf(name ? [] : directory.named(id), "no row has this id.");
    }
    if (rows.length === 1 && isNumber(id)) {
      if (name && row.name && !wordsOf(name).some((word) => wordsOf(row.name).includes(word))) {
        return ambiguous(`this number is that of ${describeRow(row)}, whose name differs.`);
      }
      // A class is numbered in one way. A number that fits only another column may fit by chance.
      if (!matches.some(({ heading }) => fitting.get(heading) === most)) {
        return ambiguous(
          `this number fits ${describeRow(row)}, but not in the column that fits the rest of the class.`,
        );
      }
    }
    return oneOf(rows, "no row has this id.");
  };
}

function findByName(directory: Directory, name: string): Match {
  const advice = /[^ -~]/.test(name) ? " If a spreadsheet saved the gradebook, save it as CSV UTF-8." : "";
  return oneOf(directory.named(name), `no row has this name.${advice}`);
}

function rowsWithId(directory: Directory, id: string, heading: string | undefined): Enrolled[] {
  return directory.withId(id, heading).map(({ student }) => student);
}

function oneOf(rows: Enrolled[], ifNone: string): Match {
  if (rows.length > 1) return ambiguous(`${rows.length} rows fit: ${firstFew(rows.slice(0, 8).map(describeRow))}.`);
  return rows.length === 1 ? { state: "matched", rows } : unmatched(ifNone);
}

function isNumber(id: string): boolean {
  return /^\d+$/.test(id);
}

function unmatched(why: string): Match {
  return { state: "unmatched", why };
}

function ambiguous(why: string): Match {
  return { state: "ambiguous", why };
}

/** Canvas squashes the names in its downloads, and the gradebook has them as they are written. */
export function withRosterNames<P extends Person>(gradebook: Gradebook, people: P[], format: ClassFormat): P[] {
  if (format !== "canvas") return people;
  return [...matchPeople(gradebook, people, format)].map(([person, match]) => {
    const name = match.state === "matched" && match.rows[0]?.name;
    return name ? { ...person, name } : person;
  });
}
