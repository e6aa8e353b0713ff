import { sameStem, stemOf } from "../languages/given.ts";
import { UsageError } from "../model/errors.ts";
import type { Spec } from "../model/spec.ts";
import type { Submission } from "../model/submission.ts";
import { squashed } from "../syntax/spelling.ts";
import { builtInNames, locateSpec } from "./locate.ts";
import { isPack } from "./pack/is-pack.ts";
import type { SpecOutline } from "./read.ts";

/** Loads a built-in spec by its name, or a spec's folder, its YAML file or a student pack by its path. */
export async function loadSpec(nameOrPath: string): Promise<Spec> {
  const path = locateSpec(nameOrPath);
  return (await isPack(path))
    ? (await import("./pack/pack.ts")).readPack(path)
    : (await import("./read.ts")).readSpec(path);
}

/** The built-in spec whose class and method names these files use most. */
export async function specThatFits({ sources, problem }: Submission, fileName: string): Promise<Spec> {
  const words = new Set(sources.flatMap(({ text }) => text.split(/[^\w$]+/)).map(squashed));
  const { readOutline } = await import("./read.ts");
  const specs = await Promise.all(builtInNames().map((name) => readOutline(locateSpec(name))));
  const fit = ({ className, methods, handIn }: SpecOutline): number => {
    const names = [...new Set(methods.map(({ name }) => name))].filter((name) => name !== "new");
    const isNamed =
      sources.some(({ path }) => sameStem(stemOf(path), className)) ||
      [className, handIn?.zip.split(".")[0]].some((name) => name && fileName.match(/^\w*/)?.[0] === name);
    return names.filter((name) => words.has(squashed(name))).length / names.length + (isNamed ? 0.5 : 0);
  };
  const [best] = specs.filter((spec) => fit(spec) >= 0.5).sort((a, b) => fit(b) - fit(a));
  if (best) return best.whole();
  throw new UsageError(
    `${problem?.reason ?? "These files fit no built-in spec."} Add --spec with your instructor's .pack file or spec folder, or with one of: ${builtInNames().join(", ")}.`,
  );
}
