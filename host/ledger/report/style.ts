export const REPORT_STYLE = `
:root {
  color-scheme: light dark;
  --text: #1b1f24; --muted: #535b66; --page: #fff; --line: #d5d9df; --plain: #eef0f3;
  --good: #11602f; --good-back: #e3f5e8; --bad: #a01c1c; --bad-back: #fdeaea; --warn: #7a4a00; --warn-back: #fdf1d6;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --text: #e8eaed; --muted: #aab1bb; --page: #17191d; --line: #3a3f47; --plain: #2a2e35;
    --good: #8fdca6; --good-back: #16301f; --bad: #ffb0a8; --bad-back: #3d1b1a; --warn: #f7cd7a; --warn-back: #3b2e11;
  }
}
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 60rem; margin: auto; padding: 1rem 1.25rem 3rem; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; }
h2 { margin-top: 2rem; font-size: 1.2rem; }
h3 { margin: 0; font-size: 1rem; }
code, ul { font: 0.85rem/1.5 ui-monospace, monospace; }
ul { margin: 0; padding: 0; list-style: none; }
small { display: block; font-size: 0.85rem; }
small, dt { color: var(--muted); }
.good { --tone: var(--good); --back: var(--good-back); }
.bad { --tone: var(--bad); --back: var(--bad-back); }
.warn { --tone: var(--warn); --back: var(--warn-back); }
.plain { --tone: var(--muted); --back: var(--plain); }
.verdict, .badge { border-radius: 0.4rem; background: var(--back); color: var(--tone); font-weight: 600; }
.verdict { padding: 0.75rem 1rem; font-size: 1.1rem; }
.badge { padding: 0.1rem 0.45rem; font-size: 0.8rem; white-space: nowrap; }
article { margin: 0.75rem 0; padding: 0.75rem 1rem; border: 1px solid var(--line); border-left: 4px solid var(--tone); break-inside: avoid; }
article p { margin: 0.25rem 0 0.5rem; }
dl { display: grid; grid-template-columns: 9rem minmax(0, 1fr); gap: 0.15rem 0.75rem; margin: 0; align-items: baseline; }
dd { margin: 0; }
section { margin-top: 1.5rem; }
ol { margin: 0.5rem 0 0; padding: 0; list-style: none; }
.row { display: grid; grid-template-columns: 4.5rem minmax(0, 1fr); padding: 0.5rem 0; border-top: 1px solid var(--line); break-inside: avoid; }
.row p { margin: 0; }
.row > time, summary { color: var(--muted); font-size: 0.85rem; line-height: 1.75; }
.row img { display: block; width: 100%; max-width: 26rem; margin: 0.4rem 0; border: 1px solid var(--line); border-radius: 0.4rem; box-sizing: border-box; }
.row dl { font-size: 0.85rem; }
summary { width: fit-content; cursor: pointer; }
time { font-variant-numeric: tabular-nums; }
@media (width < 36rem) {
  main { padding-inline: 0.75rem; }
  h1 { font-size: 1.3rem; }
  dl, .row { grid-template-columns: minmax(0, 1fr); }
  dt { margin-top: 0.3rem; font-size: 0.8rem; }
}
`;
