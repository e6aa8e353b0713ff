import highlighter from "highlight.js/lib/core";
import cpp from "highlight.js/lib/languages/cpp";
import java from "highlight.js/lib/languages/java";
import python from "highlight.js/lib/languages/python";
import typescript from "highlight.js/lib/languages/typescript";
import { markup } from "../markup.ts";
import { printableBlock } from "../printable.ts";

/** The grammars match patterns, whose time may grow faster than the text. Longer text is data, and stays plain. */
const MAX_FILE_LENGTH = 50_000;
const MAX_LINE_LENGTH = 500;
/** A class's pages are written again after each decision, and its code is as it was. */
const MAX_REMEMBERED_LENGTH = 20_000_000;

// Each grammar knows the endings of its own files, and those of C and JavaScript are parts of two of them.
for (const [name, grammar] of Object.entries({ cpp, java, python, typescript }))
  highlighter.registerLanguage(name, grammar);
highlighter.registerAliases("c", { languageName: "cpp" });
highlighter.registerAliases(["js", "mjs", "cjs"], { languageName: "typescript" });

const remembered = new Map<string, string[]>();
let rememberedLength = 0;

/** A file's lines as HTML, coloured if its language is known. */
export function colouredLines(path: string, lines: string[]): string[] {
  const [language, text] = [path.split(".").at(-1)?.toLowerCase() ?? "", lines.join("\n")];
  const isTooLong = text.length > MAX_FILE_LENGTH || lines.some(({ length }) => length > MAX_LINE_LENGTH);
  if (isTooLong || !highlighter.getLanguage(language)) return markup`${text}`.source.split("\n");
  const key = `${language} ${text}`;
  const known = remembered.get(key);
  if (known) return known;
  const { value } = highlighter.highlight(printableBlock(text), { language, ignoreIllegals: true });
  const coloured = closedAtEachLine(value);
  rememberedLength += value.length;
  if (rememberedLength <= MAX_REMEMBERED_LENGTH) remembered.set(key, coloured);
  return coloured;
}

/** A comment or a text may run over several lines, and each line is an element of its own. */
function closedAtEachLine(html: string): string[] {
  const open: string[] = [];
  return html.split("\n").map((line) => {
    const start = open.join("");
    for (const [tag] of line.matchAll(/<[^>]+>/g)) {
      if (tag === "</span>") open.pop();
      else open.push(tag);
    }
    return start + line + "</span>".repeat(open.length);
  });
}
