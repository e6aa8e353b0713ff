import { roundPoints } from "../../model/result.ts";
import type { Figures } from "../class-figures.ts";
import { type Markup, markup } from "../markup.ts";
import { count } from "../wording.ts";

const MAX_BANDS = 12;
const BASELINE = 130;
const TALLEST = 110;

interface Band {
  label: string;
  students: number;
}

/** A bar chart of the marks. It is SVG because the page's policy allows no style attribute to size a bar. */
export function distribution(figures: Figures): Markup {
  const bands = bandsOf(figures);
  const most = Math.max(...bands.map(({ students }) => students));
  const across = (position: number): string => `${roundPoints((100 * position) / bands.length)}%`;
  const bars = bands.map(({ label, students }, i) => {
    const height = Math.ceil((TALLEST * students) / most);
    const top = BASELINE - height;
    return markup`<rect x="${across(i + 0.12)}" y="${top}" width="${across(0.76)}" height="${height}" rx="2"/>
<text x="${across(i + 0.5)}" y="${top - 6}">${students > 0 && students}</text>
<text x="${across(i + 0.5)}" y="${BASELINE + 18}">${label}</text>`;
  });
  const spoken = bands.map(({ label, students }) => `${label}: ${count(students, "student")}`).join("; ");
  return markup`<svg class="distribution" height="${BASELINE + 24}" role="img" aria-label="${spoken}">
${bars}<line x2="100%" y1="${BASELINE}" y2="${BASELINE}"/></svg>`;
}

/** Bands of whole marks, and one apart for full marks. */
function bandsOf({ marks, maxScore, fullMarks }: Figures): Band[] {
  const least = Math.max(Math.ceil(maxScore / MAX_BANDS), 1);
  const step = least <= 2 ? least : Math.ceil(least / 5) * 5;
  const below = Array.from({ length: Math.ceil(maxScore / step) }, (_, i) => {
    const [from, until] = [i * step, Math.min((i + 1) * step, maxScore)];
    const last = Math.ceil(until) - 1;
    const students = marks.filter((mark) => from <= mark && mark < until).length;
    return { label: last > from ? `${from}–${last}` : `${from}`, students };
  });
  return [
    ...below,
    { label: marks.some((mark) => mark > maxScore) ? `${maxScore}+` : `${maxScore}`, students: fullMarks },
  ];
}
