import type { ComponentChildren, FunctionComponent, VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Result } from "../../model/result.ts";
import type { Mistake } from "../mistakes.ts";
import type { ClassData } from "./class-data.ts";
import { type Page, PageContext } from "./context.ts";
import { useKeys } from "./keys.ts";
import { LeadView } from "./leads.tsx";
import { MistakeView } from "./mistakes.tsx";
import { Overview } from "./overview.tsx";
import { go, hrefOf, type Route, replace, useRoute } from "./route.ts";
import { type StudentPanel, StudentView } from "./student-view.tsx";
import { tableRows } from "./table-rows.ts";

/** What the marking page adds to report.html. */
export interface Additions {
  /** By the `view` of their route. Each has a link in the bar, and a key. */
  views?: Record<string, { key: string; label: string; View: FunctionComponent }>;
  /** For the end of the bar. */
  tools?: ComponentChildren;
  ClassPanel?: FunctionComponent;
  StudentPanel?: StudentPanel;
  MistakePanel?: FunctionComponent<{ mistake: Mistake }>;
  shown?: Page["shown"];
}

const asItIs = (result: Result): Result => result;

export function App({ results, leads, shown = asItIs, ...additions }: ClassData & Additions): VNode {
  const route = useRoute();
  const byId = useMemo(() => {
    return new Map(results.flatMap((result) => [[shown(result).id, result] as const, [result.id, result] as const]));
  }, [results, shown]);
  const page: Page = { results, leads, route, shown, find: (id) => byId.get(id ?? "") };
  const views = Object.entries(additions.views ?? {});
  const isAdded = views.some(([view]) => view === route.view);
  useKeys({ o: () => go({}), ...Object.fromEntries(views.map(([view, { key }]) => [key, () => go({ view })])) });
  return (
    <PageContext.Provider value={page}>
      <nav class="bar" aria-label="The page">
        <Search page={page} />
        {views.map(([view, { key, label }]) => (
          <a key={view} href={hrefOf({ view })} aria-current={route.view === view}>
            <kbd>{key}</kbd>
            {label}
          </a>
        ))}
        <a href={hrefOf({})} aria-current={!isAdded}>
          <kbd>o</kbd>Overview
        </a>
        {additions.tools}
      </nav>
      <main tabIndex={-1}>{viewOf(route, additions)}</main>
    </PageContext.Provider>
  );
}

function viewOf({ view, student }: Route, { views = {}, ClassPanel, StudentPanel, MistakePanel }: Additions): VNode {
  const Added = view && views[view]?.View;
  if (Added) return <Added />;
  if (view === "mistake") return <MistakeView Panel={MistakePanel} />;
  if (view === "lead") return <LeadView />;
  return student ? <StudentView Panel={StudentPanel} /> : <Overview Panel={ClassPanel} />;
}

/** The first stop of the Tab key. Typing shows the students that fit, and Enter opens the first of them. */
function Search({ page }: { page: Page }): VNode {
  const { view, student, sort, search = "" } = page.route;
  const input = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => input.current?.select() });
  function onKeyDown({ key }: KeyboardEvent): void {
    const [first] = key === "Enter" && search ? tableRows(page) : [];
    if (first || key === "Escape") document.querySelector("main")?.focus({ preventScroll: true });
    if (first) go({ sort, search, student: page.shown(first.result).id });
  }
  return (
    <input
      ref={input}
      id="search"
      type="search"
      aria-label="Search"
      placeholder="/ Name, id, status or item"
      autocomplete="off"
      value={search}
      onInput={({ currentTarget }) => (view || student ? go : replace)({ sort, search: currentTarget.value })}
      onKeyDown={onKeyDown}
    />
  );
}
