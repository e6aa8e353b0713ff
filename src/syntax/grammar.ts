import type { EditGrammar } from "./edits/proposal.ts";
import type { LibraryGrammar } from "./library.ts";
import type { MendGrammar } from "./mends/mend.ts";
import type { SyntaxNode, Tree } from "./tree.ts";
import type { VariantGrammar } from "./variants/variant-grammar.ts";

/**
 * Describes a language to this layer. A function named `...Of` is asked about any node, and answers with nothing
 * where the node is not of its kind.
 */
export interface Grammar {
  parse(text: string): Tree;
  literalOf(node: SyntaxNode): Literal | undefined;
  classOf(node: SyntaxNode): ClassHeader | undefined;
  /** A method, a constructor or a function with a name. One without a name is part of the code around it. */
  methodOf(node: SyntaxNode): MethodHeader | undefined;
  /** The variables that the node declares. */
  variablesOf(node: SyntaxNode): Variable[];
  importsOf(node: SyntaxNode): Import[];
  /** The name, member or type that the node uses or calls. A declaration is no reference. */
  referenceOf(node: SyntaxNode): Reference | undefined;
  /** The type that an expression plainly has, as `new Scanner(in)` does. Literals and variables are not asked about. */
  typeOf(node: SyntaxNode): string | undefined;
  /** Whether the node is a comment in all but form, as a docstring is. */
  isDocumentation?(node: SyntaxNode): boolean;
  /** The words by which a method names its own object or class. */
  selfWords: string[];
  /** The expressions by which a file names the object that holds its own functions. */
  ownModule?: string[];
  /** A method's code reaches the members of its class by their bare names, and a variable never hides a method. */
  hasImplicitSelf: boolean;
  /** A `break` in a switch ends its case, and not the loop around it. */
  breakEndsCase: boolean;
  edits: EditGrammar;
  mends: MendGrammar;
  variants: VariantGrammar;
  library: LibraryGrammar;
}

export type Literal =
  | { kind: "integer" | "real"; value: number }
  | { kind: "truth"; value: boolean }
  | {
      kind: "text" | "character";
      /** What stands between the quotes, cut where expressions are put into it. */
      pieces: Span[];
    };

export interface Span {
  start: number;
  end: number;
}

export interface ClassHeader {
  name: string;
  /** The classes and interfaces that it extends or implements. */
  parents: string[];
  /** The node is one method, which is written outside the class that it belongs to. */
  isPart?: boolean;
  /** It only groups functions, which reach each other by their bare names. */
  isNamespace?: boolean;
}

export interface MethodHeader {
  /** `new` for a constructor. */
  name: string;
  /** The type of its result, where that is declared. */
  returns?: string;
  /** Present where methods of one name are told apart by their parameters. */
  overload?: { types: string[]; takesMore: boolean };
}

export interface Variable {
  name: SyntaxNode;
  /** The code in which its name is known; for a field, its class. */
  scope: SyntaxNode;
  isField?: boolean;
  /** The compiler lets nothing be assigned to it. */
  isConstant?: boolean;
  /** Without type arguments. Every language uses `int`, `double`, `char`, `boolean` and `String` for its own. */
  type?: string;
  value?: SyntaxNode;
}

export interface Import {
  /** The names from the outermost package to what is imported. */
  path: string[];
  /** The name that it gets in this file, or `*` for each of its members under its own name. */
  as: string;
}

export interface Reference {
  kind: "call" | "construction" | "type" | "value";
  name: SyntaxNode;
  /** What stands before the dot. */
  receiver?: SyntaxNode;
  /** Absent where a method is only handed on, to be called later. */
  arguments?: SyntaxNode[];
}
