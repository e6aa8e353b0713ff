import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Result, unmarkedPoints } from "../../model/result.ts";
import { CONCERN_WORDS, needsDecision, openQuestions, ownConcerns } from "../../report/concerns.ts";
import { usePage } from "../../report/page/context.ts";
import { useKeys } from "../../report/page/keys.ts";
import { go, hrefOf, type Route, replace } from "../../report/page/route.ts";
import { StudentWork } from "../../report/page/student-view.tsx";
import { count } from "../../report/wording.ts";
import { useConnection } from "./connection.ts";
import { KeyButton } from "./controls.tsx";
import { nameOf, StudentPanel } from "./panels.tsx";
import { QuestionView } from "./question-view.tsx";

/** A student, or the id of a question about the spec. */
type Entry = Result | string;

/** The questions about the spec come first, since a ruling may settle students too. */
export function queueOf(results: Result[]): Entry[] {
  return [...openQuestions(results).map(({ id }) => id), ...results.filter(needsDecision)];
}

/**
 * What needs a decision, one entry at a time. It moves on when this tab settles the open entry. If another tab does,
 * it stays, because the marker's next key is meant for what they see.
 */
export function Queue(): VNode {
  const [page, connection] = [usePage(), useConnection()];
  const { results, route } = page;
  const questions = connection.last?.questions ?? [];
  const queue = queueOf(results);
  const named = page.find(route.student) ?? questions.find(({ id }) => id === route.key)?.id;
  const open = named ?? queue[0];
  const all: Entry[] = [...questions.map(({ id }) => id), ...results];
  const isWaiting = (entry: Entry): boolean => queue.includes(entry);
  const [previous, next] = [
    all.slice(0, all.indexOf(open as Entry)).findLast(isWaiting),
    all.slice(all.indexOf(open as Entry) + 1).find(isWaiting),
  ];
  const routeTo = (entry: Entry | undefined): Route =>
    typeof entry === "object" ? { view: "queue", student: page.shown(entry).id } : { view: "queue", key: entry };
  const isSettled = open !== undefined && !isWaiting(open);
  const moveOn = (): void => replace(routeTo(next ?? queue[0]));
  useKeys({
    ArrowLeft: () => previous && replace(routeTo(previous)),
    ArrowRight: next || isSettled ? moveOn : undefined,
  });
  const savedBefore = useRef(connection.saved);
  useLayoutEffect(() => {
    const hasDecided = savedBefore.current !== connection.saved;
    savedBefore.current = connection.saved;
    if (hasDecided && isSettled) {
      if (queue.length > 0) connection.guard.dropRestOfBurst();
      moveOn();
    } else if (open && !named) replace(routeTo(open));
  });
  useLayoutEffect(() => {
    document.querySelector(".queue [aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [route.student, route.key]);
  if (!open) return <EmptyQueue />;
  return (
    <div class="desk">
      <div>
        <p class="card good" hidden={!isSettled}>
          This is settled now. <kbd>→</kbd>goes on.
        </p>
        {typeof open === "string" ? (
          <QuestionView key={open} id={open} />
        ) : (
          <StudentWork result={open} route={routeTo(open)} Panel={StudentPanel} />
        )}
      </div>
      <aside class="first">
        <h2>
          {queue.length} to decide{" "}
          <span class="soft">
            <kbd>←</kbd>
            <kbd>→</kbd>
          </span>
        </h2>
        <ol class="lines queue">
          {queue.map((entry) => (
            <li key={hrefOf(routeTo(entry))}>
              <a href={hrefOf(routeTo(entry))} aria-current={entry === open}>
                {typeof entry === "string" ? questions.find(({ id }) => id === entry)?.title : nameOf(page, entry)}
                <small>
                  {CONCERN_WORDS[typeof entry === "string" ? "spec" : (ownConcerns(entry)[0]?.kind ?? "other")].title}
                </small>
              </a>
            </li>
          ))}
        </ol>
      </aside>
    </div>
  );
}

function EmptyQueue(): VNode {
  const unmarked = usePage().results.filter((result) => unmarkedPoints(result) > 0).length;
  return (
    <div class="done">
      <h1>Nothing is left to decide</h1>
      {unmarked > 0 ? (
        <>
          <p>Points are still to be awarded for {count(unmarked, "submission")}.</p>
          <KeyButton shortcut="n" onPress={() => go({ view: "mark" })}>
            Mark them
          </KeyButton>
        </>
      ) : (
        <p>
          Every mark is settled. <a href={hrefOf({})}>See the whole class.</a>
        </p>
      )}
    </div>
  );
}
