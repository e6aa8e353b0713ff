/** What the marking page adds to report.html. */
export const REVIEW_STYLE = `
body { padding-bottom: 5rem; }
.desk { display: grid; grid-template-columns: 15rem minmax(0, 1fr); gap: 0 2rem; align-items: start; }
.desk.marking { grid-template-columns: minmax(0, 1fr) 25rem; }
.desk > aside { position: sticky; top: .5rem; max-height: calc(100vh - 4.5rem); padding: 3px; overflow-y: auto; }
.desk > .first { order: -1; }
.desk aside h2 { margin: 0 0 .4rem; font-size: 1rem; }
.queue a { display: block; padding: .3rem .6rem; border-left: 3px solid transparent; color: inherit; }
.queue > li { padding: 0; }
.queue a[aria-current=true] { border-color: var(--link); background: var(--panel); }
.queue small { display: block; color: var(--soft); line-height: 1.3; }
.decide { background: var(--panel); }
.decide .lines:empty { display: none; }
.card.decide .lines { margin-top: .5rem; font-size: .92rem; }
.decide .lines > li:last-child { border: 0; }
.quiet { padding: 0 .3rem; border: 0; background: none; color: var(--link); font-size: .9rem; cursor: pointer; }
.ask { display: flex; flex-wrap: wrap; gap: .5rem .6rem; align-items: end; margin: .6rem 0; }
.ask label { display: grid; gap: .25rem; flex: 1 1 7rem; color: var(--soft); font-size: .85rem; }
.ask label.wide { flex: 8 1 16rem; }
.ask input { width: 100%; color: var(--ink); font-size: 1rem; }
.ask > b, .ask > p { flex-basis: 100%; margin: 0; }
.ask .warning { padding: .2rem .6rem; border-radius: 4px; background: var(--doubt-tint); color: var(--doubt); }
.replaced > :first-child { color: var(--soft); }
dialog { max-width: 34rem; border: 1px solid var(--doubt); border-radius: 6px; background: var(--page); color: var(--ink); }
dialog p { margin: 0 0 1rem; }
dialog::backdrop { background: rgb(0 0 0 / .35); }
.ask .button[type=submit] { border-color: var(--link); background: var(--link); color: var(--page); }
progress { display: block; width: 100%; margin: .2rem 0 .7rem; accent-color: var(--link); }
.card .stamps { margin: .5rem 0; padding: 0; list-style: none; }
.stamps li:first-child { margin-right: 5.2rem; }
.stamps .quiet { flex: none; width: 2.2rem; padding: 0; }
.stamps .sign { width: 1.2rem; }
.stamps .quiet:disabled { visibility: hidden; }
.stamps li { display: flex; gap: .2rem; margin-block: .3rem; }
.stamps .button { display: flex; flex: 1; align-items: baseline; }
.stamps .button b { margin-left: auto; padding-left: .6rem; white-space: nowrap; }
.stamps kbd { flex: none; }
.button[aria-pressed=true] { border-color: var(--link); box-shadow: inset 0 0 0 1px var(--link); background: var(--panel); }
.stamps [aria-pressed=true] b::before { content: "✓ "; color: var(--link); }
.marking .code li { cursor: pointer; scroll-margin: 6rem; }
.marking .code .cursor { outline: 2px solid var(--link); outline-offset: -2px; }
.marking aside .row { margin: .5rem 0; }
.done { margin: 4rem auto; max-width: 34rem; text-align: center; }
.saved {
  position: fixed; inset: auto 0 0; z-index: 1; display: flex; gap: .2rem 1.5rem; justify-content: space-between; margin: 0;
  padding: .45rem 1.25rem; border-top: 1px solid var(--rule); background: var(--panel); color: var(--soft); font-size: .9rem;
}
.saved [role=alert] { color: var(--bad); font-weight: 600; white-space: pre-wrap; }
@media screen and (max-width: 50rem) {
  .desk, .desk.marking { display: flex; flex-direction: column; align-items: stretch; }
  .desk > .first { order: 0; }
  .marking > div { display: contents; }
  .marking > div > :not(:first-child) { order: 1; }
  .desk > aside { position: static; max-height: none; }
  .saved { flex-direction: column; }
}
@media print { .saved, .decide, .desk > aside { display: none; } .desk { display: block; } }
`;
