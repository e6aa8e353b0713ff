import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Where the reader is. It lives in the address, by ids and never by row, so that it outlasts a reload and a regrade. */
export interface Route {
  /** Without one, the page shows the class, or the `student`. */
  view?: string;
  student?: string;
  /** What Next and Previous go through: `review`, or the key of a mistake. Without one, the table as it was left. */
  list?: string;
  /** The key of a mistake, of a lead, or of a manual item. */
  key?: string;
  /** A column's name, after a minus sign for falling order. */
  sort?: string;
  search?: string;
  /** The view in which a search began, and in which the student who is found opens. */
  from?: string;
  /** A line of code. It comes last, so that the whole fragment can be that line's element id. */
  at?: string;
}

const CHANGE = "routechange";

/** The address that the page was last drawn for. The browser's own changes a moment sooner. */
let drawnFor: string | undefined;

export function hrefOf(route: Route): string {
  const given = Object.entries(route).filter(([, value]) => value);
  return `#${new URLSearchParams(given).toString() || "class"}`;
}

/** Where a student of the table opens. */
export function studentRoute({ sort, search, from, key }: Route, student: string): Route {
  return from ? { view: from, student, key } : { sort, search, student };
}

export function onRouteChange(listener: () => void): void {
  for (const event of ["hashchange", CHANGE]) addEventListener(event, listener);
}

/** Adds a step to the browser's history. */
export function go(route: Route): void {
  rememberPlace();
  history.pushState(null, "", hrefOf(route));
  dispatchEvent(new Event(CHANGE));
}

/** Changes the current step, as sorting and typing do. */
export function replace(route: Route): void {
  history.replaceState(null, "", hrefOf(route));
  dispatchEvent(new Event(CHANGE));
}

export function currentRoute(): Route {
  return Object.fromEntries([...new URLSearchParams(location.hash.slice(1))].filter(([, value]) => value));
}

/** The route, kept up to date. Each step of the history comes back at the place where it was left. */
export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  const last = useRef<Route | undefined>(undefined);
  useLayoutEffect(() => {
    history.scrollRestoration = "manual";
    onRouteChange(() => setRoute(currentRoute()));
    for (const event of ["click", "toggle", "scrollend", "beforeunload"]) addEventListener(event, rememberPlace, true);
    // A view is set up before this is, and may have changed the address already.
    if (hrefOf(currentRoute()) !== hrefOf(route)) setRoute(currentRoute());
  }, []);
  useLayoutEffect(() => {
    arrive(route, last.current);
    last.current = route;
    drawnFor = location.hash;
  }, [route]);
  return route;
}

/** A scroll may end just after a link was followed, and must not be taken for a place in the next view. */
function rememberPlace(): void {
  const place = { top: scrollY, unfolded: foldedLists().map(({ open }) => open) };
  if (drawnFor === location.hash && JSON.stringify(history.state) !== JSON.stringify(place))
    history.replaceState(place, "");
}

function foldedLists(): HTMLDetailsElement[] {
  return [...document.querySelectorAll<HTMLDetailsElement>("main details")];
}

function arrive(route: Route, from: Route | undefined): void {
  const top: number | undefined = history.state?.top;
  // The place was measured with these lists open, so they open first.
  for (const [i, list] of foldedLists().entries()) list.open = history.state?.unfolded?.[i] ?? list.open;
  const isElsewhere = from && (["view", "student", "key"] as const).some((part) => route[part] !== from[part]);
  if (isElsewhere) moveFocus(route, from, top !== undefined);
  if (top !== undefined) scrollTo(0, top);
  else if (route.at) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

/** A list gets the focus on the student who was open. Any other view starts at its top. */
function moveFocus(route: Route, from: Route, preventScroll: boolean): void {
  const links = route.student || from.view ? [] : [...document.querySelectorAll<HTMLElement>("main a[data-student]")];
  const toStudent = links.filter(({ dataset }) => dataset.student === from.student);
  const link = from.list ? toStudent[0] : toStudent.at(-1);
  if (!preventScroll) scrollTo(0, 0);
  if (link) link.focus({ preventScroll });
  else if (!document.activeElement?.closest(".stepper, [type=search]"))
    document.querySelector("main")?.focus({ preventScroll: true });
}
