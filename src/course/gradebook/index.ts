export { absentStudents } from "./absent.ts";
export { canvasUsersOf } from "./canvas-import.ts";
export { type FilledGradebook, fillGradebook, gradebookEntries } from "./fill-gradebook.ts";
export { matchPeople, withRosterNames } from "./match.ts";
export { type Gradebook, openGradebook } from "./open-gradebook.ts";
export { writeSheet } from "./sheet.ts";
