import { existsSync, realpathSync } from "node:fs";
import { AdjustmentsEditor } from "../course/adjust/editor.ts";
import { type AdjustmentsFile, checkAdjustmentsFile } from "../course/adjust/index.ts";
import { type ChangeEdit, type DefinitionEdit, decisionKey, type Edit, type WrittenChange } from "../model/decision.ts";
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

/** The files as they are after the edits, not yet saved, and the edits that lead back. What is new goes in `ownPath`. */
export function edited(files: DecisionFile[], ownPath: string, edits: Edit[]): { files: DecisionFile[]; undo: Edit[] } {
  const editedFiles = files.map((file) => new EditedFile(file));
  const editedAt = (path: string | undefined): EditedFile | undefined =>
    editedFiles.find((edited) => edited.path === path);
  const own = editedAt(ownPath) as EditedFile;
  const undo = edits.flatMap((edit): Edit[] => {
    if (edit.kind === "add") return [(editedAt(edit.position?.file) ?? own).add(edit)];
    if (edit.kind === "define") {
      const holders = editedFiles.filter((edited) => edited.defines(edit));
      return (holders.length > 0 ? holders : [own]).map((edited) => edited.define(edit)).slice(0, 1);
    }
    // A change that stands in several files counts once, so it has to go from all of them.
    const restore = editedFiles.flatMap((edited) => edited.remove(edit) ?? []);
    if (restore.length === 0) throw new UsageError("That decision has been taken back already.");
    return restore;
  });
  return { files: editedFiles.map((edited) => edited.finish()), undo: undo.reverse() };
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

/** One file while edits are made to it. Each edit gives its opposite. */
class EditedFile {
  readonly path: string;
  readonly #file: DecisionFile;
  readonly #definitions: Record<DefinitionEdit["section"], Map<string, DefinitionEdit["value"]>>;
  readonly #changes = new Map<string, WrittenChange[]>();
  #taken: AdjustmentsEditor | undefined;

  constructor(file: DecisionFile) {
    this.path = file.path;
    this.#file = file;
    this.#definitions = { comments: new Map(file.content.comments), rulings: new Map(file.content.rulings) };
  }

  add({ student, change, position }: ChangeEdit): Edit {
    const changes = this.#changesOf(student);
    const index = Math.min(position?.index ?? changes.length, changes.length);
    changes.splice(index, 0, change);
    this.#editor().insertAt(student, index, change);
    return { kind: "remove", student, change, position: { file: this.path, index } };
  }

  /** Of several changes that say the same, the position tells which one goes. */
  remove({ student, change, position }: ChangeEdit): Edit | undefined {
    const keys = this.#changesOf(student).map(decisionKey);
    const isThere = position?.file === this.path && keys[position.index] === decisionKey(change);
    const index = isThere ? position.index : keys.lastIndexOf(decisionKey(change));
    if (index < 0) return undefined;
    this.#changesOf(student).splice(index, 1);
    this.#editor().removeAt(student, index);
    return { kind: "add", student, change, position: { file: this.path, index } };
  }

  defines({ section, key }: DefinitionEdit): boolean {
    return this.#definitions[section].get(key) !== undefined;
  }

  define(edit: DefinitionEdit): Edit {
    const value = this.#definitions[edit.section].get(edit.key);
    this.#definitions[edit.section].set(edit.key, edit.value);
    this.#editor().define(edit);
    return { ...edit, value } as DefinitionEdit;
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
