export { FILES, feedbackPages, feedbackPaths, isFeedback, type NamedContent, summaryFiles } from "./class-files.ts";
export { type FileEdit, type FolderChange, type OutputFolder, withOutputFolder } from "./folder.ts";
export { type LastRun, lastRunFile, readLastRun, type StudentRecord } from "./last-run.ts";
export { readResults } from "./ledger.ts";
export { FolderBusyError } from "./lock.ts";
