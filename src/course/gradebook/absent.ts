import type { ClassFormat } from "../intake/student.ts";
import { matchPeople, type Person } from "./match.ts";
import type { Gradebook } from "./open-gradebook.ts";

/** The rows that nobody matches, each under the kind of id that the rest of the class has. */
export function absentStudents(gradebook: Gradebook, people: Person[], format: ClassFormat): Required<Person>[] {
  const unclaimed = new Set(gradebook.students);
  let heading = gradebook.layout.key;
  for (const [{ id }, match] of matchPeople(gradebook, people, format)) {
    for (const row of match.state === "matched" ? match.rows : []) {
      unclaimed.delete(row);
      if (row.ids.get(heading ?? "") !== id) heading = [...row.ids].find(([, value]) => value === id)?.[0] ?? heading;
    }
  }
  return [...unclaimed].map(({ ids, name }) => ({ id: ids.get(heading ?? "") ?? [...ids.values()][0] ?? name, name }));
}
