export { type Adjustments, checkStudents, combine, readAdjustments } from "./adjustments.ts";
export { type AdjustmentsFile, checkAdjustmentsFile, type Decision } from "./adjustments-file.ts";
export { type Alternative, applyAdjustments } from "./apply.ts";
export { departedStudents, type FirstApplied, fingerprintOf, tieToHandIns } from "./hand-ins.ts";
export { lateWarning } from "./late.ts";
export { type Standing, standingsOf } from "./order.ts";
