import { posix } from "node:path";
import { isSource } from "../../languages/registry.ts";
import type { HandIn, Submission, Upload } from "../../model/submission.ts";
import { earlierStems, firstFew, isZip, stemOf } from "../../support/file-names.ts";

/** Why the hand-in is not the zip that the spec asks for, and what to hand in instead. */
export function packagingFault(submission: Submission, handIn: HandIn): string | undefined {
  const faults = submission.problem ? [] : faultsOf(submission.uploads ?? [], handIn);
  if (faults.length === 0) return undefined;
  return `${faults.join(" ")} Hand in ${handIn.zip}, holding ${handIn.holds.join(", ")} and nothing else.`;
}

function faultsOf(uploads: Upload[], handIn: HandIn): string[] {
  const [upload] = uploads;
  if (!upload) return [];
  if (uploads.length > 1) {
    return [
      `${uploads.length} files were handed in: ${firstFew(
        uploads.map(({ name }) => name ?? "a zip"),
        4,
      )}.`,
    ];
  }
  if (!upload.entries) return [`${upload.name ?? "The file"} is not a zip.`];
  const misnamed = upload.name !== undefined && !isNamed(upload.name, handIn.zip);
  return [...(misnamed ? [`The zip is named ${upload.name}.`] : []), ...contentFaults(upload.entries, handIn.holds)];
}

function isNamed(name: string, wanted: string): boolean {
  // Explorer hides the extension, so typing `work.zip` as the name gives `work.zip.zip`.
  return earlierStems(name).some((stem) => (isZip(stem) ? stemOf(stem) : stem) === stemOf(wanted));
}

/**
 * A source in the right folder stands for a wanted one whatever its name and language. If its class is misnamed too,
 * `signatures` charges that; if not, the file's name does no harm.
 */
function contentFaults(entries: string[], holds: string[]): string[] {
  const extra = new Set(entries);
  const sameFolder = (a: string, b: string) => posix.dirname(a) === posix.dirname(b);
  const standsFor: ((entry: string, wanted: string) => boolean)[] = [
    (entry, wanted) => entry === wanted,
    (entry, wanted) => isSource(entry) && isSource(wanted) && stemOf(entry) === stemOf(wanted),
    (entry, wanted) => isSource(entry) && isSource(wanted) && sameFolder(entry, wanted),
  ];
  let lacking = holds;
  for (const fits of standsFor) {
    lacking = lacking.filter((wanted) => {
      const match = [...extra].find((entry) => fits(entry, wanted));
      return match === undefined || !extra.delete(match);
    });
  }
  if (extra.size === 0) return lacking.length > 0 ? [`The zip lacks ${firstFew(lacking, 4)}.`] : [];
  const others = firstFew([...extra], 4);
  return [
    lacking.length > 0
      ? `The zip holds ${others} instead of ${firstFew(lacking, 4)}.`
      : `The zip also holds ${others}.`,
  ];
}
