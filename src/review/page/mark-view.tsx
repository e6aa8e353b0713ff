import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type CheckResult, type Location, type Result, unmarkedPoints } from "../../model/result.ts";
import { findingsOf } from "../../report/findings.ts";
import { heading } from "../../report/html/feedback.ts";
import { faultHighlights, listingOf } from "../../report/html/listing.ts";
import { usePage } from "../../report/page/context.ts";
import { useKeys } from "../../report/page/keys.ts";
import { Html } from "../../report/page/parts.tsx";
import { hrefOf, type Route, replace } from "../../report/page/route.ts";
import { linesOf } from "../../report/wording.ts";
import { Form, KeyButton } from "./controls.tsx";
import { ItemPanel } from "./item-panel.tsx";
import { hasGivenMark } from "./offers.ts";

/** One manual item of one student: the code, and beside it the comments that can be given. */
export function MarkView(): VNode {
  const page = usePage();
  const { route } = page;
  const items = manualItems(page.results);
  const item = items.find((id) => id === route.key) ?? items[0] ?? "";
  const named = page.find(route.student);
  // The open student stays even if another tab gives them a mark, since the next key is meant for them.
  const students = page.results.filter((result) => result === named || isMarkable(result));
  const checkOf = ({ checks }: Result, id = item): CheckResult | undefined => checks.find((check) => check.id === id);
  const isWaiting = (result: Result, id = item): boolean =>
    unmarkedPoints(result) > 0 && checkOf(result, id)?.status === "unmarked";
  const open = named ?? students.find((result) => isWaiting(result)) ?? students[0];
  const index = students.indexOf(open as Result);
  const show = (result: Result | undefined, key = item): void => {
    if (result) replace({ view: "mark", student: page.shown(result).id, key } satisfies Route);
  };
  useKeys({ ArrowLeft: () => show(students[index - 1]), ArrowRight: () => show(students[index + 1]) });
  // The address must name the student, or the first comment would count them as marked and move on.
  useLayoutEffect(() => void (named || show(open)));
  const { cursor, moveToElement, moveToLine } = useLineCursor(open);
  const [asksForLine, setAsksForLine] = useState(false);
  const check = open && checkOf(open);
  if (!open || !check) return <p class="done">Nobody has work to mark.</p>;

  const shown = page.shown(open);
  const waiting = students.filter((result) => isWaiting(result)).length;
  const onwards = [...students.slice(index + 1), ...students.slice(0, index + 1)];
  const nextItem = [item, ...items].find((id) => onwards.some((result) => isWaiting(result, id)));
  return (
    <div class="desk marking">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: The arrow keys and g choose a line too. */}
      <div onMouseDown={keepFocusInForm} onPointerUp={({ target }) => moveToElement(target)}>
        <Html content={heading(shown)} />
        {open.status === "compile-error" && <p class="card doubt">This program does not compile.</p>}
        {!isMarkable(open) && <p class="card doubt">This student has no work to mark, or was given a whole mark.</p>}
        <p class="soft">
          <kbd>↑</kbd>
          <kbd>↓</kbd>or a click chooses a line to comment on. <kbd>←</kbd>
          <kbd>→</kbd>go from student to student. <a href={hrefOf({ student: shown.id })}>See the feedback.</a>
        </p>
        <Html content={listingOf(shown, faultHighlights(shown, findingsOf(shown).faults), "").files} />
      </div>
      <aside>
        <span id="progress" class="soft">
          {students.length - waiting} of {students.length} marked
        </span>
        <progress aria-labelledby="progress" value={students.length - waiting} max={students.length} />
        <div class="row">
          <KeyButton
            shortcut="n"
            isDisabled={!nextItem}
            onPress={() =>
              show(
                onwards.find((result) => isWaiting(result, nextItem)),
                nextItem,
              )
            }
          >
            {nextItem ? "Next unmarked" : "All are marked"}
          </KeyButton>
          <KeyButton shortcut="g" onPress={() => setAsksForLine(true)}>
            Go to line
          </KeyButton>
          {items.length > 1 && (
            <KeyButton shortcut="i" onPress={() => show(open, items[(items.indexOf(item) + 1) % items.length])}>
              Next item
            </KeyButton>
          )}
        </div>
        {asksForLine && (
          <Form
            title="Go to line"
            fields={[{ name: "line", label: "Number", kind: "whole" }]}
            action="Go"
            onSubmit={({ line }, close) => {
              moveToLine(Number(line));
              close();
            }}
            onClose={() => setAsksForLine(false)}
          />
        )}
        <ItemPanel key={`${open.id} ${item}`} result={open} check={check} cursor={cursor} />
      </aside>
    </div>
  );
}

export function manualItems(results: Result[]): string[] {
  return results[0]?.checks.filter(({ manual, maxScore }) => manual && maxScore > 0).map(({ id }) => id) ?? [];
}

function isMarkable(result: Result): boolean {
  return (result.status === "graded" || result.status === "compile-error") && !hasGivenMark(result);
}

/** A click on a line moves the comment that is being written there, and the writing goes on. */
function keepFocusInForm(event: MouseEvent): void {
  if (document.activeElement?.closest("form")) event.preventDefault();
}

interface LineCursor {
  cursor?: Location;
  moveToElement(clicked: EventTarget | null): void;
  /** In the file that the cursor is in, or else in the first that has such a line. */
  moveToLine(line: number): void;
}

/** The chosen line of the listing, which the arrow keys move. */
function useLineCursor(open: Result | undefined): LineCursor {
  const [chosen, choose] = useState({ id: open?.id, index: -1 });
  const sources = open?.sources ?? [];
  const lines = sources.flatMap(({ path }) => linesOf(sources, path).map((_, i) => ({ file: path, line: i + 1 })));
  const index = chosen.id === open?.id ? chosen.index : -1;
  const elements = (): Element[] => [...document.querySelectorAll(".marking .code > li")];
  const moveTo = (to: number): void => choose({ id: open?.id, index: Math.max(Math.min(to, lines.length - 1), -1) });
  useKeys({ ArrowDown: () => moveTo(index + 1), ArrowUp: () => moveTo(index - 1), Escape: () => moveTo(-1) });
  useLayoutEffect(() => {
    for (const [i, element] of elements().entries()) element.classList.toggle("cursor", i === index);
  });
  useLayoutEffect(() => elements()[index]?.scrollIntoView({ block: "nearest" }), [index]);
  return {
    cursor: lines[index],
    moveToElement(clicked) {
      const to = elements().findIndex((element) => element.contains(clicked as Node));
      moveTo(to === index ? -1 : to);
    },
    moveToLine(wanted) {
      const fitting = lines.filter(({ line }) => line === wanted);
      const found = fitting.find(({ file }) => file === lines[index]?.file) ?? fitting[0];
      moveTo(found ? lines.indexOf(found) : lines.length - 1);
    },
  };
}
