/**
 * Runs in the browser. The functions travel as text, so that the type checker sees them and no bundler is needed:
 * they may call one another, but nothing else of this program.
 */
export const CLASS_SCRIPT = `${[element, studentRows, sortByHeadings, searchAsTyped, followLinks].join("\n")}
${sortByHeadings.name}(); ${searchAsTyped.name}(); ${followLinks.name}();`.replaceAll("\r", "");

function element(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

function studentRows(): HTMLTableRowElement[] {
  return [...document.querySelectorAll<HTMLTableRowElement>("#students tbody tr")];
}

function sortByHeadings(): void {
  const collator = new Intl.Collator(undefined, { numeric: true });
  const headings = [...document.querySelectorAll<HTMLTableCellElement>("#students thead th")];
  for (const heading of headings) {
    heading.addEventListener("click", () => {
      const direction = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = direction > 0 ? "ascending" : "descending";
      const keyed = studentRows().map((row) => {
        const cell = row.cells[heading.cellIndex];
        return { row, mark: Number(cell?.dataset.mark ?? 0), text: cell?.textContent ?? "" };
      });
      keyed.sort((a, b) => direction * (a.mark - b.mark || collator.compare(a.text, b.text)));
      document.querySelector("#students tbody")?.replaceChildren(...keyed.map(({ row }) => row));
    });
  }
}

function searchAsTyped(): void {
  const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const rows = studentRows().map((row) => ({ row, text: plain([...row.cells].map((it) => it.textContent).join(" ")) }));
  const search = element("search") as HTMLInputElement;
  search.addEventListener("input", () => {
    const words = plain(search.value).split(/\s+/);
    for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
    const shown = rows.filter(({ row }) => !row.hidden).length;
    element("matches").textContent = shown < rows.length ? `${shown} of ${rows.length} students` : "";
  });
}

/** The address says whose feedback is open, so that Back and reloading work. */
function followLinks(): void {
  let open: string | undefined;
  let origin: Element | null = null;
  const links = (rows: HTMLTableRowElement[]): HTMLAnchorElement[] =>
    rows.flatMap((row) => row.querySelector("a") ?? []);
  const neighbour = (step: number): string | undefined => {
    const listed = links(studentRows().filter((row) => !row.hidden)).map((link) => link.hash);
    const index = listed.indexOf(open ?? "");
    return index < 0 ? undefined : listed[index + step];
  };
  const steps = Object.entries({ previous: -1, next: 1 });

  function show(): void {
    const wanted = /^#student-\d+/.exec(location.hash)?.[0];
    const stored = wanted && document.querySelector(`${wanted}-stored`);
    const before = open;
    open = stored ? wanted : undefined;
    if (open === before) return;
    if (!before) origin = document.activeElement;
    element("overview").hidden = Boolean(stored);
    element("detail").hidden = !stored;
    element("feedback").innerHTML = stored ? (stored.textContent ?? "") : "";
    if (!stored) {
      const cameFrom = origin instanceof HTMLAnchorElement && origin.hash === before ? origin : undefined;
      (cameFrom ?? links(studentRows()).find((link) => link.hash === before))?.focus();
      return;
    }
    for (const [id, step] of steps) element(id).ariaDisabled = String(!neighbour(step));
    if (!(document.activeElement instanceof HTMLButtonElement)) element("feedback").focus();
    scrollTo(0, 0);
  }

  for (const [id, step] of steps) {
    element(id).addEventListener("click", () => location.replace(neighbour(step) ?? location.hash));
  }
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && open) location.hash = "class";
  });
  addEventListener("hashchange", show);
  history.scrollRestoration = "manual";
  show();
}
