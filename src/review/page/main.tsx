import { render, type VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { unmarkedPoints } from "../../model/result.ts";
import { needsDecision } from "../../report/concerns.ts";
import { App } from "../../report/page/app.tsx";
import { replace } from "../../report/page/route.ts";
import { anonymous } from "./anonymous.ts";
import { Connection, ConnectionContext } from "./connection.ts";
import { KeyButton } from "./controls.tsx";
import { MarkView, manualItems } from "./mark-view.tsx";
import { AbsentPanel, MistakePanel, StudentPanel } from "./panels.tsx";
import { Queue } from "./queue.tsx";

const connection = new Connection(() => render(<Review />, document.getElementById("page") as HTMLElement));
if (!location.hash) replace({ view: "queue" });
void connection.follow();

function Review(): VNode {
  const { results, leads, last } = connection;
  const [hidesNames, setHidesNames] = useState(sessionStorage.getItem("hidesNames") === "true");
  useLayoutEffect(() => {
    sessionStorage.setItem("hidesNames", String(hidesNames));
    document.title = `${results[0]?.assignment.title ?? "rollgrade"}: review`;
  });
  if (!last) return <SavedLine />;
  const unmarked = results.filter((result) => unmarkedPoints(result) > 0).length;
  const views = {
    queue: { key: "q", label: `Queue (${results.filter(needsDecision).length})`, View: Queue },
    ...(manualItems(results).length > 0 && { mark: { key: "m", label: `To mark (${unmarked})`, View: MarkView } }),
  };
  const tools = (
    <span class="row tools">
      <KeyButton shortcut="h" isPressed={hidesNames} onPress={() => setHidesNames(!hidesNames)}>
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
        {...{ results, leads, views, tools, StudentPanel, MistakePanel }}
        ClassPanel={AbsentPanel}
        shown={hidesNames ? anonymous : undefined}
      />
      <SavedLine />
    </ConnectionContext.Provider>
  );
}

/** What came of the last decision, and whether the files on disk have caught up. */
function SavedLine(): VNode {
  const { notice, problems, last } = connection;
  const failures = [...(notice?.isFailure ? [notice.text] : []), ...problems];
  return (
    <p class="saved">
      {!notice?.isFailure && (
        <span id="saved" role="status">
          {notice?.text ?? (last && `Decisions are saved in ${last.file}`)}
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
