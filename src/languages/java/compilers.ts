import { isDeepStrictEqual } from "node:util";
import type { SourceText } from "../../model/result.ts";
import type { Command } from "../../sandbox/process.ts";
import type { ClassOutline, MethodOutline } from "../../syntax/outline.ts";
import type { CompileError } from "../compile-errors.ts";
import { CompilerPool } from "../compiler-pool.ts";

export interface JavaClass extends ClassOutline {
  packageName: string;
  /** Where its declaration starts and ends in the file. */
  span: [number, number];
  /** A record's implied members have no span. */
  methods: (MethodOutline & { span?: [number, number] })[];
}

export interface Compiled {
  errors: CompileError[];
  classes: JavaClass[];
  /** Class files in base64, by binary name. */
  bytecode: Record<string, string>;
}

interface Answer {
  errors: { file: string; line: number; offset: number; message: string }[];
  outlines: { packageName: string; classes: Omit<JavaClass, "file" | "packageName">[] }[];
  classes: Record<string, string>;
}

export class Compilers {
  private readonly pool: CompilerPool;
  private early: { sources: SourceText[]; compiled: Promise<Compiled> } | undefined;

  constructor(command: Command, jobs: number) {
    this.pool = new CompilerPool("Java", command, jobs);
  }

  /** A cold compiler is the slowest part of checking one file, so it gets a head start. */
  startEarly(sources: SourceText[]): void {
    const compiled = this.compile(sources);
    compiled.catch(() => {});
    this.early = { sources, compiled };
  }

  /** Only reads the sources, which gives their classes and syntax errors but no bytecode. */
  outline(sources: SourceText[]): Promise<Compiled> {
    return this.compile(sources, [], true);
  }

  async compile(sources: SourceText[], classPath: string[] = [], onlyParse = false): Promise<Compiled> {
    if (classPath.length === 0 && this.early && isDeepStrictEqual(this.early.sources, sources))
      return this.early.compiled;
    const answer = (await this.pool.ask({
      sources: sources.map(({ path, text }) => ({ path, text })),
      classPath,
      onlyParse,
    })) as Answer;
    return {
      errors: answer.errors.map(({ file, line, offset, message }) => {
        const text = sources.find(({ path }) => path === file)?.text ?? "";
        return { file, line: Math.max(1, line), column: offset - text.lastIndexOf("\n", offset - 1) - 1, message };
      }),
      classes: answer.outlines.flatMap(({ packageName, classes }, at) =>
        classes.map((type) => ({ ...type, packageName, file: sources[at]?.path ?? "" })),
      ),
      bytecode: answer.classes,
    };
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
