import type { ComponentChildren, FunctionComponent, VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Mistake } from "../mistakes.ts";
import { printable } from "../printable.ts";
import type { ClassData } from "./class-data.ts";
import { type Naming, type Page, PageContext } from "./context.ts";
import { useKeys } from "./keys.ts";
import { LeadView } from "./leads.tsx";
import { MistakeView } from "./mistakes.tsx";
import { Overview } from "./overview.tsx";
import { go, hrefOf, type Route, replace, studentRoute, useRoute } from "./route.ts";
import { type StudentPanel, StudentView } from "./student-view.tsx";
import { tableRows } from "./table-rows.ts";

/** What the marking page adds to report.html. */
export interface Additions {
  /** By the `view` of their route. Each has a link in the bar, and a key. One that `isAboutStudent` opens at the open student, or at the one found. */
  views?: Record<string, { key: string; label: string; View: FunctionComponent; isAboutStudent?: boolean }>;
  /** For the end of the bar. */
  tools?: ComponentChildren;
  ClassPanel?: FunctionComponent;
  StudentPanel?: StudentPanel;
  MistakePanel?: FunctionComponent<{ mistake: Mistake }>;
  naming?: Naming;
}

const REAL_NAMES: Naming = { hidesNames: false, shown: (result) => result, masked: printable };

export function App({ results, leads, absent, naming = REAL_NAMES, ...additions }: ClassData & Additions): VNode {
  const { shown } = naming;
  const route = useRoute();
  const byId = useMemo(() => {
    return new Map(results.flatMap((result) => [[shown(result).id, result] as const, [result.id, result] as const]));
  }, [results, shown]);
  const page: Page = { results, leads, absent, route, ...naming, find: (id) => byId.get(id ?? "") };
  const views = Object.entries(additions.views ?? {});
  const isAdded = views.some(([view]) => view === route.view);
  const isAboutStudent = (view = ""): boolean => Boolean(additions.views?.[view]?.isAboutStudent);
  const routeTo = (view: string): Route => ({
    view,
    student: isAboutStudent(view) && !route.view ? route.student : undefined,
  });
  useKeys({ o: () => go({}), ...Object.fromEntries(views.map(([view, { key }]) => [key, () => go(routeTo(view))])) });
  return (
    <PageContext.Provider value={page}>
      <nav class="bar" aria-label="The page">
        <Search page={page} from={isAboutStudent(route.view) ? route.view : route.from} />
        {views.map(([view, { key, label }]) => (
          <a key={view} href={hrefOf(routeTo(view))} aria-current={route.view === view}>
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

/** The first stop of the Tab key. Typing shows the students that fit, and Enter opens the first of them, in the view that it came `from`. */
function Search({ page, from }: { page: Page; from?: string }): VNode {
  const { view, student, sort, search = "" } = page.route;
  const item = from && page.route.key;
  const input = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => input.current?.select() });
  function onKeyDown({ key }: KeyboardEvent): void {
    const [first] = key === "Enter" && search ? tableRows(page) : [];
    if (first || key === "Escape") document.querySelector("main")?.focus({ preventScroll: true });
    if (first) go(studentRoute(page.route, page.shown(first.result).id));
    if (key === "Escape" && search) replace(view || student ? { ...page.route, search: undefined } : { sort });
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
      onInput={({ currentTarget }) =>
        (view || student ? go : replace)({ sort, search: currentTarget.value, from, key: item })
      }
      onKeyDown={onKeyDown}
    />
  );
}
