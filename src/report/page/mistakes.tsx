import type { FunctionComponent, VNode } from "preact";
import type { Result } from "../../model/result.ts";
import type { Finding } from "../findings.ts";
import { commonMistakes, type Mistake } from "../mistakes.ts";
import { printable } from "../printable.ts";
import { count, firstLine, salvageSentence, studentOf } from "../wording.ts";
import { usePage } from "./context.ts";
import { excerptOf, Gone, ShortList, Stepper, StudentLine } from "./parts.tsx";
import { hrefOf } from "./route.ts";

const FIRST_MISTAKES = 10;

export function MistakeLists(): VNode {
  const { results, shown, masked } = usePage();
  const mistakes = commonMistakes(results);
  const lists = {
    "Most common mistakes": mistakes.filter(({ grouping }) => grouping === "failure"),
    "The same fix, or the same faulty method": mistakes.filter(({ grouping }) => grouping !== "failure"),
  };
  // Groups with the same method read alike, so each names one of its students.
  const exampleOf = (students: Mistake["students"]): string => studentOf(shown(students.keys().next().value as Result));
  const line = ({ key, grouping, item, how, students }: Mistake): VNode => (
    <li key={key} class="split">
      <span>
        <a href={hrefOf({ view: "mistake", key })}>
          <b>{item}</b>
        </a>
        {how && `: ${masked(how, students.keys().next().value as Result)}`}
        {grouping === "method" && <span class="soft">, such as that of {printable(exampleOf(students))}</span>}
      </span>
      <span>
        {count(students.size, "student")}{" "}
        <span class="soft">({Math.max(Math.round((100 * students.size) / results.length), 1)}%)</span>
      </span>
    </li>
  );
  return (
    <>
      {Object.entries(lists).map(
        ([title, list]) =>
          list.length > 0 && (
            <section key={title}>
              <h2>{title}</h2>
              <ShortList entries={list.map(line)} first={FIRST_MISTAKES} class="mistakes" rest="rarer" />
            </section>
          ),
      )}
    </>
  );
}

/** One mistake, and what each of its students was told. `Panel` holds the decisions about them all. */
export function MistakeView({ Panel }: { Panel?: FunctionComponent<{ mistake: Mistake }> }): VNode {
  const { results, route, masked } = usePage();
  const mistakes = commonMistakes(results);
  const index = mistakes.findIndex(({ key }) => key === route.key);
  const mistake = mistakes[index];
  if (!mistake) return <Gone>Nobody makes this mistake any more.</Gone>;
  const routes = mistakes.map(({ key }) => ({ view: "mistake", key }));
  return (
    <>
      <Stepper up={{ label: "The whole class", route: {} }} routes={routes} index={index} />
      <h1>{mistake.item}</h1>
      <p>{masked(mistake.how ?? "", mistake.students.keys().next().value as Result)}</p>
      <p class="soft">
        It was charged to {count(mistake.students.size, "student")}, for {count(mistake.lost, "point")} in all.
      </p>
      {Panel && <Panel key={mistake.key} mistake={mistake} />}
      <Example mistake={mistake} />
      <ol class="lines">
        {[...mistake.students].map(([result, findings]) => (
          <li key={result.id}>
            <StudentLine result={result} route={{ list: mistake.key }} />
            <p class="soft said">
              {toldOf(result, findings)
                .split("\n")
                .map((line) => masked(line, result))
                .join("\n")}
            </p>
          </li>
        ))}
      </ol>
    </>
  );
}

/** The faulty code of the first student, so that a decision for all is not made blind. */
function Example({ mistake: { students } }: { mistake: Mistake }): VNode | null {
  const { shown } = usePage();
  const [first, [fault] = []] = [...students][0] ?? [];
  const place = fault ? (fault.location ?? fault.suspect) : first?.location;
  if (!first || !place) return null;
  const result = shown(first);
  return (
    <section class="card">
      <p class="soft">As {printable(studentOf(result))} wrote it:</p>
      <pre>{excerptOf(result, place)}</pre>
    </section>
  );
}

function toldOf(result: Result, findings: Finding[]): string {
  if (findings.length > 0) return findings.map(({ message }) => message).join("\n");
  return [firstLine(result.message ?? ""), salvageSentence(result)].join("\n").trim();
}
