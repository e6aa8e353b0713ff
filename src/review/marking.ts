import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import { combine } from "../course/adjust/index.ts";
import { nameOf, timeOf } from "../course/adjust/order.ts";
import { finalMarks } from "../course/final-marks.ts";
import { absentStudents } from "../course/gradebook/index.ts";
import { FILES, isBeingChanged, lockFolder } from "../course/output/index.ts";
import { readJsonObject } from "../course/output/read-results.ts";
import { type Edit, replaces } from "../model/decision.ts";
import { UsageError } from "../model/errors.ts";
import { NO_LEADS } from "../report/page/class-data.ts";
import { digest } from "../support/digest.ts";
import { replaceFile } from "../support/files.ts";
import { type ClassState, commentsInOrder, questionStates, signatureOf, studentStates } from "./class-state.ts";
import { DecisionFile, edited, save } from "./decision-files.ts";
import { decisionPaths, type GradedFolder, openGradedFolder, ownFileOf, stampOf } from "./graded-folder.ts";
import { Objections, touchedBy } from "./objections.ts";
import type { DecisionReply, DecisionRequest, QuestionState, Update } from "./protocol.ts";
import { Publisher } from "./publisher.ts";

const BUILT_ON = "It cannot be undone, because something else has been decided about it since.";

/**
 * Takes one marker's decisions about a graded folder. The files on disk are the only record: they are read again before
 * each answer, so a regrade, an edit by hand and another server all show up, and a killed server loses nothing.
 */
export class Marking {
  readonly ownFile: string;
  readonly #folder: string;
  readonly #publisher: Publisher;
  readonly #inTurn = pLimit(1);
  #graded: GradedFolder;
  #stamp: string;
  #questions: QuestionState[];
  #state: ClassState | undefined;
  #absent: Update["absent"] = [];
  #version = 0;
  #versionOfRun = 1;
  /** By id, the version in which the student last changed. */
  readonly #changedIn = new Map<string, number>();
  #hidesNames: boolean;

  private constructor(folder: string, stamp: string, graded: GradedFolder, ownFile: string) {
    this.ownFile = ownFile;
    this.#folder = folder;
    this.#stamp = stamp;
    this.#graded = graded;
    this.#questions = questionStates(graded);
    this.#publisher = new Publisher({ folder, ownFile });
    this.#hidesNames = Object(readJsonObject(join(folder, FILES.reviewSettings))).hidesNames === true;
  }

  /** `adjust` is the file for this marker's decisions. Throws a UsageError if the folder or a file cannot be used. */
  static async open(folder: string, adjust?: string): Promise<Marking> {
    const [stamp, graded] = [stampOf(folder), await openGradedFolder(folder)];
    const marking = new Marking(folder, stamp, graded, ownFileOf(folder, graded.run, adjust));
    (await marking.#refresh()).files.find(({ path }) => path === marking.ownFile)?.prepare();
    return marking;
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

  /** Saves all of the edits, or asks a question, or throws a UsageError. One process at a time decides about a folder. */
  decide(request: DecisionRequest): Promise<DecisionReply> {
    return this.#inTurn(async () => {
      // The marker's file may lie outside the folder, where a server for a copy of the folder writes to it too.
      const places = [
        this.#folder,
        existsSync(this.ownFile) ? dirname(realpathSync(this.ownFile)) : dirname(this.ownFile),
      ];
      const folders = [...new Set(places.filter((path) => existsSync(path)).map((path) => realpathSync(path)))].sort();
      const releases: (() => void)[] = [];
      try {
        for (const folder of folders) releases.push(await lockFolder(folder, "decisions"));
        return await this.#decide(request, await this.#refresh());
      } finally {
        for (const release of releases) release();
      }
    });
  }

  /** The browser cannot remember this, since each start of the server has another address. */
  hideNames(hidesNames: boolean): Promise<void> {
    this.#hidesNames = hidesNames;
    return this.#inTurn(() => replaceFile(join(this.#folder, FILES.reviewSettings), JSON.stringify({ hidesNames })));
  }

  /** Waits until the reports hold every decision. */
  close(): Promise<void> {
    return this.#inTurn(() => this.#publisher.close());
  }

