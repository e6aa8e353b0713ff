import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Edit, ReusableComment, WrittenChange } from "../../model/decision.ts";
import type { CheckResult, Location, Result } from "../../model/result.ts";
import { usePage } from "../../report/page/context.ts";
import { count, fileAndLine } from "../../report/wording.ts";
import { adding, removing, useConnection } from "./connection.ts";
import { Ask, type Field, KeyButton, type Offer, Offers, reasonField } from "./controls.tsx";
import { Decided, nameOf, shownText } from "./panels.tsx";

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
  const about = nameOf(page, result);
  const [editing, setEditing] = useState<string | undefined>(undefined);
  const defined = new Map(connection.last?.comments);
  const comments = [...defined].filter(([, { item }]) => item.toLowerCase() === check.id.toLowerCase());
  const given =
    connection.students.get(result.id)?.decisions.flatMap(({ change, isStale }) => (isStale ? [] : change)) ?? [];
  const placed = (key: string): WrittenChange[] =>
    given.filter(
      ({ comment, file, line }) => comment === key && (!cursor || (file === cursor.file && line === cursor.line)),
    );

  function toggle(key: string, { text }: ReusableComment): void {
    const removals = placed(key).map((change) => removing(result, change));
    const edits = removals.length > 0 ? removals : [adding(result, { comment: key, ...cursor })];
    void connection.decide(`${removals.length > 0 ? "Remove" : "Comment"} "${text}" (${about})`, edits);
  }

  /** An award is the item's points, so the comments that took some go. */
  const awarding = (points: string, reason?: string): Edit[] => [
    ...given
      .filter(({ comment }) => comments.some(([key, { take }]) => key === comment && take > 0))
      .map((it) => removing(result, it)),
    adding(result, { award: { [check.id]: points }, reason: reason || undefined }),
  ];
  const offers: Offer[] = [
    {
      key: "c",
      label: "New comment",
      fields: commentFields(),
      edits: (answers) => {
        const key = newKey(answers.text ?? "", defined);
        return [defining(key, check, answers), adding(result, { comment: key, ...cursor })];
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
  const holders = (key: string): number =>
    [...connection.students.values()].filter(({ decisions }) => decisions.some(({ change }) => change.comment === key))
      .length;
  const edit = (key: string): Offer => ({
    label: `Change it for ${count(holders(key), "student")}`,
    fields: commentFields(defined.get(key)),
    edits: (answers) => [defining(key, check, answers)],
  });

  return (
    <section class="card decide">
      <h2 class="split">
        <span>{check.id}</span>
        <span id="awarded">
          {check.status === "unmarked" ? `${check.maxScore} to mark` : `${check.score} / ${check.maxScore}`}
        </span>
      </h2>
      <p class="soft">
        {cursor ? `Comments go on ${shownText(page, result, fileAndLine(cursor))}.` : "Comments are about the whole."}
      </p>
      <ul class="stamps">
        <li>
          <KeyButton
            shortcut="0"
            isPressed={check.status === "passed"}
            onPress={() => void connection.decide(`Full marks (${about})`, awarding("100%"))}
          >
            Full marks <b>{check.maxScore}</b>
          </KeyButton>
        </li>
        {comments.map(([key, comment], i) => (
          <li key={key}>
            <KeyButton
              shortcut={NUMBER_KEYS[i]}
              isPressed={placed(key).length > 0}
              onPress={() => toggle(key, comment)}
            >
              {comment.text} <b>{comment.take > 0 ? `−${comment.take}` : 0}</b>
            </KeyButton>
            <button type="button" class="quiet" aria-label={`Edit "${comment.text}"`} onClick={() => setEditing(key)}>
              Edit
            </button>
          </li>
        ))}
      </ul>
      {editing && <Ask key={editing} offer={edit(editing)} about={check.id} onClose={() => setEditing(undefined)} />}
      <Offers offers={offers} about={about} />
      <Decided result={result} isListed={({ award, remark, line }) => Boolean(award || remark || line)} />
    </section>
  );
}

function commentFields(comment?: ReusableComment): Field[] {
  return [
    { name: "text", label: "Comment, which students see", kind: "words", value: comment?.text },
    { name: "take", label: "Points off", kind: "points", value: comment?.take ?? 1 },
  ];
}

function defining(key: string, check: CheckResult, { text = "", take = "" }: Record<string, string>): Edit {
  return { kind: "define", key, comment: { item: check.id, take: Number(take.replace(",", ".")), text } };
}

/** The comment's first words, so that the file can be read, and a random end, so that two markers' keys differ. */
function newKey(text: string, defined: Map<string, ReusableComment>): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const key = [...words.slice(0, WORDS_IN_KEY), crypto.randomUUID().slice(0, 3)].join("-");
  return defined.has(key) ? newKey(text, defined) : key;
}
