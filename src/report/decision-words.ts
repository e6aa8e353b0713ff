import type { ReusableComment, WrittenChange } from "../model/decision.ts";
import type { DoubtKind } from "../model/doubt.ts";
import { CONCERN_WORDS } from "./concerns.ts";

/** A change as an instructor would say it, with its reason. */
export function describeChange(change: WrittenChange, comment?: ReusableComment): string {
  const place = change.line ? ` (${change.file}:${change.line})` : "";
  return `${actionWords(change, comment)}${place}${change.reason ? `: ${change.reason}` : ""}`;
}

function actionWords(change: WrittenChange, comment?: ReusableComment): string {
  if (change.add) return `Add ${change.add}`;
  if (change.take) return `Take ${change.take}`;
  if (change.set) return `Set the mark to ${change.set}`;
  if (change.waive) return `Waive ${change.waive}`;
  if (change.extend) return `Extension (${change.extend})`;
  if (change.daysLate) return `Days late (${change.daysLate})`;
  if (change.award)
    return Object.entries(change.award)
      .map(
        ([item, points]) =>
          `Award ${points} for ${item}${change.includesComments ? ", the comments above included" : ""}`,
      )
      .join(", ");
  if (change.comment) return `Comment "${comment?.text ?? change.comment}"${comment?.take ? `, −${comment.take}` : ""}`;
  if (change.remark) return `Remark "${change.remark}"`;
  if (change.accept) return `Accept "${CONCERN_WORDS[change.accept as DoubtKind].title}"`;
  if (change.grade) return `Grade ${change.grade}`;
  return change.sameAs ? `Give the mark of ${change.sameAs}` : "Take the salvaged mark";
}
