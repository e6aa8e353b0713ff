import type { FunctionComponent, VNode } from "preact";
import { unmarkedPoints } from "../../model/result.ts";
import { type Figures, figuresOf, itemTotals, statusCounts } from "../class-figures.ts";
import { CONCERN_WORDS, needsDecision, openQuestions, ownConcerns } from "../concerns.ts";
import { distribution } from "../html/distribution.ts";
import { printable } from "../printable.ts";
import { count } from "../wording.ts";
import { usePage } from "./context.ts";
import { LeadList } from "./leads.tsx";
import { MistakeLists } from "./mistakes.tsx";
import { Html, QuestionCard, ShortList, StudentLine } from "./parts.tsx";
import { hrefOf } from "./route.ts";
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
          <ReviewList canDecide={Boolean(Panel)} />
          <ItemTotals />
          <MistakeLists />
          <LeadList />
          <AbsentList />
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

function ReviewList({ canDecide }: { canDecide: boolean }): VNode {
  const { results, masked } = usePage();
  const questions = openQuestions(results);
  const unmarked = results.filter((result) => unmarkedPoints(result) > 0);
  const entries = results.filter(needsDecision).map((result) => (
    <li key={result.id}>
      <StudentLine result={result} route={{ list: "review" }} />
      {ownConcerns(result).map(({ kind, message }, i) => (
        <p key={i}>
          {kind === "other" ? masked(message, result) : `${CONCERN_WORDS[kind].title}.`}{" "}
          <span class="soft">{CONCERN_WORDS[kind].advice}</span>
        </p>
      ))}
    </li>
  ));
  const waiting = questions.length + entries.length;
  const where = canDecide ? (
    <a href={hrefOf({ view: "queue" })}>Decide these in the queue.</a>
  ) : (
    <>
      This page only shows the marks. To decide, run <code>rollgrade review</code> with the folder that holds it.
    </>
  );
  return (
    <>
      <h2>To review{waiting > 0 && ` (${waiting})`}</h2>
      <p>{waiting === 0 ? "No mark is in doubt." : where}</p>
      {questions.map((question) => (
        <QuestionCard key={question.id} question={question} />
      ))}
      {entries.length > 0 && (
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

function ItemTotals(): VNode | null {
  const totals = itemTotals(usePage().results);
  if (totals.length === 0) return null;
  return (
    <section>
      <h2>Points by item</h2>
      <table id="items">
        <thead>
          <tr>
            {["Item", "Mean", "Students who lost points", "Points lost in all"].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {totals.map(({ item, mean, maxScore, losers, lost }) => (
            <tr key={item}>
              <th scope="row">{item}</th>
              <td>
                {mean} / {maxScore}
              </td>
              <td>{losers}</td>
              <td>{lost}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function AbsentList(): VNode | null {
  const { absent, hidesNames } = usePage();
  if (absent.length === 0) return null;
  const entries = absent.map(({ id, name }) => (
    <li key={id}>
      {printable(name)} <span class="soft">{printable(id)}</span>
    </li>
  ));
  return (
    <section>
      <h2>No hand-in ({absent.length})</h2>
      <p class="soft">They are in the gradebook, but not in the download. Their cells are left as they were.</p>
      {!hidesNames && <ShortList entries={entries} first={FIRST_TO_REVIEW} class="absent" rest="more" />}
    </section>
  );
}
