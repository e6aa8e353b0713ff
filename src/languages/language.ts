import type { Doubt } from "../model/doubt.ts";
import type { Notation } from "../model/notation.ts";
import type { PlainProgram } from "../model/plain.ts";
import type { Frame } from "../model/protocol.ts";
import type { Location, Note, SourceText } from "../model/result.ts";
import type { Limits, Spec } from "../model/spec.ts";
import type { MethodKey } from "../model/steps.ts";
import type { Isolation } from "../sandbox/isolation.ts";
import type { Launch } from "../sandbox/programs.ts";
import type { ClassOutline, MethodOutline } from "../syntax/outline.ts";
import type { CompileError } from "./compile-errors.ts";
import type { Links } from "./match/links.ts";
import type { Match } from "./match/match.ts";

export interface OpenOptions {
  /** How many submissions are graded at once. */
  jobs: number;
  /** Told of one-off work that takes a few seconds. */
  onSlowStart(what: string): void;
  /** The sandbox for a compiler that cannot be trusted with a student's text. */
  isolate(launch: Launch): Promise<Isolation>;
}

/** A toolchain that has been found on this machine. Its runner must pass the suite in `conformance/`. */
export interface Language {
  /** Changes with anything about the toolchain that could change a result. */
  version: string;
  /** The part of its version that decides which programs are valid, such as `3.12`, for installing the same elsewhere. */
  release?: string;
  launch(limits: Limits): Launch;
  /** Starts on what a build of these sources will need, before the spec is known. */
  warmUp(sources: SourceText[]): void;
  build(sources: SourceText[], spec: Spec): Promise<Build>;
  close(): Promise<void>;
}

export interface Build {
  /** The student's files that make up the program. */
  sources: SourceText[];
  notices: string[];
  doubts: Doubt[];
  outcome: Program | NotBuilt;
}

export interface DeclaredMethod extends MethodOutline {
  /** `guessed` says what the source leaves open: the whole type, or only whether its numbers are whole. */
  parameters: { name: string; type?: string; guessed?: "type" | "wholeness" }[];
}

/** Why there is no program. Without errors, the files hold no class or function to grade. */
export interface NotBuilt {
  errors: CompileError[];
}

export interface Program extends Links {
  /** The language's own form of the compiled submission, for its runner. */
  code: unknown;
  /** The student's own files and classes; none that were given. */
  sources: SourceText[];
  classes: ClassOutline[];
  match: Match;
  /** The errors of files that were left out, the given ones among them, so that the rest could be built. */
  errors: CompileError[];
  /** The compiler's warnings. */
  notes?: Note[];
  /** It has static state that a call may change. If in doubt, this is true. */
  keepsState: boolean;
  /** Its language tells a tuple from a list. */
  hasTuples?: boolean;
  notation: Notation;
  /** How to start it as at home, from this `main` of the spec, which is among its bindings. */
  plain?(main: MethodKey): Promise<PlainProgram>;
  /** The installed packages that it imports. It is for `init`. */
  packages?: string[];
  /** Each `main` that the runner calls, although nothing would call it at home. */
  unstarted?: MethodKey[];
  /** The first of these frames that lies in the student's own files. */
  locate(frames: Frame[]): Location | undefined;
  /** One of its methods with types as a spec writes them, guessed where the source has none. It is for `init`. */
  declare(method: MethodOutline): DeclaredMethod;
}
