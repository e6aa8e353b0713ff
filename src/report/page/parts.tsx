import type { ComponentChildren, VNode } from "preact";
import type { Doubt } from "../../model/doubt.ts";
import type { Location, Result } from "../../model/result.ts";
import { CONCERN_WORDS, type OpenQuestion } from "../concerns.ts";
import { placeOf } from "../findings.ts";
import { type Content, markup } from "../markup.ts";
import { printable, printableBlock } from "../printable.ts";
import { count, gradebookWords, linesOf, markOf } from "../wording.ts";
import { usePage } from "./context.ts";
import { useKeys } from "./keys.ts";
import { go, hrefOf, type Route, replace } from "./route.ts";

const MAX_EXCERPT_LINES = 16;

/** A part that the students' pages have too. `markup` has escaped all that is not ours. */
export function Html({ content, class: name }: { content: Content; class?: string }): VNode {
  return <div class={name} dangerouslySetInnerHTML={{ __html: markup`${content}`.source }} />;
}

export function StudentLink({ result, route }: { result: Result; route?: Route }): VNode {
  const { id, name } = usePage().shown(result);
  return (
    <a href={hrefOf({ ...route, student: id })} data-student={id}>
      {printable(name || id)}
    </a>
  );
}

/** A student with their id, their mark and what the gradebook holds, on one line. */
export function StudentLine({ result, route }: { result: Result; route?: Route }): VNode {
  const { id, name, gradebook } = usePage().shown(result);
  return (
    <div class="split">
      <span>
        <b>
          <StudentLink result={result} route={route} />
        </b>{" "}
        {name && name !== id && <span class="soft">{printable(id)}</span>}
      </span>
      <span>
        {markOf(result)} {gradebook && <span class="soft">· gradebook: {gradebookWords(gradebook)}</span>}
      </span>
    </div>
  );
}

/** What is in doubt and what to do about it, with the grader's own words and the code concerned. */
export function Concern({ doubt, result }: { doubt: Doubt; result: Result }): VNode {
  const { title, advice } = CONCERN_WORDS[doubt.kind];
  const inChecks = result.checks
    .filter(({ id }) => doubt.checks?.includes(id))
    .flatMap((check) => placeOf(check) ?? []);
  // The rivals of a file are shown whole, beside the decision.
  const places = doubt.kind === "several-files" ? [] : doubt.location ? [doubt.location] : inChecks;
  return (
    <section class="card doubt">
      <h2>{title}</h2>
      <p>{advice}</p>
      <p class="soft said">{printableBlock(doubt.message)}</p>
      {[...new Set(places.map((place) => excerptOf(result, place)))].map((excerpt) => (
        <pre key={excerpt}>{excerpt}</pre>
      ))}
    </section>
  );
}

export function QuestionCard({ question: { message, students } }: { question: OpenQuestion }): VNode {
  const { masked } = usePage();
  const { title, advice } = CONCERN_WORDS.spec;
  return (
    <section class="card doubt">
      <h2>{title}</h2>
      <p class="said">
        {message
          .split("\n")
          .map((line) => masked(line, students[0] as Result))
          .join("\n")}
      </p>
      <p class="soft">
        It concerns {count(students.length, "student")}. {advice}
      </p>
    </section>
  );
}

export function excerptOf({ sources }: Result, { file, line, endLine = line }: Location): string {
  const lines = linesOf(sources, file).slice(line - 1, Math.min(endLine, line + MAX_EXCERPT_LINES - 1));
  const numbered = lines.map((text, i) => `${String(line + i).padStart(4)}  ${text}`);
  return printableBlock([file, ...numbered, ...(endLine - line >= MAX_EXCERPT_LINES ? ["   …"] : [])].join("\n"));
}

interface StepperProps {
  up: { label: string; route: Route };
  /** The routes of the list that is being read, and the place of the open one in it. */
  routes: Route[];
  index: number;
}

/** The way back to a list, and through it. Going through adds no steps to the history, so Back returns to the list. */
export function Stepper({ up, routes, index }: StepperProps): VNode {
  const [previous, next] = [-1, 1].map((step) => {
    const route = index < 0 ? undefined : routes[index + step];
    return route && (() => replace(route));
  });
  useKeys({ Escape: () => go(up.route), ArrowLeft: previous, ArrowRight: next });
  return (
    <nav class="row stepper" aria-label="This list">
      <a href={hrefOf(up.route)}>← {up.label}</a>
      {index >= 0 && (
        <span class="soft">
          {index + 1} of {routes.length}
        </span>
      )}
      <button type="button" class="button" id="previous" aria-disabled={!previous} onClick={previous}>
        Previous
      </button>
      <button type="button" class="button" id="next" aria-disabled={!next} onClick={next}>
        Next
      </button>
    </nav>
  );
}

/** The first entries of a list, and the rest a click away. The rest lies outside its `details`, so that it is printed. */
export function ShortList(props: { entries: VNode[]; first: number; class: string; rest: string }): VNode {
  const rest = props.entries.slice(props.first);
  return (
    <>
      <ol class={`lines ${props.class}`}>{props.entries.slice(0, props.first)}</ol>
      {rest.length > 0 && (
        <>
          <details class="more fold">
            <summary>
              {rest.length} {props.rest}
            </summary>
          </details>
          <ol class={`lines ${props.class}`}>{rest}</ol>
        </>
      )}
    </>
  );
}

export function Gone({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="card doubt">
      {children} <a href={hrefOf({})}>See the whole class.</a>
    </p>
  );
}
