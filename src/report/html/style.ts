/** For one student's feedback. Paper always gets the light colours, and no meaning rests on colour alone. */
export const FEEDBACK_STYLE = `
:root {
  color-scheme: light;
  --page: #fff; --panel: #f5f6f8; --rule: #d8dce2; --ink: #1b2028; --soft: #565f6c; --link: #1a56b8;
  --good: #17692f; --good-tint: #e9f7ed; --good-mark: #a6e6b8;
  --bad: #ad2020; --bad-tint: #fdeeee; --bad-mark: #f9bcbc;
  --doubt: #7a5200; --doubt-tint: #fff6dc;
  --keyword: #7b2fb0; --number: #0b5e8a;
  --mono: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark;
    --page: #14171c; --panel: #1d222a; --rule: #363e4a; --ink: #e6e9ee; --soft: #a3adbb; --link: #8ab8ff;
    --good: #7bd896; --good-tint: #15291c; --good-mark: #245c35;
    --bad: #ff9c9c; --bad-tint: #331c1e; --bad-mark: #7a2c30;
    --doubt: #efc65f; --doubt-tint: #2f2814;
    --keyword: #d2a8ff; --number: #79c9f2;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 60rem; margin: 0 auto; padding: 2rem 1.25rem; background: var(--page); color: var(--ink);
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
h1 { margin: 0; font-size: 1.7rem; line-height: 1.25; }
h2 { margin: 2rem 0 .75rem; font-size: 1.2rem; }
h3 { margin: 0; font-size: 1rem; }
p { margin: .4rem 0; }
a { color: var(--link); }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
summary { width: fit-content; color: var(--link); cursor: pointer; }
table { width: 100%; border-collapse: collapse; }
th { text-align: left; }
pre, .code, .diff td { font: .82rem/1.55 var(--mono); white-space: pre-wrap; tab-size: 4; }
pre { margin: .5rem 0; }
.soft, footer { color: var(--soft); font-size: .9rem; }
footer { margin-top: 2rem; }
.good { color: var(--good); }
.bad { color: var(--bad); }
.said { white-space: pre-wrap; }
.top { display: flex; flex-wrap: wrap; gap: .5rem 2rem; align-items: center; justify-content: space-between; }
.top p { margin: 0; }
.outcome { max-width: 26rem; }
@media (min-width: 50rem) { .outcome { text-align: right; } }
.mark { white-space: nowrap; font-size: 2.4rem; font-weight: 700; line-height: 1.1; }
.mark small { color: var(--soft); font-size: 1.2rem; font-weight: 400; }
.card { margin: .9rem 0; padding: .8rem 1rem; border: 1px solid var(--rule); border-radius: 6px; }
.card h2 { margin: 0 0 .3rem; font-size: 1rem; }
.card ul { margin: .3rem 0; padding-left: 1.2rem; }
.card header { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline; }
.card header a { font-size: .9rem; }
.card header strong { margin-left: auto; white-space: nowrap; }
.doubt { background: var(--doubt-tint); }
.diff { margin: .6rem 0; border: 1px solid var(--rule); table-layout: fixed; background: var(--panel); }
.diff th, .diff td { padding: .05rem .6rem; vertical-align: top; }
.diff th { padding-block: .25rem; border-bottom: 1px solid var(--rule); font-size: .85rem; }
.diff tr > :last-child { border-left: 1px solid var(--rule); }
.diff .differs td:first-child { background: var(--good-tint); }
.diff .differs td:last-child { background: var(--bad-tint); }
.diff mark { background: var(--bad-mark); color: inherit; font-weight: 700; text-decoration: underline; }
.diff td:first-child mark { background: var(--good-mark); }
.diff i { color: var(--soft); }
.card details { font-size: .9rem; }
.points { columns: 15rem; column-gap: 2.5rem; margin: 0; }
.points div { display: flex; gap: 1rem; padding: .2rem 0; border-bottom: 1px solid var(--rule); break-inside: avoid; }
.points dd { margin-left: auto; font-variant-numeric: tabular-nums; white-space: nowrap; }
.points .bad { font-weight: 600; }
.code { margin: .5rem 0 1rem; padding: .5rem 0; border: 1px solid var(--rule); border-radius: 6px; counter-reset: line; }
.code li { display: block; min-height: 1lh; padding: 0 .6rem 0 7ch; border-left: 4px solid transparent; }
.code li::before {
  content: counter(line); counter-increment: line; float: left; width: 5ch; margin-left: -7ch;
  color: var(--soft); text-align: right;
}
.hljs-keyword, .hljs-type, .hljs-meta { color: var(--keyword); }
.hljs-number, .hljs-literal, .hljs-built_in { color: var(--number); }
.hljs-string, .hljs-regexp { color: var(--good); }
.hljs-subst { color: var(--ink); }
.hljs-comment { color: var(--soft); font-style: italic; }
.code .faulty { border-color: var(--bad); background: var(--bad-tint); }
.code .suspect { border-color: var(--bad); background: var(--bad-mark); font-weight: 700; }
.code .suspect[data-fault]::after { color: inherit; }
.code .remark {
  width: fit-content; margin: .2rem 0 .3rem; padding: .15rem .6rem; border-left: 3px solid var(--doubt);
  background: var(--doubt-tint); font: .88rem/1.45 system-ui, sans-serif;
}
.edit > * { display: block; padding: 0 .6rem; background: var(--bad-tint); text-decoration: none; }
.edit ins { background: var(--good-tint); }
.code li[data-fault]::after {
  content: attr(data-fault); float: right; margin-left: 1rem; color: var(--bad); font: 600 .78rem/1.6 system-ui, sans-serif;
}
.code li:target { outline: 2px solid var(--link); outline-offset: -2px; scroll-margin-top: 30vh; }
@media print {
  body { max-width: none; padding: 0; font-size: 10.5pt; }
  h2, h3 { break-after: avoid; }
  tr, article.card { break-inside: avoid; }
  a { color: inherit; text-decoration: none; }
  .card details:not([open]) { display: none; }
}
`;
