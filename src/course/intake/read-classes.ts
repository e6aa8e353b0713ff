import { basename } from "node:path";
import { type Doubt, doubtsOf, reviewFields } from "../../model/doubt.ts";
import { UsageError } from "../../model/errors.ts";
import type { Submission } from "../../model/submission.ts";
import { digest } from "../../support/digest.ts";
import { firstFew } from "../../support/file-names.ts";
import { groupBy } from "../../support/group-by.ts";
import type { CanvasUsers } from "./lms/canvas.ts";
import { type ClassDownload, readClass } from "./read-class.ts";
import { inOrderOfId, type Student, timeOf } from "./student.ts";

/** A student as one of the downloads has them. */
interface Appearance {
  student: Student;
  download: string;
}

/** Reads the downloads of several sections as one class. A plain folder can go with any LMS's downloads. */
export async function readClasses(paths: readonly string[], users?: CanvasUsers): Promise<ClassDownload> {
  if (paths.length === 0) throw new UsageError("Name a download or a class folder to grade.");
  const downloads: ClassDownload[] = [];
  const close = async (): Promise<void> => void (await Promise.all(downloads.map((download) => download.close())));
  try {
    for (const path of paths) downloads.push(await readClass(path, users));
    return downloads[0] && paths.length === 1 ? downloads[0] : { ...combine(downloads, labelsOf(paths)), close };
  } catch (error) {
    await close();
    throw error;
  }
}

function combine(downloads: ClassDownload[], labels: string[]): Omit<ClassDownload, "close"> {
  const [format = "folder", other] = new Set(downloads.map(({ format }) => format).filter((it) => it !== "folder"));
  if (other) {
    throw new UsageError(`The downloads are from ${format} and ${other}, whose ids differ. Grade them one at a time.`);
  }
  const notices = downloads.flatMap((download, i) => download.notices.map((notice) => `${labels[i]}: ${notice}`));
  const everyone = downloads.flatMap(({ students }, i) =>
    students.map((student) => ({ student, download: labels[i] ?? "" })),
  );
  const byId = groupBy(everyone, ({ student }) => student.id);
  const students = [...byId].flatMap(([id, appearances]) => {
    if (appearances.length === 1) return appearances.map(({ student }) => student);
    notices.push(`${id} is in more than one download: ${firstFew(appearances.map(({ download }) => download))}.`);
    const names = new Set(appearances.flatMap(({ student }) => student.name?.toLowerCase() ?? []));
    return names.size > 1 ? appearances.map(asAnotherPerson) : [asOnePerson(id, appearances)];
  });
  return { format, students: inOrderOfId(students), notices };
}

/** One id under two names. Each is graded, under an id that no gradebook has, so that neither gets the other's mark. */
function asAnotherPerson({ student, download }: Appearance): Student {
  const id = `${student.id} (${download})`;
  const message = `Another download gives the id ${student.id} to a different name. Enter this mark by hand.`;
  return {
    ...student,
    id,
    read: async () => withDoubt({ ...(await student.read()), id }, { kind: "identity", message }),
  };
}

/** Work that can be graded beats work that cannot. Then the latest counts or, with no times, the download named last. */
function asOnePerson(id: string, appearances: Appearance[]): Student {
  const person: Omit<Student, "read"> = Object.assign({}, ...appearances.map(({ student }) => student));
  const read = async (): Promise<Submission> => {
    const all = await Promise.all(appearances.map(async (it) => ({ ...it, work: await it.student.read() })));
    const usable = all.some(({ work }) => !work.problem) ? all.filter(({ work }) => !work.problem) : all;
    const isTimed = usable.every(({ work }) => work.submittedAt);
    const chosen = usable.reduce((best, next) => (isTimed && timeOf(next.work) < timeOf(best.work) ? best : next));
    const work = { ...chosen.work, id, ...(person.name && { name: person.name }) };
    const others = all.filter((other) => digest(other.work.sources) !== digest(work.sources));
    if (others.length === 0) return work;
    const passedOver = firstFew(others.map(({ download }) => download));
    const message = `The hand-in from ${chosen.download} was graded. There is a different one in ${passedOver}.`;
    return withDoubt(work, { kind: "attempts", message });
  };
  return { ...person, read };
}

function withDoubt(work: Submission, doubt: Doubt): Submission {
  return { ...work, ...reviewFields([...doubtsOf(work), doubt]) };
}

/** A download's own name, unless two share one. */
function labelsOf(paths: readonly string[]): string[] {
  const names = paths.map((path) => basename(path));
  return new Set(names).size === names.length ? names : names.map((name, i) => `${name} #${i + 1}`);
}
