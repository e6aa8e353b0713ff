/** What the staff's pages add to a student's. */
export const CLASS_STYLE = `
body { max-width: 76rem; padding-top: 0; }
button, input, select { color: inherit; font: inherit; }
input, select, .button {
  padding: .3rem .7rem; border: 1px solid var(--soft); border-radius: 6px; background: var(--page);
}
.button { display: inline-block; color: inherit; text-align: left; text-decoration: none; cursor: pointer; }
.button:hover { background: var(--panel); }
.button:is(:disabled, [aria-disabled=true]) { opacity: .45; cursor: default; }
main:focus { outline: none; }
kbd {
  display: inline-block; min-width: 1.35em; margin-right: .4em; padding: 0 .3em; border: 1px solid var(--rule);
  border-radius: 4px; background: var(--panel); color: var(--soft); font: .78rem/1.5 var(--mono); text-align: center;
}
.bar, .row { display: flex; flex-wrap: wrap; gap: .5rem .6rem; align-items: center; }
.bar { margin-bottom: 1.4rem; padding: .7rem 0; border-bottom: 1px solid var(--rule); }
.bar input[type=search] { order: 1; width: 18rem; max-width: 100%; margin-left: auto; }
.bar .tools { order: 2; }
.bar > a { padding: .3rem .7rem; border-radius: 6px; font-weight: 600; text-decoration: none; }
.bar > a[aria-current=true] { background: var(--link); color: var(--page); }
.told { margin-top: 1.6rem; border-top: 1px solid var(--rule); padding-top: .4rem; }
.stepper { margin-bottom: 1.2rem; }
.stepper > :first-child { margin-right: auto; }
.figures { display: flex; flex-wrap: wrap; gap: .5rem 2.5rem; margin: 0; }
.figures dt { color: var(--soft); font-size: .9rem; }
.figures dd { margin: 0; font-size: 1.6rem; font-weight: 700; line-height: 1.2; }
.distribution { display: block; width: 100%; }
.distribution rect { fill: var(--link); }
.distribution line { stroke: var(--rule); }
.distribution text { fill: var(--soft); font-size: min(.8rem, 1.9vw); text-anchor: middle; }
.lines, .card .lines { margin: 0; padding: 0; list-style: none; }
.lines > li { padding: .45rem 0; border-bottom: 1px solid var(--rule); break-inside: avoid; }
.lines p { margin: .1rem 0; }
.split { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline; }
.split > :first-child { flex: 1 1 14rem; }
.split > :last-child { white-space: nowrap; }
.lines a { text-decoration: none; }
.lines a:hover { text-decoration: underline; }
.review { padding: 0 1rem; border-radius: 6px; background: var(--doubt-tint); }
.review > li:last-child { border: 0; }
.more { margin: .5rem 0; }
@media screen { .fold:not([open]) + * { display: none; } }
#items :is(th, td) { padding: .25rem .6rem; border-bottom: 1px solid var(--rule); }
#items :is(td, thead th + th) { text-align: right; font-variant-numeric: tabular-nums; }
#items tbody th { font-weight: 400; }
#students { font-size: .92rem; overflow-wrap: break-word; }
#students :is(th, td) { padding: .35rem .6rem; border-bottom: 1px solid var(--rule); vertical-align: top; }
#students thead th { position: sticky; top: 0; background: var(--panel); white-space: nowrap; }
#students :is(.who, .id, .lost) { overflow-wrap: anywhere; }
#students .who { width: 22%; min-width: 6rem; }
#students .id { min-width: 7rem; }
#students :is(.score, .gradebook) { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
#students tbody th { font-weight: 400; }
#students tbody tr:hover { background: var(--panel); }
#students a { scroll-margin-top: 3rem; }
#students button { padding: 0; border: 0; background: none; font-weight: 600; cursor: pointer; }
[aria-sort=ascending] button::after { content: " ↑"; }
[aria-sort=descending] button::after { content: " ↓"; }
.flag { padding: 0 .4rem; border-radius: 4px; background: var(--doubt-tint); color: var(--doubt); white-space: nowrap; }
.sides { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0 1rem; }
.sides h2 { margin: 1rem 0 .3rem; }
.pane { position: relative; max-height: 72vh; overflow-y: auto; }
.code .match { border-color: var(--doubt); background: var(--doubt-tint); }
.code .match[data-fault]::after { color: var(--doubt); }
@media screen and (max-width: 40rem) {
  body { padding-inline: .75rem; }
  .bar input[type=search] { width: 100%; }
  #students :is(.id, .status, .lost) { display: none; }
  #students :is(th, td) { padding-inline: .3rem; }
  #students :is(.score, .gradebook) { white-space: normal; }
  #students .who { width: 38%; }
  .sides { grid-template-columns: minmax(0, 1fr); }
}
@media print {
  nav, .button, .fold { display: none !important; }
  #students thead th { position: static; }
  .pane { max-height: none; }
}
`;
