import type { VNode } from "preact";
import type { WrittenChange } from "../../model/decision.ts";
import type { Result } from "../../model/result.ts";
import { describeChange } from "../../report/decision-words.ts";
import { listingOf } from "../../report/html/listing.ts";
import type { Mistake } from "../../report/mistakes.ts";
import { type Page, usePage } from "../../report/page/context.ts";
import { Html } from "../../report/page/parts.tsx";
import { printable } from "../../report/printable.ts";
import { count, markOf } from "../../report/wording.ts";
import { groupBy } from "../../support/group-by.ts";
import { removing, useConnection } from "./connection.ts";
import { Offers } from "./controls.tsx";
import { offersFor, offersForAbsent, offersForAll } from "./offers.ts";
import { Rulings } from "./question-view.tsx";

const STANDING_WORDS = { applied: "", replaced: "replaced", stale: "earlier hand-in" };

/** What can be decided about one student, what has been, and the files that could have been graded instead. */
export function StudentPanel({ result }: { result: Result }): VNode | null {
  const page = usePage();
  const state = useConnection().students.get(result.id);
  if (!state) return null;
  return (
    <>
      <section class="card decide">
        <Offers offers={offersFor(state, page)} />
        <Decided result={result} />
      </section>
      {state.alternatives.map(({ file, result: other }) => (
        <details key={file} class="more">
          <summary>
            {page.masked(file, result)} earns {markOf(other)}
          </summary>
          <Html content={listingOf(page.shown(other), [], "").files} />
        </details>
      ))}
    </>
  );
}

/** A student's decisions in their order, or those that `isListed` picks, each with a way to take it back. */
export function Decided({
  result,
  isListed = () => true,
}: {
  result: Result;
  isListed?(change: WrittenChange): boolean;
}): VNode {
  const [page, connection] = [usePage(), useConnection()];
  const comments = new Map(connection.last?.comments);
  const decisions = connection.students.get(result.id)?.decisions.filter(({ change }) => isListed(change));
  return (
    <ul class="lines">
      {decisions?.map((decision, i) => {
        const { change, standing } = decision;
        const told = page.masked(describeChange(change, comments.get(change.comment ?? "")), result);
        return (
          <li key={i} class={`split ${standing}`}>
            <span>
              {told} {STANDING_WORDS[standing] && <span class="flag">{STANDING_WORDS[standing]}</span>}
            </span>
            <button
              type="button"
              class="quiet"
              onClick={() => connection.decide({ label: `Take back (${told})`, edits: [removing(result, decision)] })}
            >
              Take back
            </button>
          </li>
        );
      })}
    </ul>
  );
}

/** What can be decided for all who make one mistake, and what has been, in whichever tab. */
export function MistakePanel({ mistake }: { mistake: Mistake }): VNode {
  const [page, connection] = [usePage(), useConnection()];
  const { offers, takers } = offersForAll(mistake);
  const others = mistake.students.size - takers.length;
  const shares = [...connection.students.values()].flatMap(({ result, decisions }) =>
    decisions.filter(({ change }) => change.group === mistake.key).map((decision) => ({ result, decision })),
  );
  return (
    <section class="card decide">
      <Offers offers={offers} />
      {others > 0 && (
        <p class="soft">
          Decided already for {count(others, "student")}: it is waived, or the mark was given by a person.
        </p>
      )}
      <ul class="lines">
        {[...groupBy(shares, ({ decision }) => decision.change.decided ?? "")].map(([decided, all]) => {
          const [{ result, decision }] = all as [(typeof all)[number]];
          const what = page.masked(describeChange({ ...decision.change, line: undefined }), result);
          const told = `For ${count(all.length, "student")}: ${what}`;
          const edits = all.map((share) => removing(share.result, share.decision));
          return (
            <li key={decided} class="split">
              <span>{told}</span>
              <button
                type="button"
                class="quiet"
                onClick={() => connection.decide({ label: `Take back (${told})`, edits })}
              >
                Take back
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/** The decisions that are about nobody in the download: the rulings on the spec, and marks for those who are absent. */
export function ClassPanel(): VNode {
  const page = usePage();
  const ruled = useConnection().last?.questions.filter(({ rule }) => rule) ?? [];
  return (
    <>
      <section class="card decide" hidden={ruled.length === 0}>
        <h2>Your rulings on the spec</h2>
        <Rulings questions={ruled} />
      </section>
      <section class="card decide">
        <h2>A student who is not in the download</h2>
        <Offers offers={offersForAbsent(page)} />
      </section>
    </>
  );
}

export function nameOf({ shown }: Page, result: Result): string {
  const { id, name } = shown(result);
  return printable(name || id);
}
