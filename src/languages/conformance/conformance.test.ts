import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { GraderError } from "../../model/errors.ts";
import { type Frame, type Load, parseObservation } from "../../model/protocol.ts";
import { isThrownAs } from "../../model/same-value.ts";
import { hasTag } from "../../model/values.ts";
import { chooseIsolation } from "../../sandbox/isolation.ts";
import { readBatch } from "../../sandbox/read-batch.ts";
import { RunnerProcess } from "../../sandbox/runner.ts";
import { Session } from "../../sandbox/session.ts";
import { loadSpec } from "../../spec/load.ts";
import type { Program } from "../language.ts";
import { LANGUAGES } from "../registry.ts";
import { type Row, type Seen, TABLE } from "./table.ts";

const KEY_ORDER = "values after out read closedInput sawEnd err exit files draws lastLevel site".split(" ");
const spec = await loadSpec(import.meta.dirname);

for (const entry of LANGUAGES.filter(({ tiers }) => tiers.includes("calls"))) {
  const language = await entry.open({ jobs: 1, onSlowStart: () => {} }).catch((error) => {
    if (process.env.CI || !(error instanceof GraderError) || !error.message.includes("none was found")) throw error;
    console.warn(`${entry.title} is not installed: its conformance tests are skipped.`);
  });
  const folder = join(import.meta.dirname, "..", entry.name, "sample");
  const sources = readdirSync(folder)
    .filter(entry.files.isSource)
    .map((path) => ({ path, text: readFileSync(join(folder, path), "utf8") }));

  describe.runIf(language)(entry.title, () => {
    let program: Program;
    let session: Session;
    let runner: RunnerProcess;
    let load: Load;

    beforeAll(async () => {
      const { seconds, wallSeconds, pauseSeconds, outputKB, memoryMB } = spec.limits;
      const isolation = await chooseIsolation(language.launch(spec.limits), {});
      session = new Session(isolation, { caseMs: seconds * 1000, wallMs: wallSeconds * 1000 });
      session.start();
      const { outcome } = await language.build(sources, spec);
      expect(outcome.errors).toEqual([]);
      program = outcome as Program;
      const { bindings, observers, fields, code } = program;
      const limits = { pauseMs: pauseSeconds * 1000, outputBytes: outputKB * 1024, memoryBytes: memoryMB << 20 };
      load = { bindings, observers, fields, code, steerSeeded: true, ...limits };
      session.load(load);
      runner = new RunnerProcess(isolation, wallSeconds * 1000);
    });

    afterAll(() => Promise.all([session?.close(), runner?.stop(), language.close()]));

    test("the build finds every method but the absent one, and sees that there is state", () => {
      expect(program.match.faults.map(({ key, message }) => key ?? message)).toEqual(["Sample.absent/0"]);
      expect(program.sources).toEqual(sources);
      expect(program.keepsState).toBe(true);
    });

    test.for(TABLE.map((row): [string, Row] => [row.name, row]))("%s", async ([, row]) => {
      const { name: _, steps, reply, seen, asked = [], traced, entered, ...batch } = row;
      const questions = [];
      const run = await session.run({
        domains: [],
        ...batch,
        steps: steps.map((step) => ("expression" in step ? step : { expression: step })),
        answer: async (question) => {
          questions.push(question);
          return reply;
        },
      });
      const compared = run.shared ? 1 : undefined;
      expect(run.lines.slice(0, compared).map((line, at) => asSeen(line, seen[at]))).toEqual(seen.slice(0, compared));
      expect(questions).toEqual(asked);
      expect(run.traced ?? undefined).toEqual(traced);
      if (entered) expect(run.entered.toSorted()).toEqual(entered.toSorted());
    });

    /** A batch as the runner gets it, for the parts of the protocol that a Session keeps to itself. */
    async function sendAlone(call: string, args: unknown[], more = {}, loaded = load) {
      const batch = {
        steps: [{ expression: { call, args } }],
        domains: [],
        caseMs: 20_000,
        batchMs: 20_000,
        eachMicros: 0,
        ...more,
      };
      const exchange = await runner.exchange(loaded, batch, undefined);
      const { lines, end } = readBatch(exchange, Boolean(batch.careful));
      if (end?.restart) await runner.stop();
      return { text: exchange.text, seen: lines.map(parseObservation) };
    }

    test("a careful batch names a method as it is entered, and can begin at a later case", async () => {
      const more = { domains: [[1, 2, 3]], from: 1, careful: true };
      const { text } = await sendAlone("Sample.twice/1", [{ input: 0 }], more);
      expect(text.split(/\n+/).slice(0, 3)).toEqual(["+Sample.twice/1", '{"values":[4]}', '{"values":[6]}']);
    });

    test("a later load replaces the program and its state", async () => {
      await sendAlone("Sample.count/0", [], { state: "keep" });
      const edited = sources.map(({ path, text }) => ({ path, text: text.replace("2 * n", "3 * n") }));
      const later = { ...load, code: (await language.build(edited, spec)).outcome.code };
      expect((await sendAlone("Sample.count/0", [], { state: "continue" }, later)).seen).toEqual([{ values: [1] }]);
      expect((await sendAlone("Sample.twice/1", [{ value: 1 }], {}, later)).seen).toEqual([{ values: [3] }]);
    });

    test("a batch has a limit of its own, and a long one gives signs of life", async () => {
      const { text, seen } = await sendAlone("Sample.spin/0", [], { batchMs: 1200 });
      expect(seen[0].problems).toMatchObject([{ kind: "slow" }]);
      expect(text).toMatch(/^\n/);
    });

    /** Leaves out, or puts into the table's words, whatever `wanted` lets a language choose. */
    function asSeen(line: string, wanted: Seen | undefined): unknown {
      const { err, site, problems, values, ...rest } = parseObservation(line);
      const keys = Object.keys(JSON.parse(line)).filter((key) => KEY_ORDER.includes(key));
      expect(keys).toEqual(KEY_ORDER.filter((key) => keys.includes(key)));
      return {
        ...rest,
        values: values.map((value) => (hasTag(value, "opaque") ? { opaque: "" } : value)),
        err: wanted?.err && err?.includes(wanted.err) ? wanted.err : err,
        site: site && commentAt(site),
        problems: problems?.map((problem, at) => {
          const { step, kind, frames = [], thrown } = problem;
          const model = wanted?.problems?.[at];
          if (model?.kind !== kind) return problem;
          const [name] = model.throws ?? [];
          const counts = name && isThrownAs(name, thrown, { thrown: [name], own: thrown.own });
          return {
            step,
            kind,
            at: model.at && commentAt(frames),
            throws: name && [counts ? name : thrown, thrown.message],
          };
        }),
      };
    }

    function commentAt(frames: Frame[]): string | undefined {
      const { file, line = 0 } = program.locate(frames) ?? {};
      const text = sources.find(({ path }) => path === file)?.text.split("\n")[line - 1];
      return text?.match(/\w+$/)?.[0] ?? text;
    }
  });
}
