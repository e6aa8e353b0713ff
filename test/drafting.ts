import { join } from "node:path";
import { expect } from "vitest";
import { startSpec } from "../src/author/init.ts";
import { itemOf } from "../src/model/result.ts";
import { edited, folderOf, readText } from "./cli.ts";
import { graderFor } from "./grading.ts";
import { tempFolder } from "./machine.ts";

/**
 * Drafts a spec of one file, or of its folder if other files lie `beside` it. `samples` are the files of that option's
 * folder. `lostBy(a, b)` gives the items that the reference loses with `a` replaced by `b`.
 */
export async function drafted(file, source, { samples, beside, ...options } = {}) {
  const folder = folderOf({ [file]: source, ...beside });
  const started = await startSpec(beside ? folder : join(folder, file), tempFolder(), {
    audit: false,
    samples: samples && folderOf(samples),
    ...options,
  });
  const grade = await graderFor(started.path);
  const lostWith = async (files) => {
    const { status, checks, deductions } = await grade(files);
    expect(status).toBe("graded");
    const lost = checks.filter(({ score, maxScore }) => score < maxScore);
    return [...new Set([...lost, ...deductions].map(({ id }) => itemOf(id)))];
  };
  const lostBy = (right, wrong) => lostWith({ [file]: edited(source, right, wrong) });
  return { ...started, text: readText(started.path), lostWith, lostBy };
}
