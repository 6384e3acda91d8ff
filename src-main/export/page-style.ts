/** The page may load nothing, so its style is part of it. The colours are the window's. */
export const PAGE_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#ffffff, #15171b);
  --sunken: light-dark(#f6f7f9, #111316);
  --wash: light-dark(#eef3fd, #1b2333);
  --line: light-dark(#e4e7ec, #292d35);
  --text: light-dark(#1b1f27, #e4e7ec);
  --muted: light-dark(#5b6472, #9ca5b4);
  --accent: light-dark(#2b5cd0, #84aaff);
  --mark: light-dark(#ffe08a, #6b5210);
  --mono: 12.5px/1.55 ui-monospace, 'SF Mono', Menlo, 'Cascadia Mono', Consolas, 'DejaVu Sans Mono', monospace;
}
.allowed { --tone: light-dark(#14713f, #5fcb91); }
.would_block, .warning { --tone: light-dark(#8a5200, #f0b858); }
.blocked { --tone: light-dark(#b92525, #ff8c85); }
.unjudged { --tone: light-dark(#6d3fc0, #bfa2ff); }
* { box-sizing: border-box; }
body {
  max-width: 920px; margin: 0 auto; padding: 40px 24px 64px; background: var(--page); color: var(--text);
  font: 14px/1.55 Inter, system-ui, sans-serif; overflow-wrap: anywhere;
}
h1, h2, p, pre, ul { margin: 0; }
h1 { margin: 2px 0 4px; font-size: 22px; font-weight: 650; line-height: 1.3; }
a { color: var(--accent); }
mark { border-radius: 2px; background: var(--mark); color: inherit; font-weight: 700; text-decoration: underline; }
.muted, footer, .label { color: var(--muted); font-size: 12.5px; }
section + section { margin-top: 72px; }
section > header { display: grid; gap: 2px; margin-bottom: 24px; }
article { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; padding: 14px 0 18px; border-top: 1px solid var(--line); }
article > header { display: flex; align-items: baseline; gap: 10px; }
article h2 { flex: none; font-size: 13px; font-variant-numeric: tabular-nums; }
article > header .muted { flex: 1; }
.badge {
  flex: none; padding: 0 8px; border: 1px solid transparent; border-radius: 10px;
  color: var(--tone, var(--muted)); font-size: 12px; font-weight: 500;
}
.badge.blocked { background: #c42b2b; color: #fff; }
.badge.would_block, .badge.unjudged { border: 1px dashed; }
.item { display: grid; grid-template-columns: 92px minmax(0, 1fr); align-items: baseline; gap: 12px; }
.label { text-align: right; }
pre { font: var(--mono); white-space: pre-wrap; tab-size: 4; unicode-bidi: isolate; }
pre.prose { font: inherit; }
pre.code { padding: 8px 12px; border: 1px solid var(--line); border-radius: 8px; background: var(--sunken); }
.user_message > pre, .prompt > pre { padding: 8px 12px; border-radius: 8px; background: var(--wash); }
summary { overflow: hidden; color: var(--muted); text-overflow: ellipsis; white-space: nowrap; cursor: pointer; }
summary b { color: var(--text); font: var(--mono); font-weight: 600; }
details[open] > summary { margin-bottom: 6px; }
details > .item { margin-top: 4px; }
img { max-width: 100%; max-height: 420px; border: 1px solid var(--line); border-radius: 8px; vertical-align: top; }
.note {
  padding: 8px 12px; border: 1px solid color-mix(in srgb, var(--tone, var(--muted)) 35%, var(--page)); border-radius: 8px;
  background: color-mix(in srgb, var(--tone, var(--muted)) 8%, var(--page)); font-size: 13px;
}
article > .note { margin-left: 104px; }
header > .note { margin-top: 12px; }
.note strong { color: var(--tone); }
.note ul { padding-left: 18px; }
footer { padding-top: 14px; border-top: 1px solid var(--line); }
@media (width < 600px) {
  .item { grid-template-columns: minmax(0, 1fr); gap: 0; }
  .label { text-align: left; }
  article > .note { margin-left: 0; }
}
`;
