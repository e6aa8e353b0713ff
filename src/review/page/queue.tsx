import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Result, unmarkedPoints } from "../../model/result.ts";
import { CONCERN_WORDS, needsDecision, openQuestions } from "../../report/concerns.ts";
import { usePage } from "../../report/page/context.ts";
import { useKeys } from "../../report/page/keys.ts";
import { go, hrefOf, type Route, replace } from "../../report/page/route.ts";
import { StudentWork } from "../../report/page/student-view.tsx";
import { count } from "../../report/wording.ts";
import { KeyButton } from "./controls.tsx";
import { nameOf, StudentPanel } from "./panels.tsx";

/** The students who need a decision, one at a time. Once the open one is settled, the next takes their place. */
export function Queue(): VNode {
  const page = usePage();
  const { results, route } = page;
  const queue = results.filter(needsDecision);
  const from = results.indexOf(page.find(route.student) as Result);
  const open = results.find((result, i) => i >= from && needsDecision(result)) ?? queue[0];
  const routeTo = (result: Result): Route => ({ view: "queue", student: page.shown(result).id });
  const step = (by: number) => (): void => {
    const next = open && queue[queue.indexOf(open) + by];
    if (next) replace(routeTo(next));
  };
  useKeys({ ArrowLeft: step(-1), ArrowRight: step(1) });
  useLayoutEffect(() => {
    if (open && page.find(route.student) !== open) replace(routeTo(open));
    document.querySelector(".queue [aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [open?.id, route.student]);
  if (!open) return <EmptyQueue />;
  return (
    <div class="desk">
      <div>
        <StudentWork result={open} route={routeTo(open)} Panel={StudentPanel} />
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
          {queue.map((result) => (
            <li key={result.id}>
              <a href={hrefOf(routeTo(result))} aria-current={result === open}>
                {nameOf(page, result)}
                <small>{openQuestions(result).map(({ kind }) => CONCERN_WORDS[kind].title)[0]}</small>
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
