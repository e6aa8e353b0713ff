import type { FunctionComponent, VNode } from "preact";
import { unmarkedPoints } from "../../model/result.ts";
import { type Figures, figuresOf, statusCounts } from "../class-figures.ts";
import { CONCERN_WORDS, needsDecision, openQuestions } from "../concerns.ts";
import { distribution } from "../html/distribution.ts";
import { count } from "../wording.ts";
import { usePage } from "./context.ts";
import { LeadList } from "./leads.tsx";
import { MistakeLists } from "./mistakes.tsx";
import { Html, ShortList, StudentLine } from "./parts.tsx";
import { StudentTable } from "./student-table.tsx";

const FIRST_TO_REVIEW = 12;

/** The class at a glance. A search leaves only the table, so that what it finds is in sight. */
export function Overview({ Panel }: { Panel?: FunctionComponent }): VNode {
  const { results, route } = usePage();
  const figures = figuresOf(results);
  const shown = figures && { Mean: figures.mean, Median: figures.median, "Full marks": figures.fullMarks };
  return (
    <>
      <header class="top">
        <div>
          <h1>{results[0]?.assignment.title ?? "No submissions"}</h1>
          <p class="soft">{results.length > 0 && `${count(results.length, "submission")}: ${statusCounts(results)}`}</p>
        </div>
        <dl class="figures">
          {Object.entries(shown ?? {}).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </header>
      {!route.search && (
        <>
          {figures && <Spread figures={figures} classSize={results.length} />}
          <ReviewList />
          <MistakeLists />
          <LeadList />
          {Panel && <Panel />}
        </>
      )}
      <StudentTable />
    </>
  );
}

function Spread({ figures, classSize }: { figures: Figures; classSize: number }): VNode {
  return (
    <>
      <h2>Marks out of {figures.maxScore}</h2>
      <Html content={distribution(figures)} />
      <p class="soft">
        {figures.withoutManual && "Until all are marked, the figures leave out the points that a person awards. "}
        {figures.marks.length < classSize &&
          "Work without a mark, or with undecided points, is not counted in the figures."}
      </p>
    </>
  );
}

function ReviewList(): VNode {
  const { results } = usePage();
  const unmarked = results.filter((result) => unmarkedPoints(result) > 0);
  const entries = results.filter(needsDecision).map((result) => (
    <li key={result.id}>
      <StudentLine result={result} route={{ list: "review" }} />
      {openQuestions(result).map(({ kind, message }, i) => (
        <p key={i}>
          {kind === "other" ? message : `${CONCERN_WORDS[kind].title}.`}{" "}
          <span class="soft">{CONCERN_WORDS[kind].advice}</span>
        </p>
      ))}
    </li>
  ));
  return (
    <>
      <h2>To review{entries.length > 0 && ` (${entries.length})`}</h2>
      {entries.length === 0 ? (
        <p>No mark is in doubt.</p>
      ) : (
        <ShortList entries={entries} first={FIRST_TO_REVIEW} class="review" rest="more to review" />
      )}
      {unmarked.length > 0 && (
        <p>
          <b>{count(unmarked.length, "submission")} to mark.</b> Their manual items get their points in{" "}
          <code>rollgrade review</code>, and until then no mark is entered in the gradebook.
        </p>
      )}
    </>
  );
}
