export { FILES, feedbackPages, feedbackPaths, isFeedback, type NamedContent, summaryFiles } from "./class-files.ts";
export { type OutputFolder, withOutputFolder } from "./folder.ts";
export { type LastRun, lastRunFile, readLastRun, type StudentRecord } from "./last-run.ts";
export { readResults } from "./read-results.ts";
