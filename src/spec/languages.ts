import { acceptedBy, whyTierLacks, whyUnfit } from "../languages/accepted.ts";
import { languageOfAll } from "../languages/choose.ts";
import { languageNamed, languagesFor } from "../languages/registry.ts";
import type { Spec } from "../model/spec.ts";
import { mistakeAt, type YamlFile } from "../support/yaml.ts";

/** Refuses a spec that names a language, or has its reference in one, which cannot do what the spec asks. */
export function refuseUnfitLanguages(file: YamlFile, spec: Spec): void {
  const named = [
    ...(spec.languages ?? []).map((name) => ({ key: "languages", entry: languageNamed(name) })),
    ...languagesFor(spec).flatMap((entry) => (entry.toolchain ? [{ key: "toolchain", entry }] : [])),
  ];
  for (const { key, entry } of named) {
    const reason = whyUnfit(entry, spec);
    if (reason) throw mistakeAt(file, [key], `Students cannot use ${entry.title}, since ${reason}.`);
  }
  if (acceptedBy(spec).length === 0)
    throw mistakeAt(
      file,
      [spec.languages ? "languages" : "rubric"],
      "Students could use no language. List at least one.",
    );
  const reference = spec.answeredBy.reference ?? [];
  const entry = reference.length > 0 ? languageOfAll(reference, spec) : undefined;
  const reason = entry && whyTierLacks(entry, spec, spec.caseSets);
  if (reason) throw mistakeAt(file, ["reference"], `The reference cannot be in ${entry.title}, since ${reason}.`);
}
