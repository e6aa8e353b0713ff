import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Edit, ReusableComment } from "../../model/decision.ts";
import { fileAndLine } from "../../model/notebook.ts";
import type { CheckResult, Location, Result } from "../../model/result.ts";
import { usePage } from "../../report/page/context.ts";
import { count } from "../../report/wording.ts";
import type { ListedDecision, StudentState } from "../protocol.ts";
import { adding, removing, useConnection } from "./connection.ts";
import { Ask, type Field, KeyButton, type Offer, Offers, reasonField } from "./controls.tsx";
import { Decided } from "./panels.tsx";

const NUMBER_KEYS = "123456789";
const WORDS_IN_KEY = 4;

interface Props {
  result: Result;
  check: CheckResult;
  /** The line that a comment goes on. Without one, it is about the whole. */
  cursor?: Location;
}

/** The reusable comments of a manual item on the number keys, and the other ways to mark it. */
export function ItemPanel({ result, check, cursor }: Props): VNode {
  const connection = useConnection();
  const page = usePage();
  const [opened, setOpened] = useState<Offer | undefined>(undefined);
  const defined = new Map(connection.last?.comments);
  const comments = [...defined].filter(([, { item }]) => item.toLowerCase() === check.id.toLowerCase());
  const given = connection.students.get(result.id)?.decisions.filter(({ standing }) => standing === "applied") ?? [];
  const placesOf = (key: string): ListedDecision[] => given.filter(({ change }) => change.comment === key);
  const decide = (label: string, edits: Edit[]): void => void connection.decide({ label, edits });

  function toggle(key: string, { text }: ReusableComment): void {
    const here = placesOf(key).filter(
      ({ change }) => !cursor || (change.file === cursor.file && change.line === cursor.line),
    );
    const rest = placesOf(key).length > here.length ? " from this line; it is still given elsewhere" : "";
    const removals = here.map((decision) => removing(result, decision));
    if (removals.length > 0) decide(`Remove "${text}"${rest}`, removals);
    else decide(`Comment "${text}"`, [adding(result, { comment: key, ...cursor })]);
  }

  /** An award is the item's points, so the comments that are there already stay as words. */
  const awarding = (points: string, reason?: string): Edit[] => {
    const includesComments = comments.some(([key]) => placesOf(key).length > 0) || undefined;
    return [adding(result, { award: { [check.id]: points }, reason: reason || undefined, includesComments })];
  };
  const offers: Offer[] = [
    {
      key: "c",
      label: "New comment",
      fields: commentFields({ text: "", take: Math.min(1, check.maxScore) }),
      edits: (answers) => {
        const key = newKey(answers.text ?? "", defined);
        // With its place noted, an undo can put the comment back there after it is deleted.
        const isOrdered = comments.every(([, { order }]) => order !== undefined);
        const order = isOrdered ? (comments.at(-1)?.[1].order ?? -1) + 1 : undefined;
        return [defining(key, { ...commentOf(check, answers), order }), adding(result, { comment: key, ...cursor })];
      },
    },
    {
      key: "a",
      label: "Award points",
      fields: [
        { name: "points", label: `Out of ${check.maxScore}`, kind: "points" },
        { ...reasonField(), isOptional: true },
      ],
      edits: ({ points = "", reason }) => awarding(points, reason),
    },
    {
      key: "r",
      label: "Remark",
      fields: [{ name: "remark", label: "For this student alone, at no cost", kind: "words" }],
      edits: ({ remark }) => [adding(result, { remark, ...cursor })],
    },
  ];
  const holdersOf = (key: string): StudentState[] =>
    [...connection.students.values()].filter(({ decisions }) => decisions.some(({ change }) => change.comment === key));
  const inOrder = (list: typeof comments): Edit[] =>
    list.map(([key, comment], order) => defining(key, { ...comment, order }));
  const editing = (key: string, comment: ReusableComment): Offer => ({
    label: `Change it for ${count(holdersOf(key).length, "student")}`,
    fields: commentFields(comment),
    edits: (answers) => [defining(key, { ...comment, ...commentOf(check, answers) })],
  });
  const deleting = (key: string, { text }: ReusableComment): Offer => ({
    label: `Delete "${text}", and take it from ${count(holdersOf(key).length, "student")}`,
    fields: [],
    edits: () => [
      ...holdersOf(key).flatMap(({ result, decisions }) =>
        decisions.filter(({ change }) => change.comment === key).map((decision) => removing(result, decision)),
      ),
      defining(key, undefined),
    ],
  });
  const moveUp = (i: number): void =>
    decide("Reorder the comments", inOrder(comments.toSpliced(i - 1, 2, ...comments.slice(i - 1, i + 1).reverse())));

  return (
    <section class="card decide">
      <h2 class="split">
        <span>{check.id}</span>
        <span id="awarded">
          {check.status === "unmarked" ? `${check.maxScore} to mark` : `${check.score} / ${check.maxScore}`}
        </span>
      </h2>
      <p class="soft">
        {cursor ? `Comments go on ${page.masked(fileAndLine(cursor), result)}.` : "Comments are about the whole."}
      </p>
      <ul class="stamps">
        <li>
          <KeyButton
            shortcut="0"
            isPressed={check.status === "passed"}
            onPress={() => check.status !== "passed" && decide("Full marks", awarding("100%"))}
          >
            Full marks <b>{check.maxScore}</b>
          </KeyButton>
        </li>
        {comments.map(([key, comment], i) => (
          <li key={key}>
            <KeyButton
              shortcut={NUMBER_KEYS[i]}
              isPressed={placesOf(key).length > 0}
              onPress={() => toggle(key, comment)}
            >
              {comment.text} <b>{comment.take > 0 ? `−${Math.min(comment.take, check.maxScore)}` : 0}</b>
            </KeyButton>
            <button
              type="button"
              class="quiet"
              aria-label={`Edit "${comment.text}"`}
              onClick={() => setOpened(editing(key, comment))}
            >
              Edit
            </button>
            <button
              type="button"
              class="quiet sign"
              aria-label={`Move "${comment.text}" up`}
              disabled={i === 0}
              onClick={() => moveUp(i)}
            >
              ↑
            </button>
            <button
              type="button"
              class="quiet sign"
              aria-label={`Delete "${comment.text}"`}
              onClick={() => setOpened(deleting(key, comment))}
            >
              ✕
            </button>
          </li>
        ))}
      </ul>
      {opened && <Ask key={JSON.stringify(opened)} offer={opened} onClose={() => setOpened(undefined)} />}
      <Offers offers={offers} />
      <Decided result={result} isListed={({ award, remark, comment }) => Boolean(award || remark || comment)} />
    </section>
  );
}

function commentFields({ text, take }: Pick<ReusableComment, "text" | "take">): Field[] {
  return [
    { name: "text", label: "Comment, which students see", kind: "words", value: text },
    { name: "take", label: "Points off", kind: "points", value: take },
  ];
}

function commentOf(check: CheckResult, { text = "", take = "" }: Record<string, string>): ReusableComment {
  return { item: check.id, take: Number(take.replace(",", ".")), text };
}

function defining(key: string, value: ReusableComment | undefined): Edit {
  return { kind: "define", section: "comments", key, value };
}

/** The comment's first words, so that the file can be read, and a random end, so that two markers' keys differ. */
function newKey(text: string, defined: Map<string, ReusableComment>): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const key = [...words.slice(0, WORDS_IN_KEY), crypto.randomUUID().slice(0, 3)].join("-");
  return defined.has(key) ? newKey(text, defined) : key;
}
