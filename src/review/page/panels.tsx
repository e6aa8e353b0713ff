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
import { withoutNames } from "./anonymous.ts";
import { removing, useConnection } from "./connection.ts";
import { type Field, Offers } from "./controls.tsx";
import { offersFor, offersForAbsent, offersForAll } from "./offers.ts";

/** What can be decided about one student, what has been, and the files that could have been graded instead. */
export function StudentPanel({ result }: { result: Result }): VNode | null {
  const page = usePage();
  const state = useConnection().students.get(result.id);
  if (!state) return null;
  const offers = offersFor(state, classmatesOf(page)).map((offer) => ({
    ...offer,
    label: shownText(page, result, offer.label),
  }));
  return (
    <>
      <section class="card decide">
        <Offers offers={offers} about={nameOf(page, result)} />
        <Decided result={result} />
      </section>
      {state.alternatives.map(({ file, result: other }) => (
        <details key={file} class="more">
          <summary>
            {shownText(page, result, file)} earns {markOf(other)}
          </summary>
          <Html content={listingOf(page.shown(other), [], "").files} />
        </details>
      ))}
    </>
  );
}

/** A student's decisions, or those that `isListed` picks, each with a way to take it back. */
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
      {decisions?.map(({ change, isStale }, i) => {
        const told = shownText(page, result, describeChange(change, comments.get(change.comment ?? "")));
        return (
          <li key={i} class="split">
            <span>
              {told} {isStale && <span class="flag">earlier hand-in</span>}
            </span>
            <button
              type="button"
              class="quiet"
              onClick={() => connection.decide(`Take back (${told})`, [removing(result, change)])}
            >
              Take back
            </button>
          </li>
        );
      })}
    </ul>
  );
}

export function MistakePanel({ mistake }: { mistake: Mistake }): VNode {
  const { offers, takers } = offersForAll(mistake);
  const others = mistake.students.size - takers.length;
  return (
    <section class="card decide">
      <Offers offers={offers} about={mistake.item} />
      {others > 0 && (
        <p class="soft">
          Decided already for {count(others, "student")}: it is waived, or the mark was given by a person.
        </p>
      )}
    </section>
  );
}

export function AbsentPanel(): VNode {
  const page = usePage();
  const absent = useConnection().last?.absent ?? [];
  return (
    <section class="card decide">
      <h2>A student who is not in the download</h2>
      {absent.length > 0 && <p class="soft">The gradebook has {count(absent.length, "row")} with no hand-in.</p>}
      <Offers offers={offersForAbsent(absent, classmatesOf(page), page.results)} about="not in the download" />
    </section>
  );
}

/** A text about a student, such as a file's path, which must not give them away while names are hidden. */
export function shownText({ shown }: Page, result: Result, text: string): string {
  return printable(shown(result) === result ? text : withoutNames(text, result));
}

export function nameOf({ shown }: Page, result: Result): string {
  const { id, name } = shown(result);
  return printable(name || id);
}

function classmatesOf({ results }: Page): Field["choices"] {
  return results.map(({ id, name = id }) => ({ value: id, label: name }));
}
