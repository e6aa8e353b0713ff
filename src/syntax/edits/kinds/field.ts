import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { after, type Proposal, repair, signsOf } from "../proposal.ts";

const MAX_FIELDS = 10;

/** Mends the ways in which a value misses the field that it was meant for. */
export function* field(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const { grammar } = file;
  const fields = fieldsOf(file);
  const reference = grammar.referenceOf(node);
  const isOfObject = reference?.receiver && !/^[A-Z]/.test(reference.receiver.text);
  if (reference?.kind === "value" && isOfObject && fields.includes(reference.name.text))
    yield* fields.slice(0, MAX_FIELDS).map((other) => repair(reference.name, other, 0.2));
  if (reference?.kind === "value" && !reference.receiver && fields.includes(node.text)) yield* throughSelf(node, file);

  if (file.methods.get(node)?.name === "new") yield* forgotten(node, file);

  const [left, right] = [node.child("left"), node.child("right")];
  const source = right && grammar.referenceOf(right);
  const isTurned = source?.kind === "value" && fields.includes(source.name.text) && left?.role === "name";
  if (isTurned && right && signsOf(node, "assignment")[0]?.type === "=")
    yield repair(node, `${right.text} = ${left.text}`, 0.6);

  // In `int size = n`, a local variable hides the field.
  const declarator = node.parent?.role === "block" ? node.parts.at(-1) : undefined;
  const name = declarator?.type === "variable_declarator" && declarator.child("value") && declarator.child("name");
  if (name && fields.includes(name.text) && file.methodAround(node)?.owner)
    yield repair({ start: node.start, end: name.start }, grammar.hasImplicitSelf ? "" : ownField(file), 0.9);
}

/** In `name = name`, a field is meant on the left. */
function* throughSelf(name: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const isTarget = name.parent?.role === "increment" || (name.parent?.role === "assignment" && name.field === "left");
  const [declared] = file.declarationsOf(name);
  if (declared?.isField || (declared?.name === name && !isTarget) || !file.methodAround(name)?.owner) return;
  yield repair(name, ownField(file) + name.text, isTarget ? 0.8 : 0.2);
}

/** Stores a parameter that a constructor never uses, or gives a first value to a field that it never names. */
function* forgotten(method: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const body = method.child("body");
  const last = body?.parts.at(-1) ?? body?.children[0];
  if (!body || !last) return;
  const { selfWords, hasImplicitSelf, edits } = file.grammar;
  const used = new Set([...selfWords, ...body.descendants().map(({ text }) => text)]);
  const fields = fieldsOf(file, file.classAround(method)?.node);
  for (const { name, scope } of file.variables) {
    if (scope !== method || used.has(name.text)) continue;
    for (const field of fields.slice(0, MAX_FIELDS)) {
      const statement = edits.appended(`${ownField(file)}${field} = ${name.text}`);
      yield repair(after(last), statement, field === name.text ? 0.9 : 0.4);
    }
  }
  const unset = hasImplicitSelf ? [] : fields.filter((name) => !used.has(name));
  for (const field of unset.slice(0, MAX_FIELDS))
    for (const value of ["[]", "0", "{}"])
      yield repair(after(last), edits.appended(`${ownField(file)}${field} = ${value}`), 0.3);
}

function ownField({ grammar }: ParsedFile): string {
  return grammar.edits.ownField ?? `${grammar.selfWords[0]}.`;
}

const knownFields = new WeakMap<object, string[]>();

/** The fields of a file, or of one class in it. Where assigning declares a field, one may only ever be read. */
function fieldsOf(file: ParsedFile, within?: SyntaxNode): string[] {
  const known = knownFields.get(within ?? file);
  if (known) return known;
  const { grammar, variables, nodes } = file;
  const used = nodes.flatMap((node) => {
    const reference = node.parts.length > 1 ? grammar.referenceOf(node) : undefined;
    return reference?.kind === "value" && grammar.selfWords.includes(reference.receiver?.text ?? "")
      ? reference.name
      : [];
  });
  const declared = variables.filter(({ isField }) => isField).map(({ name }) => name);
  const fields = [
    ...new Set([...declared, ...used].filter((name) => within?.contains(name) ?? true).map(({ text }) => text)),
  ];
  knownFields.set(within ?? file, fields);
  return fields;
}
