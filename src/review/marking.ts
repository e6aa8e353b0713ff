import pLimit from "p-limit";
import { type Adjustments, combine, isStale } from "../course/adjust/index.ts";
import { finalMarks } from "../course/final-marks.ts";
import { absentStudents } from "../course/gradebook/index.ts";
import type { Edit } from "../model/decision.ts";
import { UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import { NO_LEADS } from "../report/page/class-data.ts";
import { DecisionFile, edited, save } from "./decision-files.ts";
import { decisionPaths, type GradedFolder, openGradedFolder, ownFileOf, stampOf } from "./graded-folder.ts";
import type { DecisionReply, StudentState, Update } from "./protocol.ts";
import { Publisher } from "./publisher.ts";

/** The class as some files of decisions leave it. */
interface Outcome {
  files: DecisionFile[];
  adjustments: Adjustments;
  results: Result[];
}

interface Versioned {
  state: StudentState;
  /** Differs whenever the state does. */
  signature: string;
  version: number;
}

/**
 * Takes one marker's decisions about a graded folder. The files on disk are the only record: they are read again before
 * each answer, so a regrade, an edit by hand and another server all show up, and a killed server loses nothing.
 */
export class Marking {
  readonly #folder: string;
  readonly #ownFile: string;
  readonly #publisher: Publisher;
  readonly #inTurn = pLimit(1);
  #graded: GradedFolder;
  #stamp: string;
  #outcome: Outcome | undefined;
  #students = new Map<string, Versioned>();
  #absent: Update["absent"] = [];
  #version = 0;
  #versionOfRun = 1;

  private constructor(folder: string, stamp: string, graded: GradedFolder, ownFile: string) {
    this.#folder = folder;
    this.#stamp = stamp;
    this.#graded = graded;
    this.#ownFile = ownFile;
    this.#publisher = new Publisher({ folder, ownFile });
  }

  /** `adjust` is the file for this marker's decisions. Throws a UsageError if the folder or a file cannot be used. */
  static async open(folder: string, adjust?: string): Promise<Marking> {
    const [stamp, graded] = [stampOf(folder), await openGradedFolder(folder)];
    const marking = new Marking(folder, stamp, graded, ownFileOf(folder, graded.run, adjust));
    (await marking.#refresh()).files.at(-1)?.prepare();
    return marking;
  }

  get ownFile(): string {
    return this.#ownFile;
  }

  /** A file that someone is editing by hand may be wrong for a while. The last good state stands until it is mended. */
  update(since: number): Promise<Update> {
    return this.#inTurn(async () => {
      try {
        await this.#refresh();
        return this.#updateSince(since);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        return { ...this.#updateSince(since), problems: [error.message] };
      }
    });
  }

  /** Saves the edits, or throws a UsageError and saves none of them. */
  decide(edits: Edit[], since: number): Promise<DecisionReply> {
    return this.#inTurn(async () => {
      const before = await this.#refresh();
      const { outcome, undo } = this.#tried(before.files, edits);
      await save(before.files, outcome.files);
      this.#adopt(outcome);
      return { update: this.#updateSince(since), undo };
    });
  }

  /** Waits until the reports hold every decision. */
  close(): Promise<void> {
    return this.#inTurn(() => this.#publisher.close());
  }

  async #refresh(): Promise<Outcome> {
    const stamp = stampOf(this.#folder);
    const isRegraded = stamp !== this.#stamp;
    if (isRegraded) this.#graded = await openGradedFolder(this.#folder);
    const known = this.#outcome?.files ?? [];
    const paths = decisionPaths(this.#folder, this.#graded.run, this.#ownFile);
    const files = await Promise.all(
      paths.map((path) =>
        DecisionFile.read(
          path,
          known.find((it) => it.path === path),
        ),
      ),
    );
    const isAsBefore = files.length === known.length && files.every((file, i) => file === known[i]);
    if (this.#outcome && isAsBefore && !isRegraded) return this.#outcome;
    const outcome = this.#outcomeOf(files);
    if (isRegraded) {
      this.#students.clear();
      this.#versionOfRun = this.#version + 1;
      this.#stamp = stamp;
    }
    this.#adopt(outcome);
    return outcome;
  }

  /** A mistake in the edits is on a line that is never written, so its message names none. */
  #tried(before: DecisionFile[], edits: Edit[]): { outcome: Outcome; undo: Edit[] } {
    try {
      const { files, undo } = edited(before, edits);
      return { outcome: this.#outcomeOf(files), undo };
    } catch (cause) {
      if (!(cause instanceof UsageError)) throw cause;
      throw new UsageError(cause.message.replaceAll(`${this.#ownFile}:`, "").replace(/^\d+: /gm, ""), { cause });
    }
  }

  #outcomeOf(files: DecisionFile[]): Outcome {
    const adjustments = combine(files.map(({ content }) => content));
    return { files, adjustments, results: finalMarks(this.#graded.run, adjustments, this.#graded.gradebook).results };
  }

  #adopt(outcome: Outcome): void {
    const { run, gradebook } = this.#graded;
    const version = ++this.#version;
    const records = new Map(run.students.map((record) => [record.result.id, record]));
    const entries = outcome.results.map((result): [string, Versioned] => {
      const decisions = (outcome.adjustments.students.get(result.id) ?? []).map((decision) => {
        return { change: decision.written, isStale: isStale(decision, result) };
      });
      const signature = signatureOf(result, decisions);
      const known = this.#students.get(result.id);
      if (known?.signature === signature) return [result.id, known];
      const alternatives = records.get(result.id)?.alternatives ?? [];
      return [result.id, { state: { result, decisions, alternatives }, signature, version }];
    });
    const isSameClass = entries.length === this.#students.size && entries.every(([id]) => this.#students.has(id));
    if (!isSameClass) this.#absent = gradebook ? absentStudents(gradebook, outcome.results, run.format) : [];
    this.#students = new Map(entries);
    this.#outcome = outcome;
    this.#publisher.request();
  }

  #updateSince(since: number): Update {
    return {
      version: this.#version,
      ids: [...this.#students.keys()],
      students: [...this.#students.values()].filter(({ version }) => version > since).map(({ state }) => state),
      leads: this.#versionOfRun > since ? (this.#graded.run.leads ?? NO_LEADS) : undefined,
      comments: [...(this.#outcome?.adjustments.comments ?? [])],
      absent: this.#absent,
      file: this.#ownFile,
      isWriting: this.#publisher.isBehind,
      problems: this.#publisher.problems,
    };
  }
}

/** Between regrades, the code and the grader's checks change only when other files are graded, so their paths stand for them. */
function signatureOf({ sources, checks, ...rest }: Result, decisions: StudentState["decisions"]): string {
  return JSON.stringify([
    rest,
    sources.map(({ path }) => path),
    checks.map(({ status, score, manual, message }) => [status, score, manual && message]),
    decisions,
  ]);
}
