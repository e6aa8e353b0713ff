import { Mistake } from "../model/errors.ts";
import { type KeyPath, mistakeAt, type YamlFile } from "../support/yaml.ts";

/** A mapping of the YAML and where it stands. A case may take keys from the check and the item around it. */
export interface Layer<T> {
  value: T;
  path: KeyPath;
}

export function flatten<T>(layers: Layer<T>[]): T {
  return Object.assign({}, ...layers.map(({ value }) => value));
}

/** The path of a key in the innermost layer that has it. */
export function pathTo(layers: Layer<object>[], key: KeyPath): KeyPath {
  const layer = layers.findLast(({ value }) => Object.hasOwn(value, key[0] ?? "")) ?? layers.at(-1);
  return [...(layer?.path ?? []), ...key];
}

/** Gives a Mistake that `read` throws the place of that key. */
export function placed<T>(file: YamlFile, layers: Layer<object>[], key: KeyPath, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Mistake ? mistakeAt(file, pathTo(layers, key), error.message) : error;
  }
}
