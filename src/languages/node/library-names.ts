import { builtinModules } from "node:module";

export async function libraryNames(words: string[]): Promise<string[]> {
  const membersOf = (owner: string, value: unknown): string[] =>
    words
      .filter((word) => [value, Object(value).prototype].some((held) => word in Object(held)))
      .map((word) => `${owner}.${word}`);
  const types = ["Array", "Map", "Math", "Number", "Object", "Set", "String"];
  const globals = [...types, ...words.filter((word) => word in globalThis)];
  const modules = words.filter((word) => builtinModules.includes(word));
  return [
    ...globals.flatMap((name) => [name, ...membersOf(name, Reflect.get(globalThis, name))]),
    ...modules.flatMap((name) => [name, ...membersOf(name, process.getBuiltinModule(name))]),
  ];
}
