import { Mistake } from "../model/errors.ts";
import type { SourceText } from "../model/result.ts";
import { isOverloadOf, MAIN_SIGNATURE, type Signature } from "../model/signature.ts";
import type { Spec } from "../model/spec.ts";
import { type KeyPath, mistakeAt, type YamlFile } from "../support/yaml.ts";
import { placed } from "./layers.ts";
import type { WrittenItem, WrittenSpec } from "./schema.ts";
import { parseOverloads, typeVariablesOf } from "./signature.ts";
import { testFilesOf } from "./unit-tests.ts";

/** The classes and methods that students write. `unnamed` is the name to use if the spec leaves it to them. */
export function readClasses(
  file: YamlFile,
  written: WrittenSpec,
  unnamed: string,
  reference: SourceText[] = [],
): Pick<Spec, "className" | "classes" | "methods"> {
  if (written.classes && (written.class || written.methods))
    throw mistakeAt(file, ["classes"], '"classes" takes the place of "class" and "methods". Keep one or the other.');
  const declared = Object.entries(
    written.classes ?? {
      [written.class ?? unnamed]: { methods: written.methods ?? (isOnlyTested(written) ? [] : [MAIN_SIGNATURE]) },
    },
  );
  const entries = declared.map(([head, type]) => [head.replace(/\s*<.*/, ""), type] as const);
  const names = entries.map(([name]) => name);
  const [className] = names;
  if (!className) throw mistakeAt(file, ["classes"], "There is no class here. Add one, with its methods.");

  const methods: Signature[] = [];
  const heads = [...declared.map(([head]) => `class ${head} {`), ...reference.map(({ text }) => text)].join("\n");
  for (const [place, [name, type]] of entries.entries()) {
    const scope = { classNames: names, typeVariables: typeVariablesOf(name, heads) };
    const path: KeyPath = written.classes ? ["classes", declared[place]?.[0] ?? name, "methods"] : ["methods"];
    type?.methods?.forEach((text, at) => {
      placed(file, [], [...path, at], () => {
        for (const signature of parseOverloads(text, name, scope))
          methods.push(numbered(type.interface ? withPublic(signature) : signature, methods, text));
      });
    });
  }
  const classes = entries.map(([name, type]) => ({
    name,
    anyName: written.classes || written.class ? undefined : true,
    extends: type?.extends,
    implements: type?.implements === undefined ? undefined : [type.implements].flat(),
    interface: type?.interface,
    abstract: type?.abstract,
  }));
  return { className, classes, methods };
}

/** Tests say for themselves what they call, so a rubric that runs nothing else asks for no `main`. */
function isOnlyTested({ rubric = {} }: WrittenSpec): boolean {
  const items = Object.values(rubric);
  const hasTests = (item: WrittenItem): boolean => testFilesOf(item).length > 0;
  const runsNothing = ({ manual, source, parts }: WrittenItem): unknown =>
    manual ?? source ?? (parts && Object.values(parts).every((part) => part.source));
  return items.some(hasTests) && items.every((item) => hasTests(item) || runsNothing(item));
}

/** Gives an overload a key of its own. */
function numbered(signature: Signature, earlier: Signature[], text: string): Signature {
  const overloads = earlier.filter(({ key }) => isOverloadOf(key, signature.key));
  const typesOf = ({ parameters }: Signature): string => parameters.map(({ type }) => type).join();
  if (overloads.some((other) => typesOf(other) === typesOf(signature)))
    throw new Mistake(`"${text}" has the name and the parameters of an earlier method. Keep one.`);
  return overloads.length === 0 ? signature : { ...signature, key: `${signature.key}#${overloads.length + 1}` };
}

function withPublic(signature: Signature): Signature {
  return { ...signature, modifiers: [...new Set(["public", ...signature.modifiers])] };
}