  async #decide(request: DecisionRequest, before: ClassState): Promise<DecisionReply> {
    const { edits, since, seen = since, undoes, isConfirmed } = request;
    const objections = new Objections(request, before);
    if (undoes && undoes !== digestOf(edits, before)) throw new UsageError(BUILT_ON);
    const refusal = !undoes && objections.refusal(this.#absent);
    if (refusal) throw new UsageError(refusal);
    const { after, undo } = this.#tried(before, undoes ? edits : this.#dated(edits, before), Boolean(undoes));
    if (!undoes) {
      const unseated = objections.refusalOfOutcome(after);
      if (unseated) throw new UsageError(unseated);
      const unseen = touchedBy(edits).filter((id) => (this.#changedIn.get(id) ?? 0) > seen);
      const question = (!isConfirmed || unseen.length > 0) && objections.question(after, unseen);
      if (question) return { update: this.#updateSince(since), question };
    }
    await save(before.files, after.files);
    this.#adopt(after);
    return {
      update: this.#updateSince(since),
      confirmation: objections.confirmation(after),
      undo: { edits: undo, state: digestOf(edits, after) },
    };
  }

  /** Gives each new change its place in the order of all files, and the names of the other files' changes that it replaces. */
  #dated(edits: Edit[], { adjustments: { students } }: ClassState): Edit[] {
    const times = touchedBy(edits).flatMap((id) => students.get(id)?.map(timeOf) ?? []);
    const decided = new Date(times.reduce((latest, time) => Math.max(latest, time + 1), Date.now())).toISOString();
    return edits.map((edit) => {
      if (edit.kind !== "add") return edit;
      const others = (students.get(edit.student) ?? []).filter(({ heldIn }) => !heldIn.includes(this.ownFile));
      const names = others.filter(({ written }) => replaces(edit.change, written)).map(nameOf);
      return {
        ...edit,
        position: undefined,
        change: { ...edit.change, decided, replaces: names.join(" ") || undefined },
      };
    });
  }

  /** A mistake in the edits is on a line that is never written, so its message names none. */
  #tried(before: ClassState, edits: Edit[], isUndo: boolean): { after: ClassState; undo: Edit[] } {
    try {
      const { files, undo } = edited(before.files, this.ownFile, edits);
      return { after: this.#stateOf(files), undo };
    } catch (cause) {
      if (!(cause instanceof UsageError)) throw cause;
      const message = before.files.reduce((text, { path }) => text.replaceAll(`${path}:`, ""), cause.message);
      throw new UsageError(isUndo ? BUILT_ON : message.replace(/^\d+: /gm, ""), { cause });
    }
  }

  async #refresh(): Promise<ClassState> {
    await this.#followRegrade();
    const known = new Map(this.#state?.files.map((file) => [file.path, file]));
    const paths = decisionPaths(this.#folder, this.#graded.run, this.ownFile);
    const files = await Promise.all(paths.map((path) => DecisionFile.read(path, known.get(path))));
    const isAsBefore = files.length === known.size && files.every((file) => file === known.get(file.path));
    if (this.#state && isAsBefore && this.#versionOfRun <= this.#version) return this.#state;
    const state = this.#stateOf(files);
    this.#adopt(state);
    return state;
  }

  /** A folder that is caught in the middle of a change is read again at the next request. */
  async #followRegrade(): Promise<void> {
    const stamp = stampOf(this.#folder);
    if (stamp === this.#stamp || isBeingChanged(this.#folder)) return;
    const isSteady = (): boolean => stampOf(this.#folder) === stamp && !isBeingChanged(this.#folder);
    const graded = await openGradedFolder(this.#folder).catch((error: unknown) => {
      if (isSteady()) throw error;
    });
    if (!graded || !isSteady()) return;
    this.#graded = graded;
    this.#stamp = stamp;
    this.#questions = questionStates(graded);
    this.#versionOfRun = this.#version + 1;
  }

  #stateOf(files: DecisionFile[]): ClassState {
    const adjustments = combine(files.map(({ content }) => content));
    const { results } = finalMarks(this.#graded.run, adjustments, this.#graded.gradebook);
    return { files, adjustments, students: studentStates(results, adjustments, this.#graded) };
  }

  #adopt(state: ClassState): void {
    const { run, gradebook } = this.#graded;
    this.#version++;
    for (const [id, student] of state.students) {
      const known = this.#state?.students.get(id);
      if (!known || signatureOf(known) !== signatureOf(student)) this.#changedIn.set(id, this.#version);
    }
    const results = [...state.students.values()].map(({ result }) => result);
    this.#absent = gradebook ? absentStudents(gradebook, results, run.format) : [];
    this.#state = state;
    this.#publisher.request();
  }

  #updateSince(since: number): Update {
    const { students, adjustments } = this.#state as ClassState;
    const isRegraded = this.#versionOfRun > since;
    return {
      version: this.#version,
      ids: [...students.keys()],
      students: [...students]
        .filter(([id]) => isRegraded || (this.#changedIn.get(id) ?? 0) > since)
        .map(([, it]) => it),
      leads: isRegraded ? (this.#graded.run.leads ?? NO_LEADS) : undefined,
      comments: commentsInOrder(adjustments),
      questions: this.#questions.map((question) => ({ ...question, rule: adjustments.rulings.get(question.id)?.rule })),
      absent: this.#absent,
      file: this.ownFile,
      hidesNames: this.#hidesNames,
      isWriting: this.#publisher.isBehind,
      problems: this.#publisher.problems,
    };
  }
}

/** Of all that some edits touch, as it stands. A decision and its undo touch the same things. */
function digestOf(edits: Edit[], { adjustments }: ClassState): string {
  const things = new Map<string, unknown>();
  for (const edit of edits) {
    if (edit.kind === "define") things.set(`${edit.section} ${edit.key}`, adjustments[edit.section].get(edit.key));
    else things.set(`students ${edit.student}`, (adjustments.students.get(edit.student) ?? []).map(nameOf));
  }
  return digest([...things].sort(([a], [b]) => (a < b ? -1 : 1)));
}
