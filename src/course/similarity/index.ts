import { languageOf } from "../../languages/registry.ts";
import type { Result, SourceText } from "../../model/result.ts";
import type { OtherWork, Passage, Similarity } from "../../model/similarity.ts";
import { ParsedFile } from "../../syntax/parsed-file.ts";
import { groupsOf, untouchedOf } from "./copies.ts";
import { type Features, featuresOf } from "./features.ts";
import { Likeness } from "./likeness.ts";
import { passagesOf } from "./passages.ts";
import { WrongAnswers } from "./wrong-answers.ts";

/** Each student is compared in full with this many others, or with more in a class so small that it costs little. */
const MIN_CANDIDATES = 5;
const CHEAP_COMPARISONS = 10_000;

/** Passages are found for one lead in each list for every student, the strongest, and for at least this many. */
const MIN_WITH_PASSAGES = 200;

/** A longer file is data or was generated, and would take seconds to parse. */
const MAX_FILE_LENGTH = 200_000;

interface Lead {
  a: number;
  b: number;
  score: number;
}

/** Finds the students whose programs are most alike, and those whose programs are like known work. */
export async function findSimilarity(
  results: readonly Result[],
  options: Partial<OtherWork> = {},
): Promise<Similarity> {
  const students = results.filter(({ sources }) => sources.length > 0);
  const works = [...students.map(({ id, sources }) => ({ name: id, sources })), ...(options.known ?? [])];
  const programs = await readPrograms(works, options.given ?? []);
  const names = works.map(({ name }) => name);
  const likeness = new Likeness(programs);
  const wrongAnswers = new WrongAnswers(students);

  const limit = Math.max(MIN_CANDIDATES, Math.floor(CHEAP_COMPARISONS / students.length));
  const pairs = new Map<number, Lead>();
  const matches: Lead[] = [];
  const untouched = untouchedOf(programs.slice(0, students.length));
  for (const student of students.keys()) {
    if (untouched[student]) continue;
    const candidates = likeness.candidatesFor(student).filter((other) => !untouched[other]);
    const classmates = candidates.filter((other) => other < students.length).slice(0, limit);
    for (const other of [...classmates, ...wrongAnswers.candidatesFor(student)]) {
      const [a, b] = [Math.min(student, other), Math.max(student, other)];
      const key = a * students.length + b;
      if (pairs.has(key) || untouched[other]) continue;
      pairs.set(key, { a, b, score: wrongAnswers.raise(likeness.score(a, b), wrongAnswers.sharedBy(a, b)) });
    }
    for (const b of candidates.filter((other) => other >= students.length).slice(0, MIN_CANDIDATES)) {
      matches.push({ a: student, b, score: likeness.score(student, b) });
    }
  }

  const described = (
    { a, b, score }: Lead,
    rank: number,
  ): { a: string; b: string; score: number; passages: Passage[] } => ({
    a: names[a] ?? "",
    b: names[b] ?? "",
    score,
    passages:
      rank < Math.max(MIN_WITH_PASSAGES, students.length)
        ? passagesOf(programs[a]?.files ?? [], programs[b]?.files ?? [])
        : [],
  });
  const groups = groupsOf([...pairs.values()], programs).map((group) => group.map((student) => names[student] ?? ""));
  return {
    formatVersion: 1,
    ...(groups.length > 0 && { groups }),
    pairs: ranked([...pairs.values()]).map((lead, rank) => ({
      ...described(lead, rank),
      mistakes: wrongAnswers.sharedBy(lead.a, lead.b),
    })),
    known: ranked(matches).map(described),
  };
}

async function readPrograms(
  works: { name: string; sources: readonly SourceText[] }[],
  given: readonly SourceText[],
): Promise<Features[]> {
  const givenFiles = await parseAll(given);
  const givenHashes = new Set(
    Object.values(featuresOf(givenFiles, givenFiles).hashes).flatMap((hashes) => [...hashes]),
  );
  const programs: Features[] = [];
  for (const { name, sources } of works) {
    const files = await parseAll(sources).catch((cause: unknown) => {
      throw new Error(`The work of ${name} cannot be parsed.`, { cause });
    });
    programs.push(featuresOf(files, [...files, ...givenFiles], givenHashes));
  }
  return programs;
}

async function parseAll(sources: readonly SourceText[]): Promise<ParsedFile[]> {
  const files: ParsedFile[] = [];
  for (const source of sources.filter(({ text }) => text.length <= MAX_FILE_LENGTH)) {
    const grammar = await languageOf(source.path)?.grammar?.();
    if (grammar) files.push(new ParsedFile(source, grammar));
  }
  return files;
}

function ranked(leads: Lead[]): Lead[] {
  return leads
    .map((lead) => ({ ...lead, score: Math.round(lead.score * 10_000) / 10_000 }))
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score || one.a - other.a || one.b - other.b);
}
