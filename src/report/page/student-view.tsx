import type { FunctionComponent, VNode } from "preact";
import type { Result } from "../../model/result.ts";
import { concernsOf, needsDecision } from "../concerns.ts";
import { feedback, heading } from "../html/feedback.ts";
import { commonMistakes } from "../mistakes.ts";
import { type Page, usePage } from "./context.ts";
import { Concern, Gone, Html, Stepper } from "./parts.tsx";
import { hrefOf, type Route } from "./route.ts";
import { tableRows } from "./table-rows.ts";

export type StudentPanel = FunctionComponent<{ result: Result }>;

/** The student whom the address names, within the list that they were opened from. */
export function StudentView({ Panel }: { Panel?: StudentPanel }): VNode {
  const page = usePage();
  const { at, ...route } = page.route;
  const result = page.find(route.student);
  if (!result) return <Gone>This student is no longer in the class.</Gone>;
  const listed = listedIn(page, result);
  const isMistake = route.list && route.list !== "review";
  const up = isMistake
    ? { label: "The mistake", route: { view: "mistake", key: route.list } }
    : { label: "The whole class", route: { sort: route.sort, search: route.search } };
  const routes = listed.map((other) => ({ ...route, student: page.shown(other).id }));
  return (
    <>
      <Stepper up={up} routes={routes} index={listed.indexOf(result)} />
      <StudentWork result={result} route={route} Panel={Panel} />
    </>
  );
}

/** The mark, what is in doubt, the `Panel` of decisions, and the feedback with what only staff may see. */
export function StudentWork({ result, route, Panel }: { result: Result; route: Route; Panel?: StudentPanel }): VNode {
  const shown = usePage().shown(result);
  return (
    <>
      <Html content={heading(shown)} />
      <div>
        {concernsOf(shown)
          .filter(({ kind }) => kind !== "unmarked")
          .map((doubt, i) => (
            <Concern key={i} doubt={doubt} result={shown} />
          ))}
      </div>
      {Panel && <Panel key={result.id} result={result} />}
      <p class="soft told">
        What the student is told{shown.checks.some(({ hidden }) => hidden) && ", but for the details of hidden checks"}:
      </p>
      <Html content={feedback({ ...shown, review: [], doubts: [] }, `${hrefOf(route).slice(1)}&at=`)} />
    </>
  );
}

function listedIn(page: Page, open: Result): Result[] {
  const { list } = page.route;
  if (!list) return tableRows(page).map(({ result }) => result);
  // One who has just been settled keeps their place, so that Next goes on from there.
  if (list === "review") return page.results.filter((result) => result === open || needsDecision(result));
  return [
    ...(commonMistakes(page.results)
      .find(({ key }) => key === list)
      ?.students.keys() ?? []),
  ];
}
