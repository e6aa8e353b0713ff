export { type FilledGradebook, fillGradebook } from "./fill-gradebook.ts";
export { type Gradebook, openGradebook } from "./open-gradebook.ts";
