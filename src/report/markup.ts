import { printableBlock } from "./printable.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** HTML or XML that is ours, and so is not escaped again. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** A template in which every value is text unless it is itself Markup. Attributes take double quotes. */
export function markup(template: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(template.map((piece, i) => piece + sourceOf(values[i])).join(""));
}

function sourceOf(content: Content): string {
  if (content === false || content === undefined) return "";
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(sourceOf).join("");
  return printableBlock(String(content)).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}
