import { parse } from "@babel/parser";
import { importsOf } from "./syntax.ts";

/** The relative specifiers that a script imports, exports from or requires. */
export function relativeImports(text: string): string[] {
  try {
    const { program } = parse(text, {
      sourceType: "unambiguous",
      plugins: ["typescript", "decorators"],
      errorRecovery: true,
      createImportExpressions: true,
      attachComment: false,
    });
    return importsOf(program).filter((specifier) => specifier.startsWith("."));
  } catch {
    // The build reports the syntax error, with its place.
    return [];
  }
}
