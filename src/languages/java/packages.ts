/** A package declaration, and the comments above it. */
const DECLARATION = /^((?:\s|\/\/[^\r\n]*[\r\n]|\/\*(?:[^*]|\*(?!\/))*\*\/)*)package\s+([^\s;]+)\s*;/;

/** Empty for the default package. */
export function packageOf(text: string): string {
  return DECLARATION.exec(text)?.[2] ?? "";
}

/** Moves a file into a package, out of any that it is in. Its line numbers stay. */
export function inPackage(text: string, name: string): string {
  const bare = text.replace(DECLARATION, "$1");
  return name ? `package ${name}; ${bare}` : bare;
}
