import type { VNode } from "preact";
import { usePage } from "./context.ts";
import { StudentLink } from "./parts.tsx";
import { replace, studentRoute } from "./route.ts";
import { COLUMNS, tableRows } from "./table-rows.ts";

export function StudentTable(): VNode {
  const page = usePage();
  const { sort, search } = page.route;
  const rows = tableRows(page);
  const hasGradebook = page.results.some(({ gradebook }) => gradebook);
  const columns = Object.entries(COLUMNS).filter(([column]) => hasGradebook || column !== "gradebook");
  const sortBy = (column: string): void => replace({ ...page.route, sort: sort === column ? `-${column}` : column });
  return (
    <>
      <h2>Students</h2>
      <p id="matches" class="soft" role="status">
        {search && `${rows.length} of ${page.results.length} students`}
      </p>
      <table id="students">
        <thead>
          <tr>
            {columns.map(([column, title]) => (
              <th
                key={column}
                scope="col"
                class={column}
                aria-sort={sort === column ? "ascending" : sort === `-${column}` ? "descending" : undefined}
              >
                <button type="button" onClick={() => sortBy(column)}>
                  {title}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ result, cells, isFlagged }) => (
            <tr key={result.id}>
              <th scope="row" class="who">
                <StudentLink result={result} route={studentRoute(page.route, "")} />{" "}
                {isFlagged && <span class="flag">review</span>}
              </th>
              <td class="id">{cells.id}</td>
              <td class="score">{cells.score}</td>
              {hasGradebook && <td class="gradebook">{cells.gradebook}</td>}
              <td class="status">{cells.status}</td>
              <td class="lost">{cells.lost}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
