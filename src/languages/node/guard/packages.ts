import { type Modules, refusing } from "./modules.ts";

export interface Keyboard {
  print(text: string): void;
  /** Without its line end; null at the end of the input. */
  readLine(): string | null;
  /** Ends a program that would wait for ever. */
  starve(): never;
}

/** The two packages with which beginners read input. The real ones talk to a terminal device, and there is none. */
export function inputPackages(keyboard: Keyboard): Modules {
  const readAfter = (prompt: unknown): string | null => {
    keyboard.print(typeof prompt === "string" ? prompt : "");
    return keyboard.readLine();
  };
  const prompt = (query?: string, preset?: unknown): string | null => {
    const line = readAfter(query);
    return line === "" && typeof preset === "string" ? preset : line;
  };
  const question = (query?: string, options?: { defaultInput?: string; keepWhitespace?: boolean }): string => {
    const line = readAfter(query) ?? keyboard.starve();
    return (options?.keepWhitespace ? line : line.trim()) || (options?.defaultInput ?? "");
  };
  const askingFor = (parse: (text: string) => number) => (query?: string, options?: { limitMessage?: string }) => {
    for (;;) {
      const number = parse(question(query));
      if (!Number.isNaN(number)) return number;
      keyboard.print(`${options?.limitMessage ?? "Input valid number, please."}\n`);
    }
  };
  return {
    "prompt-sync": () => () => prompt,
    "readline-sync": () =>
      refusing("readline-sync", {
        question,
        prompt: (options?: { prompt?: string }): string => question(options?.prompt ?? "> "),
        questionInt: askingFor((text) => Number.parseInt(text, 10)),
        questionFloat: askingFor(Number.parseFloat),
        keyIn: (query?: string): string => question(query).charAt(0),
        keyInYN: (query = "Are you sure?"): boolean => /^y/i.test(question(`${query.trimEnd()} [y/n]: `)),
        setDefaultOptions: (): void => {},
      }),
  };
}
