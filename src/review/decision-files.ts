import { existsSync, realpathSync } from "node:fs";
import { AdjustmentsEditor } from "../course/adjust/editor.ts";
import { type AdjustmentsFile, checkAdjustmentsFile } from "../course/adjust/index.ts";
import { decisionKey, type Edit, type ReusableComment, subjectOf, type WrittenChange } from "../model/decision.ts";
import { UsageError } from "../model/errors.ts";
import { replaceFile } from "../support/files.ts";
import { parseYaml, readYamlText } from "../support/yaml.ts";

/** An adjustments file as it was last read or saved. */
export class DecisionFile {
  readonly path: string;
  /** Absent while there is no such file. */
  readonly text: string | undefined;
  readonly content: AdjustmentsFile;
  /** Parsing a long file for editing is slow, so each version hands its editor on to the next. */
  #editor: AdjustmentsEditor | undefined;

  constructor(path: string, text: string | undefined, editor?: AdjustmentsEditor) {
    this.path = path;
    this.text = text;
    this.content = checkAdjustmentsFile(parseYaml(path, text ?? ""));
    this.#editor = editor;
  }

  /** Gives `known` itself if the file still holds the same text. */
  static async read(path: string, known?: DecisionFile): Promise<DecisionFile> {
    const text = existsSync(path) ? await readYamlText(path) : undefined;
    return known && known.text === text ? known : new DecisionFile(path, text);
  }

  prepare(): AdjustmentsEditor {
    this.#editor ??= new AdjustmentsEditor(this.text);
    return this.#editor;
  }

  /** The editor is no longer this version's once it is taken, since the edit may be refused half way. */
  takeEditor(): AdjustmentsEditor {
    const editor = this.prepare();
    this.#editor = undefined;
    return editor;
  }
}

/** The files as they are after the edits, not yet saved, and the edits that lead back. New changes go in the last file. */
export function edited(files: DecisionFile[], edits: Edit[]): { files: DecisionFile[]; undo: Edit[] } {
  const drafts = files.map((file) => new Draft(file));
  const own = drafts.at(-1) as Draft;
  const undo = edits.flatMap((edit): Edit[] => {
    if (edit.kind === "define") {
      const holders = drafts.filter(({ comments }) => comments.has(edit.key));
      const before = holders[0]?.comments.get(edit.key);
      for (const draft of holders.length > 0 ? holders : [own]) draft.define(edit.key, edit.comment);
      return [{ kind: "define", key: edit.key, comment: before }];
    }
    const { kind, student, change } = edit;
    const subject = subjectOf(change);
    const removed = drafts.flatMap((draft) => {
      if (kind === "remove") return draft.remove(student, (other) => decisionKey(other) === decisionKey(change));
      return subject ? draft.remove(student, (other) => subjectOf(other) === subject) : [];
    });
    // A change that stood in several files counted once, and comes back once.
    const restore = [...new Map(removed.map((it) => [decisionKey(it), it])).values()].map(
      (it): Edit => ({ kind: "add", student, change: it }),
    );
    if (kind === "remove") return restore;
    own.add(student, change);
    return [...restore, { kind: "remove", student, change }];
  });
  return { files: drafts.map((draft) => draft.finish()), undo: undo.reverse() };
}

/** Writes the files that have changed, unless someone else has written to one of them since it was read. */
export async function save(before: DecisionFile[], after: DecisionFile[]): Promise<void> {
  const changed = before.flatMap((old, i) => (after[i] === old ? [] : [{ old, text: after[i]?.text ?? "" }]));
  for (const { old } of changed) {
    const isAsRead = (await DecisionFile.read(old.path, old)) === old;
    if (!isAsRead) throw new UsageError(`${old.path} was changed by someone else just now. Decide again.`);
  }
  for (const { old, text } of changed) {
    // Replacing a link would leave the file that it leads to without the decision.
    await replaceFile(old.text === undefined ? old.path : realpathSync(old.path), text);
  }
}

/** One file while edits are made to it. */
class Draft {
  readonly comments: Map<string, ReusableComment>;
  readonly #file: DecisionFile;
  readonly #changes = new Map<string, WrittenChange[]>();
  #taken: AdjustmentsEditor | undefined;

  constructor(file: DecisionFile) {
    this.#file = file;
    this.comments = new Map(file.content.comments);
  }

  add(student: string, change: WrittenChange): void {
    this.#changesOf(student).push(change);
    this.#editor().add(student, change);
  }

  /** Removes the last change that fits, and gives it in a list. */
  remove(student: string, fits: (change: WrittenChange) => boolean): WrittenChange[] {
    const index = this.#changesOf(student).findLastIndex(fits);
    if (index < 0) return [];
    this.#editor().removeAt(student, index);
    return this.#changesOf(student).splice(index, 1);
  }

  define(key: string, comment: ReusableComment | undefined): void {
    if (comment) {
      this.comments.set(key, comment);
      this.#editor().define(key, comment);
    } else if (this.comments.delete(key)) this.#editor().forget(key);
  }

  finish(): DecisionFile {
    return this.#taken ? new DecisionFile(this.#file.path, this.#taken.toString(), this.#taken) : this.#file;
  }

  #editor(): AdjustmentsEditor {
    this.#taken ??= this.#file.takeEditor();
    return this.#taken;
  }

  #changesOf(student: string): WrittenChange[] {
    const changes =
      this.#changes.get(student) ?? this.#file.content.students.get(student)?.map(({ written }) => written) ?? [];
    this.#changes.set(student, changes);
    return changes;
  }
}
