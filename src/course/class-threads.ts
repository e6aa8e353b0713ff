import { availableParallelism } from "node:os";
import { join } from "node:path";
import { resultOf } from "../grading/explain/result.ts";
import type { GraderOptions } from "../grading/grader.ts";
import { nothingRan } from "../grading/observe/evidence.ts";
import { GraderError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import type { Spec } from "../model/spec.ts";
import type { Submission } from "../model/submission.ts";
import { packageRoot } from "../support/places.ts";
import { Thread } from "../support/threads.ts";
import type { ClassTasks, ClassThreadData } from "./class-thread.ts";

const MODULE = join(packageRoot, "dist", "cli", "class-thread.js");
/** Judging a submission takes less time than running it, so one thread keeps this many runners busy. */
const JOBS_PER_THREAD = 2;
/** Each thread warms up a compiler and a reference of its own, which pays only for this many students. */
const STUDENTS_PER_THREAD = 8;

/** Grades a class on worker threads, so that the main thread only hands out work and writes results. */
export class ClassThreads {
  readonly spec: Spec;
  readonly jobs: number;
  private readonly threads: (Thread<ClassTasks> | undefined)[];
  private readonly data: ClassThreadData;
  private readonly notify: (notice: string) => void;

  constructor(spec: Spec, options: GraderOptions, students: number) {
    const { cache, locate, isolation, runAs, onSlowStart, jobs = availableParallelism() } = options;
    const count = Math.max(1, Math.min(Math.ceil(jobs / JOBS_PER_THREAD), Math.floor(students / STUDENTS_PER_THREAD)));
    this.spec = spec;
    this.jobs = jobs;
    this.threads = new Array(count).fill(undefined);
    this.data = { spec, options: { cache, locate, isolation, runAs, jobs: Math.ceil(jobs / count) } };
    const said = new Set<string>();
    this.notify = (notice) => {
      if (!said.has(notice)) onSlowStart?.(notice);
      said.add(notice);
    };
  }

  /** A thread that ends, as when it runs out of memory, costs only the submissions that it was grading. */
  async grade(submission: Submission): Promise<Result> {
    try {
      return await this.leastBusy().run("grade", submission);
    } catch (error) {
      if (!(error instanceof GraderError)) throw error;
      return resultOf(submission, nothingRan("grader-error", error.message), this.spec);
    }
  }

  /** It is started if it is not running. */
  leastBusy(): Thread<ClassTasks> {
    const loads = this.threads.map((thread) => thread?.load ?? 0);
    const at = loads.indexOf(Math.min(...loads));
    const known = this.threads[at];
    const thread = known && !known.hasEnded ? known : new Thread<ClassTasks>(MODULE, this.data, this.notify);
    this.threads[at] = thread;
    return thread;
  }

  /** The threads stay, for the work that compares the students with each other. */
  async stopGrading(): Promise<void> {
    await Promise.allSettled(this.threads.map((thread) => thread?.run("stopGrading")));
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread?.end()));
  }
}
