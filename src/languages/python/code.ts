import { isProgram } from "../../model/signature.ts";
import type { MethodKey } from "../../model/steps.ts";
import { kindOf, type TypeKind, type ValueType } from "../../model/value-type.ts";
import { stemOf } from "../given.ts";
import type { Links } from "../match/links.ts";
import type { Module } from "./compiler.ts";
import type { Imports } from "./imports.ts";
import type { PythonClass } from "./outline.ts";
import type { Setting } from "./setting.ts";
import type { TestsCode } from "./tests.ts";

/** What the runner is told of a program, besides its bindings. */
export interface PythonCode {
  /** By path. */
  modules: Record<string, { name: string; marshalled: string; imports: Record<string, string> }>;
  /** For each `main` that is run by running a file from top to bottom, that file. Any other is simply called. */
  scripts: Record<MethodKey, string>;
  /** Unless it does, its modules need not be run again for each case. */
  keepsState: boolean;
  /** The methods whose first parameter is the object. */
  takeSelf: MethodKey[];
  /** What each type that the bindings name means for its values. */
  kinds: Record<string, TypeKind>;
  /** The methods that are read and not called: properties, and the attributes that stand for them. */
  attributes: MethodKey[];
  setting: Setting;
  tests?: TestsCode;
}

export function codeFor(
  modules: Module[],
  classes: PythonClass[],
  { bindings }: Links,
  imports: Imports,
  setting: Setting,
): PythonCode {
  const keepsState = modules.some((module) => module.keepsState);
  const code: PythonCode = { modules: {}, scripts: {}, keepsState, takeSelf: [], kinds: {}, attributes: [], setting };
  for (const { path, marshalled } of modules)
    code.modules[path] = { name: stemOf(path), marshalled, imports: imports.targetsOf(path) };
  for (const [key, { owner, name, takes, returns }] of Object.entries(bindings)) {
    const type = classes.find(({ runtimeName }) => runtimeName === owner);
    const method = type?.methods.find(({ runtimeName }) => runtimeName === name);
    if (method?.takesSelf) code.takeSelf.push(key);
    if (method?.isAttribute) code.attributes.push(key);
    const { path, program } = modules.find((module) => module.path === type?.file) ?? {};
    if (path && isProgram(key) && (!method?.declared || program?.callsMain || program?.readsInput))
      code.scripts[key] = path;
    for (const named of [...takes, returns].flatMap(typesIn)) code.kinds[named.name] = kindOf(named);
  }
  return code;
}

function typesIn(type: ValueType): ValueType[] {
  return [type, ...type.args.flatMap(typesIn)];
}
