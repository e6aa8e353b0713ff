import type { Node } from "@babel/types";
import type { Module } from "./module.ts";
import { nameOf, walk } from "./syntax.ts";

/**
 * Whether anything can outlive a call: a variable of the module, which may be a pattern that remembers where it last
 * matched, a static field, a name that was never declared, or a property of a function or of a built-in object.
 */
export function mayKeepState({ program }: Module): boolean {
  const declared = program.body.map((node) => ("declaration" in node ? (node.declaration ?? node) : node));
  let found =
    program.sourceType === "script" || declared.some(({ type }) => !/^(Function|Class|Import)Declaration$/.test(type));
  const lasting = new Set(declared.flatMap((node) => ("id" in node ? nameOf(node.id) : [])));
  walk(program, (node) => {
    const target = node.type === "AssignmentExpression" ? node.left : node.type === "UpdateExpression" && node.argument;
    const holder = target && "object" in target ? rootOf(target) : "";
    found ||=
      node.type === "StaticBlock" ||
      ("static" in node && node.static === true && node.type.endsWith("Property")) ||
      (holder !== "" && (lasting.has(holder) || holder in globalThis)) ||
      ("static" in node && node.static === true && setsThis(node));
  });
  return found;
}

/** In a static method `this` is the class, which lasts. */
function setsThis(method: Node): boolean {
  let found = false;
  walk(method, (node) => {
    found ||=
      node.type === "AssignmentExpression" && "object" in node.left && node.left.object.type === "ThisExpression";
  });
  return found;
}

/** The first name in `a.b[c].d`. */
function rootOf(node: Node): string {
  return "object" in node ? rootOf(node.object) : nameOf(node);
}
