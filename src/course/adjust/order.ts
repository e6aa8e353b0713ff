import { isDeepStrictEqual } from "node:util";
import { actionOf, decisionKey, replaces } from "../../model/decision.ts";
import type { Doubt } from "../../model/doubt.ts";
import type { Result } from "../../model/result.ts";
import { describeChange } from "../../report/decision-words.ts";
import { shortHash } from "../../support/short-hash.ts";
import type { Adjustments } from "./adjustments.ts";
import type { Decision } from "./adjustments-file.ts";

/** A decision is `stale` if it was about another hand-in than the one that is there now. */
export type Standing = "applied" | "replaced" | "stale";

/**
 * One student's decisions from several files, in the order in which they were made. A typed one has no time, and keeps
 * its place after the one above it. What an earlier file holds too counts once.
 */
export function inOneList(lists: Decision[][]): Decision[] {
  const timed: { decision: Decision; time: number }[] = [];
  for (const list of lists) {
    const earlier = new Map(timed.map(({ decision }) => [decisionKey(decision.written), decision]));
    let time = 0;
    for (const decision of list) {
      time = Math.max(time, timeOf(decision));
      const copy = earlier.get(decisionKey(decision.written));
      if (copy) copy.heldIn = [...copy.heldIn, ...decision.heldIn];
      else timed.push({ decision: { ...decision }, time });
    }
  }
  return timed.sort((a, b) => a.time - b.time).map(({ decision }) => decision);
}

export function timeOf({ change }: Decision): number {
  return Date.parse(change.decided ?? "") || 0;
}

/** What a later decision lists under `replaces`, to say that its maker saw this one. */
export function nameOf({ written }: Decision): string {
  return shortHash(decisionKey(written));
}

export function standingsOf(decisions: Decision[], { fingerprint }: Pick<Result, "fingerprint">): Standing[] {
  const isStale = ({ handIn }: Decision): boolean => Boolean(handIn && fingerprint && handIn !== fingerprint);
  return decisions.map((decision, i) => {
    const peers = decisions.slice(i + 1).filter((later) => !isStale(later) || later.handIn === decision.handIn);
    if (peers.some((later) => overrules(later, decision))) return "replaced";
    return isStale(decision) ? "stale" : "applied";
  });
}

/** The decisions that hold for this hand-in, and a doubt about each of the others that a person has to see. */
export function decisionsInForce(
  result: Result,
  { students, comments }: Adjustments,
): { inForce: Decision[]; doubts: Doubt[] } {
  const told = ({ written }: Decision): string => describeChange(written, comments.get(written.comment ?? ""));
  const all = students.get(result.id) ?? [];
  const standings = standingsOf(all, result);
  const doubts = all.flatMap((decision, i): Doubt[] => {
    // Once an accepted doubt is about another hand-in, it is simply asked again.
    if (standings[i] === "stale" && !decision.change.accept) {
      return [
        { kind: "stale-decision", message: `Decided for an earlier hand-in, and not applied: ${told(decision)}` },
      ];
    }
    const later = all.slice(i + 1).filter((it) => overrules(it, decision));
    const winner = later.at(-1);
    if (standings[i] !== "replaced" || !winner || later.some((it) => knowsOf(it, decision))) return [];
    const message = `${winner.file.path} is applied (${told(winner)}), and not ${decision.file.path} (${told(decision)}).`;
    return [{ kind: "markers-disagree", message }];
  });
  return { inForce: all.filter((_, i) => standings[i] === "applied"), doubts };
}

function overrules(later: Decision, earlier: Decision): boolean {
  return replaces(later.written, earlier.written) || isEditedCopy(later, earlier);
}

/** A file was copied, and then this decision was changed in one of the two. It must not count twice. */
function isEditedCopy(a: Decision, b: Decision): boolean {
  if (shareAFile(a, b) || actionOf(a.written) !== actionOf(b.written)) return false;
  if (a.change.decided || b.change.decided) return a.change.decided === b.change.decided;
  return Boolean(a.change.add ?? a.change.take) && a.change.reason === b.change.reason;
}

function knowsOf(later: Decision, earlier: Decision): boolean {
  const named = later.change.replaces?.split(" ") ?? [];
  return shareAFile(later, earlier) || named.includes(nameOf(earlier)) || agree(later, earlier);
}

function shareAFile(a: Decision, b: Decision): boolean {
  return a.heldIn.some((path) => b.heldIn.includes(path));
}

function agree(a: Decision, b: Decision): boolean {
  const [first, second] = [a, b].map(({ change: { reason, handIn, name, decided, replaces, group, ...rest } }) => rest);
  return isDeepStrictEqual(first, second);
}
