import { pointsOf } from "../course/adjust/schema.ts";
import { type ChangeEdit, decisionKey, type Edit, NO_HAND_IN } from "../model/decision.ts";
import { doubtsOf } from "../model/doubt.ts";
import type { Result } from "../model/result.ts";
import { describeChange } from "../report/decision-words.ts";
import type { Absent } from "../report/page/class-data.ts";
import { isUngraded, waitingPoints } from "../report/waiting.ts";
import { markOf } from "../report/wording.ts";
import { firstFew } from "../support/file-names.ts";
import { aliasOf, withoutNames } from "./anonymous.ts";
import { type ClassState, signatureOf } from "./class-state.ts";
import type { DecisionRequest, StudentState } from "./protocol.ts";

const MAX_NAMED = 3;

/** All that the server says of one decision, in the words of the page: a refusal, a question or a confirmation. */
export class Objections {
  readonly #request: DecisionRequest;
  readonly #before: ClassState;
  readonly #additions: ChangeEdit[];

  constructor(request: DecisionRequest, before: ClassState) {
    this.#request = request;
    this.#before = before;
    this.#additions = request.edits.filter((edit): edit is ChangeEdit => edit.kind === "add");
  }

  /** Why the decision cannot be made at all. */
  refusal(absent: Absent[]): string | undefined {
    return this.#request.edits
      .map((edit) => (edit.kind === "add" ? this.#refusalOf(edit, absent) : this.#tooDear(edit)))
      .find(Boolean);
  }

  /** An id that was mistyped may fit a row of the gradebook that is another student's, and unseat that student's mark. */
  refusalOfOutcome(after: ClassState): string | undefined {
    const unseated = [...this.#before.students.values()].find(({ result: { id, gradebook } }) => {
      return gradebook?.state !== "unmatched" && after.students.get(id)?.result.gradebook?.state === "unmatched";
    });
    return unseated && `That is the row of ${this.#nameOf(unseated.result)}, who is in the class already.`;
  }

  /** What the marker has to be asked first. `changedUnseen` are the ids of those who have changed since they began. */
  question(after: ClassState, changedUnseen: string[]): string | undefined {
    if (this.#additions.length === 0) return undefined;
    const unseen = changedUnseen.flatMap((id) => this.#before.students.get(id)?.result ?? []);
    const dropped = this.#request.isWarned && unseen.length === 0 ? [] : this.#dropped(after);
    const reasons = [
      unseen.length > 0 && `Another tab or a regrade has changed this since you began. ${this.#marks(unseen, "has")}`,
      dropped.length > 0 && `This replaces: ${firstFew(dropped, MAX_NAMED)}.`,
      ...this.#additions.map((edit) => this.#doubtAboutPartner(edit)),
      this.#changesNothing(after) && "This would change nothing.",
    ].filter(Boolean);
    return reasons.length > 0 ? [...reasons, this.#marks(this.#concerned(after), "would have")].join(" ") : undefined;
  }

  confirmation(after: ClassState): string {
    const { label, undoes } = this.#request;
    const concerned = this.#concerned(after);
    const gone = [...this.#before.students.values()].filter(({ result }) => !after.students.has(result.id));
    const names = [...gone, ...concerned.flatMap(({ id }) => after.students.get(id) ?? [])].flatMap((it) => it.names);
    return [
      `${undoes ? "Undone" : "Saved"}: ${this.#masked(label, names)}.`,
      this.#marks(concerned, "has"),
      ...gone.map(({ result }) => `${this.#nameOf(result)} has no mark.`),
    ]
      .join(" ")
      .trim();
  }

  #refusalOf({ student, change }: ChangeEdit, absent: Absent[]): string | undefined {
    const { students } = this.#before;
    const alike = [...students.keys()].find((id) => id.toLowerCase() === student.toLowerCase());
    const result = (students.get(student) ?? students.get(alike ?? ""))?.result;
    const isAsSeen = !change.handIn || !result?.fingerprint || change.handIn === result.fingerprint;
    if (result && (result.id !== student || !isAsSeen)) {
      return change.handIn === NO_HAND_IN
        ? `${this.#nameOf(result)} is in the class already. Change the mark on their own page.`
        : `${this.#nameOf(result)} has handed in other work since the page showed it.`;
    }
    if (!result && change.handIn && change.handIn !== NO_HAND_IN) return "This student is no longer in the download.";
    if (!result && !change.name && !absent.some(({ id }) => id === student))
      return "Nobody has this id. Give a name too.";
    const { maxScore = 0, checks = [] } = result ?? students.values().next().value?.result ?? {};
    const limits = [
      { typed: change.set, most: maxScore, what: "The mark" },
      ...Object.entries(change.award ?? {}).map(([item, typed]) => {
        return { typed, most: checks.find(({ id }) => id === item)?.maxScore ?? maxScore, what: item };
      }),
    ];
    const over = limits.find(({ typed = "", most }) => !change.aboveMax && pointsIn(typed, most) > most);
    if (over) return `${over.what} can be ${over.most} at most.`;
    return change.sameAs === undefined ? undefined : this.#refusalOfPartner(student, change.sameAs);
  }

  #refusalOfPartner(student: string, partnerId: string): string | undefined {
    const partner = this.#before.students.get(partnerId);
    if (!partner) return "Nobody in the class has that partner's id.";
    if (partnerId === student) return "Choose another student as the partner.";
    if (partnerIdOf(partner))
      return `${this.#nameOf(partner.result)} has a partner's mark. Choose who handed the work in.`;
    const follower = [...this.#before.students.values()].find((other) => partnerIdOf(other) === student);
    return follower && `${this.#nameOf(follower.result)} has this student's mark. Take that back first.`;
  }

  #tooDear(edit: Edit): string | undefined {
    if (edit.kind !== "define" || edit.section !== "comments" || !edit.value) return undefined;
    const { item, take } = edit.value;
    if (take === this.#before.adjustments.comments.get(edit.key)?.take) return undefined;
    const check = this.#before.students
      .values()
      .next()
      .value?.result.checks.find(({ id }) => id === item);
    return check && take > check.maxScore
      ? `A comment can take ${check.maxScore} at most, which is all of ${item}.`
      : undefined;
  }

  #doubtAboutPartner({ student, change }: ChangeEdit): string | undefined {
    const [own, partner] = [student, change.sameAs ?? ""].map((id) => this.#before.students.get(id)?.result);
    if (!partner) return undefined;
    if (isUngraded(partner)) return `${this.#nameOf(partner)} has no work that was graded.`;
    const isLower = own && (partner.score ?? 0) < (own.score ?? 0);
    return isLower ? `The partner's mark is lower than the ${markOf(own)} of ${this.#nameOf(own)}.` : undefined;
  }

  #dropped(after: ClassState): string[] {
    return this.#touched().flatMap((id) => {
      const { decisions = [], names = [] } = this.#before.students.get(id) ?? {};
      const replaced = after.students.get(id)?.decisions.filter(({ standing }) => standing === "replaced") ?? [];
      const keys = new Set(replaced.map(({ change }) => decisionKey(change)));
      return decisions
        .filter(({ standing, change }) => standing === "applied" && keys.has(decisionKey(change)))
        .map(({ change }) => `"${this.#masked(describeChange(change), names)}"`);
    });
  }

  #changesNothing(after: ClassState): boolean {
    const effectOn = (state: StudentState | undefined): string => {
      if (!state) return "";
      const { score, comments, sources, gradebook, settled } = state.result;
      const kinds = doubtsOf(state.result).map(({ kind }) => kind);
      const open = kinds.filter((kind) => kind !== "unused-decision");
      return JSON.stringify([
        score,
        comments,
        sources.map(({ path }) => path),
        gradebook,
        settled,
        open,
        waitingPoints(state.result),
      ]);
    };
    return this.#touched().every((id) => effectOn(this.#before.students.get(id)) === effectOn(after.students.get(id)));
  }

