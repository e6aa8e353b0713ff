export { type FilledGradebook, fillGradebook } from "./fill-gradebook.ts";
export { matchPeople, withRosterNames } from "./match.ts";
export { type Gradebook, openGradebook } from "./open-gradebook.ts";
