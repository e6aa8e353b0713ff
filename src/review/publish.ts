import { existsSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import { readAdjustments } from "../course/adjust/index.ts";
import { pathsFromFolder } from "../course/adjust/paths.ts";
import { finalMarks } from "../course/final-marks.ts";
import { isFeedback, lastRunFile, withOutputFolder } from "../course/output/index.ts";
import { classReports, oldGradebookNotices } from "../course/reports.ts";
import { messageOf } from "../model/errors.ts";
import { decisionPaths, missingFileWarnings, openGradedFolder } from "./graded-folder.ts";

export interface PublishRequest {
  folder: string;
  ownFile: string;
}

export interface PublishReply {
  notices: string[];
  failure?: string;
}

// This module is the Publisher's thread.
parentPort?.on("message", (job: PublishRequest) => {
  void publish(job)
    .catch((error: unknown): PublishReply => ({ notices: [], failure: messageOf(error) }))
    .then((written) => parentPort?.postMessage(written));
});

/** Writes every report again from what is on disk. It reads under the folder's lock, so it cannot undo a regrade. */
function publish({ folder: path, ownFile }: PublishRequest): Promise<PublishReply> {
  return withOutputFolder(
    path,
    async (folder) => {
      const { run, gradebook } = await openGradedFolder(path);
      const paths = decisionPaths(path, run, ownFile).filter((it) => existsSync(it));
      const { results, firstApplied } = finalMarks(run, await readAdjustments(...paths), gradebook);
      const { files } = await classReports(results, run, gradebook);
      const adjust = [...new Set([...(run.adjust ?? []), ...pathsFromFolder(path, paths)])];
      folder.change({
        write: [...files, lastRunFile({ ...run, adjust, firstApplied, hasUnknownAdjustments: undefined })],
        remove: folder.ownPaths().filter(isFeedback),
      });
      return { notices: [...missingFileWarnings(path, run), ...oldGradebookNotices(folder, files)] };
    },
    "reports",
  );
}
