import type { VNode } from "preact";
import type { Edit, Rule } from "../../model/decision.ts";
import { openQuestions } from "../../report/concerns.ts";
import { usePage } from "../../report/page/context.ts";
import { QuestionCard, ShortList, StudentLine } from "../../report/page/parts.tsx";
import { count } from "../../report/wording.ts";
import type { QuestionState } from "../protocol.ts";
import { useConnection } from "./connection.ts";
import { type Offer, Offers } from "./controls.tsx";

const FIRST_STUDENTS = 10;
const RULE_WORDS: Record<Rule, string> = {
  keep: "Keep the spec",
  accept: "Accept the class's answer too",
  drop: "Drop the case",
};

/** One question about the spec, with the rulings that settle it for all whom it concerns. */
export function QuestionView({ id }: { id: string }): VNode | null {
  const state = useConnection().last?.questions.find((question) => question.id === id);
  const open = openQuestions(usePage().results).find((question) => question.id === id);
  if (!state) return null;
  const offer = (key: string, rule: Rule): Offer => {
    const effect = rule === "keep" ? "" : `, which raises ${count(state.gainers[rule], "mark")}`;
    return { key, label: wordsFor(state, rule) + effect, edits: () => [ruling(state, rule)] };
  };
  const offers = [
    offer("k", "keep"),
    ...(state.hasAnswers ? [offer("c", "accept")] : []),
    ...(state.hasAnswers || state.gainers.drop > 0 ? [offer("d", "drop")] : []),
  ];
  const students = open?.students.map((result) => (
    <li key={result.id}>
      <StudentLine result={result} />
    </li>
  ));
  return (
    <>
      <h1>{state.title}</h1>
      {open && <QuestionCard question={open} />}
      <section class="card decide">{state.rule ? <Rulings questions={[state]} /> : <Offers offers={offers} />}</section>
      <ShortList entries={students ?? []} first={FIRST_STUDENTS} class="concerned" rest="more" />
    </>
  );
}

/** Each with a way to take it back, which puts its question in the queue again. */
export function Rulings({ questions }: { questions: QuestionState[] }): VNode {
  const connection = useConnection();
  return (
    <ul class="lines">
      {questions.map((question) => {
        const told = `${question.title}: ${wordsFor(question, question.rule ?? "keep")}`;
        const takeBack = (): void =>
          void connection.decide({ label: `Take back (${told})`, edits: [ruling(question)] });
        return (
          <li key={question.id} class="split">
            <span>{told}</span>
            <button type="button" class="quiet" onClick={takeBack}>
              Take back
            </button>
          </li>
        );
      })}
    </ul>
  );
}

function wordsFor({ hasAnswers }: QuestionState, rule: Rule): string {
  return rule === "drop" && !hasAnswers ? "Charge nobody for it" : RULE_WORDS[rule];
}

function ruling({ id, title }: QuestionState, rule?: Rule): Edit {
  return { kind: "define", section: "rulings", key: id, value: rule && { rule, about: title } };
}
