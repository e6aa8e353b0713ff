export { FILES, feedbackPages, feedbackPaths, isFeedback, type NamedContent, summaryFiles } from "./class-files.ts";
export { changedSinceAdjusted } from "./first-release.ts";
export { type OutputFolder, withOutputFolder } from "./folder.ts";
export { type LastRun, lastRunFile, readLastRun, type StudentRecord } from "./last-run.ts";
export { lockFolder } from "./lock.ts";
export { readResults } from "./read-results.ts";
export { isBeingChanged } from "./swap.ts";