  #touched(): string[] {
    return touchedBy(this.#request.edits);
  }

  /** Those whom the decision names, and then the others whom it changes, such as partners. */
  #concerned(after: ClassState): Result[] {
    const others = [...after.students].filter(([id, state]) => {
      const earlier = this.#before.students.get(id);
      return !earlier || signatureOf(earlier) !== signatureOf(state);
    });
    const ids = new Set([...this.#touched(), ...others.map(([id]) => id)]);
    return [...ids].flatMap((id) => after.students.get(id)?.result ?? []);
  }

  #marks(results: Result[], verb: string): string {
    const marks = results.map((result) => `${this.#nameOf(result)} ${verb} ${markOf(result)}`);
    return marks.length > 0 ? `${firstFew(marks, MAX_NAMED)}.` : "";
  }

  #nameOf({ id, name }: Result): string {
    return this.#request.hidesNames ? `Student ${aliasOf(id)}` : name || id;
  }

  #masked(text: string, names: string[]): string {
    return this.#request.hidesNames ? withoutNames(text, names) : text;
  }
}

export function touchedBy(edits: Edit[]): string[] {
  return [...new Set(edits.flatMap((edit) => (edit.kind === "define" ? [] : edit.student)))];
}

function partnerIdOf({ decisions }: StudentState): string | undefined {
  return decisions.find(({ change, standing }) => change.sameAs && standing === "applied")?.change.sameAs;
}

function pointsIn(typed: string, maxScore: number): number {
  return pointsOf({ value: Number.parseFloat(typed.replace(",", ".")), percent: typed.includes("%") }, maxScore);
}
