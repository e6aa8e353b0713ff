export { classPage, classPagePieces } from "./class-page.ts";
export { studentPage } from "./student-page.ts";
