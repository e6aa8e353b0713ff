import { type Context, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Edit, WrittenChange } from "../../model/decision.ts";
import { messageOf } from "../../model/errors.ts";
import type { Result } from "../../model/result.ts";
import { type Leads, NO_LEADS } from "../../report/page/class-data.ts";
import { currentRoute, type Route, replace } from "../../report/page/route.ts";
import type { DecisionReply, DecisionRequest, StudentState, Update } from "../protocol.ts";

const POLL_MS = 1000;
const MAX_UNDO = 200;
/** Named by the token, since another class may be served on the same port later. */
const UNDO_STORE = `undo${location.search}`;
const UNREACHABLE = "The server does not answer. Run rollgrade review again, and open its new address.";

/** A decision that this tab made, and where. */
interface MadeDecision {
  label: string;
  undo: Edit[];
  route: Route;
}

/** The page's copy of the class. Requests go one at a time, so decisions are saved in the order made. */
export class Connection {
  last: Update | undefined;
  students = new Map<string, StudentState>();
  results: Result[] = [];
  leads: Leads = NO_LEADS;
  /** What came of the last decision. */
  notice: { text: string; isFailure?: boolean } | undefined;
  isLost = false;
  /** It is kept through a reload. Each tab undoes only its own. */
  readonly made: MadeDecision[] = JSON.parse(sessionStorage.getItem(UNDO_STORE) ?? "[]");
  readonly #onChange: () => void;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Keeps asking, since another tab, an edit by hand or a regrade may change the class. */
  async follow(): Promise<void> {
    await this.#inTurn(async () => {
      const before = this.#standing();
      const update = await this.#ask<Update>(`class${location.search}&since=${this.#version}`).catch(() => undefined);
      this.isLost = !update;
      if (update) this.#take(update);
      if (this.#standing() !== before) this.#onChange();
    });
    setTimeout(() => void this.follow(), POLL_MS);
  }

  get problems(): string[] {
    return this.isLost ? [UNREACHABLE] : (this.last?.problems ?? []);
  }

  /** Resolves to whether the edits were saved. */
  decide(label: string, edits: Edit[]): Promise<boolean> {
    const route = currentRoute();
    return this.#saving(async () => {
      this.made.push({ label, undo: await this.#send(edits), route });
      return `Saved: ${label}`;
    });
  }

  undo(): Promise<boolean> {
    return this.#saving(async () => {
      const made = this.made.at(-1);
      if (!made) return "There is nothing to undo.";
      await this.#send(made.undo);
      this.made.pop();
      replace(made.route);
      return `Undone: ${made.label}`;
    });
  }

  get #version(): number {
    return this.last?.version ?? 0;
  }

  #saving(work: () => Promise<string>): Promise<boolean> {
    return this.#inTurn(async () => {
      this.notice = await work().then(
        (text) => ({ text }),
        (error: unknown) => ({ text: `Not saved. ${messageOf(error)}`, isFailure: true }),
      );
      this.#onChange();
      sessionStorage.setItem(UNDO_STORE, JSON.stringify(this.made.slice(-MAX_UNDO)));
      return !this.notice.isFailure;
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#turn.then(work);
    this.#turn = turn.catch(() => {});
    return turn;
  }

  async #send(edits: Edit[]): Promise<Edit[]> {
    const body = JSON.stringify({ since: this.#version, edits } satisfies DecisionRequest);
    const { update, undo } = await this.#ask<DecisionReply>(`decisions${location.search}`, { method: "POST", body });
    this.#take(update);
    return undo;
  }

  async #ask<T>(address: string, options?: RequestInit): Promise<T> {
    const response = await fetch(address, options).catch((cause: unknown) => {
      throw new Error(UNREACHABLE, { cause });
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  #take(update: Update): void {
    if (update.version !== this.#version) {
      for (const student of update.students) this.students.set(student.result.id, student);
      this.results = update.ids.flatMap((id) => this.students.get(id)?.result ?? []);
    }
    this.leads = update.leads ?? this.leads;
    this.last = update;
  }

  #standing(): string {
    return JSON.stringify([this.#version, this.last?.isWriting, this.problems]);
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

export function removing({ id }: Result, change: WrittenChange): Edit {
  return { kind: "remove", student: id, change };
}
