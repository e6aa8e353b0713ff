import { render, type VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Result, unmarkedPoints } from "../../model/result.ts";
import { App } from "../../report/page/app.tsx";
import { currentRoute, onRouteChange, replace } from "../../report/page/route.ts";
import { printable } from "../../report/printable.ts";
import { aliasOf, anonymous, withoutNames } from "../anonymous.ts";
import { Connection, ConnectionContext } from "./connection.ts";
import { KeyButton } from "./controls.tsx";
import { MarkView, manualItems } from "./mark-view.tsx";
import { ClassPanel, MistakePanel, StudentPanel } from "./panels.tsx";
import { Queue, queueOf } from "./queue.tsx";

const connection = new Connection(() => render(<Review />, document.getElementById("page") as HTMLElement));
const namesOf = ({ id }: Result): string[] => connection.students.get(id)?.names ?? [id];
const HIDING = {
  shown: (result: Result) => anonymous(result, namesOf(result)),
  masked: (text: string, result: Result) => printable(withoutNames(text, namesOf(result))),
  hidesNames: true,
};
if (!location.hash) replace({ view: "queue" });
onRouteChange(() => {
  connection.dismissFailure();
  keepNamesOutOfAddress();
});
void connection.follow();

function Review(): VNode {
  const { results, leads, last, hidesNames, question } = connection;
  useLayoutEffect(() => {
    document.title = `${results[0]?.assignment.title ?? "rollgrade"}: review`;
    keepNamesOutOfAddress();
  });
  if (!last) return <SavedLine />;
  const unmarked = results.filter((result) => unmarkedPoints(result) > 0).length;
  const mark = { key: "m", label: `To mark (${unmarked})`, View: MarkView, isAboutStudent: true };
  const views = {
    queue: { key: "q", label: `Queue (${queueOf(results).length})`, View: Queue },
    ...(manualItems(results).length > 0 && { mark }),
  };
  function toggleNames(): void {
    // A search is most often a name.
    if (!hidesNames) replace({ ...currentRoute(), search: undefined });
    connection.hideNames(!hidesNames);
  }
  const tools = (
    <span class="row tools">
      <KeyButton shortcut="h" isPressed={hidesNames} onPress={toggleNames}>
        Hide names
      </KeyButton>
      <KeyButton shortcut="u" onPress={() => void connection.undo()}>
        Undo
      </KeyButton>
    </span>
  );
  return (
    <ConnectionContext.Provider value={{ connection }}>
      <App
        {...{ results, leads, absent: last.absent, views, tools, StudentPanel, MistakePanel, ClassPanel }}
        naming={hidesNames ? HIDING : undefined}
      />
      {question && <Question {...question} />}
      <SavedLine />
    </ConnectionContext.Provider>
  );
}

function keepNamesOutOfAddress(): void {
  const { student, at, ...route } = currentRoute();
  if (connection.hidesNames && student && connection.students.has(student))
    replace({ ...route, student: aliasOf(student) });
}

/** Enter saves the decision, and Escape does not. */
function Question({ text, answer }: NonNullable<Connection["question"]>): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // Closing gives the focus back to the form that was being filled in.
  const answering =
    (isYes: boolean) =>
    (event: Event): void => {
      event.preventDefault();
      dialog.current?.close();
      answer(isYes);
    };
  return (
    <dialog
      ref={dialog}
      role="alertdialog"
      aria-labelledby="question"
      onCancel={answering(false)}
      onKeyDown={(event) => event.key === "Escape" && answering(false)(event)}
    >
      <p id="question">{printable(text)}</p>
      <div class="row">
        <button type="button" class="button" onClick={answering(true)}>
          <kbd>Enter</kbd>Save it
        </button>
        <button type="button" class="button" onClick={answering(false)}>
          <kbd>Esc</kbd>Cancel
        </button>
      </div>
    </dialog>
  );
}

/** What came of the last decision, and whether the files on disk have caught up. */
function SavedLine(): VNode {
  const { notice, problems, last } = connection;
  const failures = [...(notice?.isFailure ? [printable(notice.text)] : []), ...problems];
  return (
    <p class="saved">
      {!notice?.isFailure && (
        <span id="saved" role="status">
          {notice ? printable(notice.text) : last && `Decisions are saved in ${last.file}`}
        </span>
      )}
      {failures.length > 0 ? (
        <span role="alert">{failures.join("\n")}</span>
      ) : (
        <span id="written">{last?.isWriting ? "Writing the reports…" : "The reports are up to date."}</span>
      )}
    </p>
  );
}
