import { type Context, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Edit, WrittenChange } from "../../model/decision.ts";
import { messageOf } from "../../model/errors.ts";
import type { Result } from "../../model/result.ts";
import { type Leads, NO_LEADS } from "../../report/page/class-data.ts";
import { currentRoute, type Route, replace } from "../../report/page/route.ts";
import type { DecisionReply, DecisionRequest, ListedDecision, StudentState, Undo, Update } from "../protocol.ts";
import { InputGuard } from "./input-guard.ts";

const POLL_MS = 1000;
const MAX_UNDO = 200;
const REFUSED = 422;
const DROPPED = "The keys right after it were ignored, since the page had changed.";
/** Named by the token, since another class may be served on the same port later. */
const UNDO_STORE = `undo${location.search}`;
const UNREACHABLE = "The server does not answer. Run rollgrade review again, and open its new address.";

/** A decision that this tab made, and where. */
interface MadeDecision {
  label: string;
  undo: Undo;
  route: Route;
}

/** The server would not do it, and asking again will not help. */
class Refusal extends Error {}

/** The page's copy of the class. Requests go one at a time, so decisions are saved in the order made. */
export class Connection {
  last: Update | undefined;
  students: Map<string, StudentState> = new Map();
  results: Result[] = [];
  leads: Leads = NO_LEADS;
  /** What came of the last decision. */
  notice: { text: string; isFailure?: boolean } | undefined;
  /** What the server wants answered before it saves a decision. */
  question: { text: string; answer(isYes: boolean): void } | undefined;
  /** How many decisions this tab has saved since it was loaded. */
  saved = 0;
  isLost = false;
  #hidesNames: boolean | undefined;
  /** It is kept through a reload. Each tab undoes only its own. */
  readonly #made: MadeDecision[] = JSON.parse(sessionStorage.getItem(UNDO_STORE) ?? "[]");
  readonly #onChange: () => void;
  readonly guard: InputGuard = new InputGuard(() =>
    this.#tell({ text: `${this.notice?.text ?? ""} ${DROPPED}`.trim(), isFailure: this.notice?.isFailure }),
  );
  #turn: Promise<unknown> = Promise.resolve();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Keeps asking, since another tab, an edit by hand or a regrade may change the class. */
  async follow(): Promise<void> {
    await this.#inTurn(async () => {
      const before = this.#standing();
      const update = await this.#ask<Update>(`class${location.search}&since=${this.version}`).catch(() => undefined);
      this.isLost = !update;
      if (update) this.#take(update);
      if (this.#standing() !== before) this.#onChange();
    });
    setTimeout(() => void this.follow(), POLL_MS);
  }

  get problems(): string[] {
    return this.isLost ? [UNREACHABLE] : (this.last?.problems ?? []);
  }

  get version(): number {
    return this.last?.version ?? 0;
  }

  get hidesNames(): boolean {
    return this.#hidesNames ?? false;
  }

  hideNames(isHidden: boolean): void {
    this.#hidesNames = isHidden;
    this.#tell(undefined);
    this.#inTurn(() => this.#ask(`names${location.search}&hidden=${isHidden}`, { method: "POST" })).catch(
      (error: unknown) => this.#tell({ text: messageOf(error), isFailure: true }),
    );
  }

  /** An error is about one attempt, so it goes when the marker turns to something else. */
  dismissFailure(): void {
    if (this.notice?.isFailure) this.#tell(undefined);
  }

  /** `onSaved` runs before any key that was typed meanwhile. */
  async decide(decision: Omit<DecisionRequest, "since">, onSaved?: () => void): Promise<void> {
    const [route, seen] = [currentRoute(), decision.seen ?? this.version];
    const question = await this.#saving("Not saved.", async () => {
      const reply = await this.#send({ ...decision, seen });
      if ("question" in reply) return reply.question;
      this.#made.push({ label: decision.label, undo: reply.undo, route });
      this.saved++;
      this.notice = { text: reply.confirmation };
      onSaved?.();
      return undefined;
    });
    if (!question) return;
    const asked = { ...decision, seen: this.version, isConfirmed: true };
    this.guard.dropRestOfBurst();
    this.question = {
      text: question,
      answer: (isYes) => {
        this.question = undefined;
        this.#tell(isYes ? undefined : { text: "Nothing was saved." });
        if (isYes) void this.decide(asked, onSaved);
      },
    };
    this.#tell(undefined);
  }

  /** An undo that is refused is forgotten, so that the next one reaches the decision before it. */
  undo(): Promise<void> {
    return this.#saving("Not undone.", async () => {
      const made = this.#made.pop();
      if (!made) return this.#tell({ text: "There is nothing to undo." });
      const { label, undo } = made;
      const reply = await this.#send({ label, edits: undo.edits, undoes: undo.state }).catch((error: unknown) => {
        if (!(error instanceof Refusal)) this.#made.push(made);
        throw error;
      });
      if ("confirmation" in reply) this.notice = { text: reply.confirmation };
      replace(made.route);
    });
  }

  #saving<T>(failed: string, work: () => Promise<T>): Promise<T | undefined> {
    const attempt = async (): Promise<T | undefined> => {
      try {
        return await work();
      } catch (error) {
        this.notice = { text: `${failed} ${messageOf(error)}`, isFailure: true };
        this.guard.dropRestOfBurst();
        return undefined;
      } finally {
        this.#onChange();
        sessionStorage.setItem(UNDO_STORE, JSON.stringify(this.#made.slice(-MAX_UNDO)));
      }
    };
    return this.guard.holdDuring(this.#inTurn(attempt));
  }

  #tell(notice: Connection["notice"]): void {
    this.notice = notice;
    this.#onChange();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#turn.then(work);
    this.#turn = turn.catch(() => {});
    return turn;
  }

  async #send(decision: Omit<DecisionRequest, "since">): Promise<DecisionReply> {
    const body = JSON.stringify({ ...decision, since: this.version, hidesNames: this.hidesNames });
    const reply = await this.#ask<DecisionReply>(`decisions${location.search}`, { method: "POST", body });
    this.#take(reply.update);
    return reply;
  }

  async #ask<T>(address: string, options?: RequestInit): Promise<T> {
    const response = await fetch(address, options).catch((cause: unknown) => {
      throw new Error(UNREACHABLE, { cause });
    });
    if (!response.ok) throw new (response.status === REFUSED ? Refusal : Error)(await response.text());
    return response.json();
  }

  #take(update: Update): void {
    if (update.version !== this.version) {
      for (const student of update.students) this.students.set(student.result.id, student);
      this.results = update.ids.flatMap((id) => this.students.get(id)?.result ?? []);
    }
    this.leads = update.leads ?? this.leads;
    this.#hidesNames ??= update.hidesNames;
    this.last = update;
  }

  #standing(): string {
    return JSON.stringify([this.version, this.last?.isWriting, this.problems]);
  }
}

/** The page is drawn from its root at each change, and a new value here is what tells the parts below. */
export const ConnectionContext: Context<{ connection?: Connection }> = createContext({});

export function useConnection(): Connection {
  return useContext(ConnectionContext).connection as Connection;
}

/** The edit that gives a student a change, for the hand-in that is on the page. */
export function adding({ id, fingerprint }: Pick<Result, "id" | "fingerprint">, change: WrittenChange): Edit {
  return { kind: "add", student: id, change: { ...change, handIn: fingerprint } };
}

export function removing({ id }: Result, { change, position }: ListedDecision): Edit {
  return { kind: "remove", student: id, change, position };
}
