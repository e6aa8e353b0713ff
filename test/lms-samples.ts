import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";

export const LMS_FORMATS = ["canvas", "moodle", "blackboard", "brightspace", "gradescope"];

/** The students of every gradebook in fixtures/lms, in its order, with their id in each LMS's download. */
export const SAMPLE_STUDENTS = ["One", "Two", "Three", "Four", "Five"].map((word, index) => ({
  name: `Student ${word}`,
  sortableName: `${word}student`.toLowerCase(),
  ids: {
    canvas: `${4801 + index}`,
    moodle: `${70401 + index}`,
    blackboard: `student-0${index + 1}`,
    brightspace: `${204401 + index}`,
    gradescope: `009000${index + 1}`,
  },
}));

/** What "Program 12" is out of in each sample gradebook. */
export const SAMPLE_MAXIMUMS = { canvas: 60, moodle: 100, blackboard: 30, brightspace: 20, gradescope: 60 };

/** Gradescope has no gradebook to import into; its student ids are those of the Canvas export. */
export function sampleGradebook(format) {
  const lms = format === "gradescope" ? "canvas" : format;
  return fileURLToPath(new URL(`../fixtures/lms/${lms}/gradebook.csv`, import.meta.url));
}

/**
 * Writes an LMS's zip into a folder and gives its path. `sources[i]` is the YahtzeeGame.java of `SAMPLE_STUDENTS[i]`,
 * handed in as the assignment asks. Students past the end of the list hand in nothing.
 */
export async function writeSampleDownload(folder, format, sources) {
  const path = join(folder, `${format}-submissions.zip`);
  writeFileSync(path, await zipOf(await sampleDownloadFiles(format, sources)));
  return path;
}

/** The files of that download, by path. */
export async function sampleDownloadFiles(format, sources) {
  const files = {};
  for (const [index, source] of sources.entries()) {
    const { name, sortableName, ids } = SAMPLE_STUDENTS[index];
    const id = ids[format];
    const work = { "program12/YahtzeeGame.java": source };
    const zip = await zipOf(work);
    if (format === "canvas") files[`${sortableName}_${id}_${990101 + index}_program12${index ? "-1" : ""}.zip`] = zip;
    if (format === "moodle") files[`${name}_${id}_assignsubmission_file/program12.zip`] = zip;
    if (format === "blackboard") {
      const attempt = `Program 12_${id}_attempt_2026-09-15-21-05-07`;
      files[`${attempt}.txt`] = `Name: ${name} (${id})\nAssignment: Program 12\n`;
      files[`${attempt}_program12.zip`] = zip;
    }
    if (format === "brightspace") {
      files[`${id}-88231 - ${name} - Sep 15, 2026 905 PM - program12.zip`] = zip;
      files["index.html"] = "<html></html>";
    }
    if (format === "gradescope") {
      const [folder, key] = ["assignment_5550001_export", `submission_31000000${index + 1}`];
      const record = `${key}:\n  :submitters:\n  - :name: ${name}\n    :sid: '${id}'\n  :created_at: 2026-09-15 21:05:07\n`;
      files[`${folder}/${key}/program12/YahtzeeGame.java`] = source;
      files[`${folder}/submission_metadata.yml`] = (files[`${folder}/submission_metadata.yml`] ?? "---\n") + record;
    }
  }
  return files;
}

/** A zip of texts or bytes by path. The options are zip.js's, for every entry. */
export async function zipOf(files, options = {}) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [path, content] of Object.entries(files)) {
    await zip.add(path, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));
  }
  return zip.close();
}

/** Writes texts or bytes by path, and gives the folder. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
