export { type Adjustments, checkStudents, readAdjustments } from "./adjustments.ts";
export { applyAdjustments } from "./apply.ts";
export { lateWarning } from "./late.ts";
