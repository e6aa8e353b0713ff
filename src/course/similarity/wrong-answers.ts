import type { Result } from "../../model/result.ts";
import type { SharedMistake } from "../../model/similarity.ts";
import { rarity } from "./feature-index.ts";

/** A wrong answer is rare if at most this share of the class gives it, or two students do, or three who are no majority. */
const RARE_SHARE = 0.05;
const ALWAYS_RARE = 3;
/** More students than this who fail alike have misread the same sentence. */
const NEVER_RARE = 10;

/** How much of the way to 1 the same wrong answers can take a score. */
const SHARE = 0.3;

interface WrongAnswer {
  check: string;
  mistake: string;
  students: Set<number>;
}

/** The rare wrong answers of a class, by the numbers of its students. */
export class WrongAnswers {
  readonly #byStudent: WrongAnswer[][];

  constructor(results: readonly Result[]) {
    const answers = new Map<string, WrongAnswer>();
    const all = results.map(({ checks }, student) =>
      checks
        .filter(({ status, causes }) => status === "failed" && !causes?.length)
        .flatMap(({ id, message, mistake = message }) =>
          // The message also says on which input and how often, so it may be rare where the mistake is not.
          [mistake, message].map((said) => {
            const key = JSON.stringify([id, said]);
            const answer = answers.get(key) ?? { check: id, mistake: said, students: new Set() };
            answers.set(key, answer);
            answer.students.add(student);
            return answer;
          }),
        ),
    );
    const most = Math.min(
      NEVER_RARE,
      Math.max(ALWAYS_RARE, results.length * RARE_SHARE),
      Math.max(2, results.length / 2),
    );
    this.#byStudent = all.map((own) => own.filter(({ mistake, students }) => mistake !== "" && students.size <= most));
  }

  /** The students who share a rare wrong answer with this one. */
  candidatesFor(a: number): number[] {
    return (this.#byStudent[a] ?? []).flatMap(({ students }) => [...students]).filter((b) => b !== a);
  }

  /** At most one for each check. */
  sharedBy(a: number, b: number): SharedMistake[] {
    const shared = new Map<string, SharedMistake>();
    for (const { check, mistake, students } of this.#byStudent[a] ?? []) {
      if (students.has(b) && !shared.has(check)) shared.set(check, { check, mistake, students: students.size });
    }
    return [...shared.values()];
  }

  /** The score of two programs, raised by their shared mistakes. Each adds less than the one before. */
  raise(score: number, mistakes: SharedMistake[]): number {
    const weight = mistakes.reduce((sum, { students }) => sum + rarity(students, this.#byStudent.length), 0);
    return score + ((1 - score) * SHARE * weight) / (weight + 1);
  }
}
