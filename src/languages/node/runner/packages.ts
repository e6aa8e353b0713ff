import { Case } from "./case.ts";

/** The two packages with which beginners read input. The real ones talk to a terminal device, which a runner lacks. */

function readAfter(prompt: unknown): string | null {
  const { terminal } = Case.now;
  terminal.print(typeof prompt === "string" ? prompt : "");
  return terminal.readLine();
}

export function promptSync(): (question?: string, preset?: unknown) => string | null {
  return (question, preset) => {
    const line = readAfter(question);
    return line === "" && typeof preset === "string" ? preset : line;
  };
}

function question(query?: string, options?: { defaultInput?: string; keepWhitespace?: boolean }): string {
  const line = readAfter(query);
  if (line === null) throw Case.now.stop("starved");
  return (options?.keepWhitespace ? line : line.trim()) || (options?.defaultInput ?? "");
}

const askingFor = (parse: (text: string) => number) => (query?: string, options?: { limitMessage?: string }) => {
  for (;;) {
    const number = parse(question(query));
    if (!Number.isNaN(number)) return number;
    Case.now.terminal.print(`${options?.limitMessage ?? "Input valid number, please."}\n`);
  }
};

export const readlineSync = {
  question,
  prompt: (options?: { prompt?: string }): string => question(options?.prompt ?? "> "),
  questionInt: askingFor((text) => Number.parseInt(text, 10)),
  questionFloat: askingFor(Number.parseFloat),
  keyIn: (query?: string): string => question(query).charAt(0),
  keyInYN: (query = "Are you sure?"): boolean => /^y/i.test(question(`${query.trimEnd()} [y/n]: `)),
  setDefaultOptions: (): void => {},
};
