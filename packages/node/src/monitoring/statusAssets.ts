import { createHash } from "node:crypto";

/** The status page's style sheet. */
export const STYLE = `
:root { color-scheme: light dark; --back: #f4f5f7; --card: #fff; --text: #1b2230; --faint: #5f6b7e; --rule: #dfe3ea;
  --first: #1f6feb; --second: #c26a00; --good: #17803d; --bad: #c62828 }
@media (prefers-color-scheme: dark) {
  :root { --back: #0f131a; --card: #181e28; --text: #e4e9f1; --faint: #93a0b4; --rule: #2a3342;
    --first: #58a6ff; --second: #f0a742; --good: #4ac26b; --bad: #ff7b72 }
}
body { max-width: 1280px; margin: auto; padding: 20px; background: var(--back); color: var(--text);
  font: 14px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums }
header { display: flex; flex-wrap: wrap; gap: 4px 16px; align-items: baseline; margin-bottom: 14px }
h1 { margin: 0; font-size: 20px }
h2 { margin: 0; font-size: 14px; flex-basis: 100% }
small, th, p, header span, figcaption span { color: var(--faint); font-weight: normal }
.good { color: var(--good) }
.bad { color: var(--bad) }
#stale { margin: 0 0 14px; font-weight: bold }
#stale:not([hidden]) + main { opacity: 0.4 }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 320px), 1fr)); gap: 12px; margin-bottom: 12px }
figure, section { margin: 0; padding: 12px 14px; background: var(--card); border: 1px solid var(--rule); border-radius: 8px }
section { overflow-x: auto }
.wide { grid-column: 1 / -1 }
figcaption { display: flex; flex-wrap: wrap; gap: 2px 14px; margin-bottom: 6px }
figcaption span::before { content: ""; display: inline-block; width: 10px; height: 3px; margin: 0 5px 3px 0; background: var(--line) }
figcaption b { color: var(--text) }
.line0 { --line: var(--first) }
.line1 { --line: var(--second) }
svg { display: block; width: 100%; height: 84px; overflow: visible }
path { fill: none; stroke: var(--line); stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round; vector-effect: non-scaling-stroke }
.grid { stroke: var(--rule); stroke-width: 1 }
footer { display: flex; justify-content: space-between }
table { width: 100%; margin-top: 4px; border-collapse: collapse }
th, td { padding: 4px 12px 4px 0; text-align: left; vertical-align: top }
td { min-width: 5em; border-top: 1px solid var(--rule); overflow-wrap: anywhere }
.number { min-width: 0; text-align: right; white-space: nowrap }
p { margin: 6px 0 0 }
`;

/** Fetches the page again each second, and swaps in its content unless the reader has selected some of it. */
export const SCRIPT = `
async function refresh() {
  const stale = document.getElementById("stale");
  try {
    if (document.hidden || !getSelection().isCollapsed) return;
    // Without any user name and password that the address has, which fetch refuses.
    const response = await fetch(location.origin + location.pathname, { signal: AbortSignal.timeout(5000) });
    const main = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main#status");
    if (main) document.querySelector("main").replaceWith(main);
    stale.hidden = main !== null;
  } catch {
    stale.hidden = false;
  } finally {
    setTimeout(refresh, 1000);
  }
}
setTimeout(refresh, 1000);
`;

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** Lets the page use the two above and ask its own server, and nothing else. */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  `style-src ${hashOf(STYLE)}`,
  `script-src ${hashOf(SCRIPT)}`,
  "connect-src 'self'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");
