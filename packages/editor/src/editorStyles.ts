/** The frame of the editor and its plain controls. Panels build on the variables. */
export const EDITOR_STYLES = `
.jge { --jge-back: #171b22; --jge-panel: #1f252e; --jge-raised: #2b333f; --jge-line: #39424f; --jge-text: #e4e8ee; --jge-dim: #9aa6b5; --jge-accent: #4c9aff; --jge-warn: #ffc14d; --jge-error: #ff8a80;
  position: absolute; inset: 0; display: grid; grid-template: "top top top" auto "left view right" minmax(0, 1fr) "left bottom right" auto / auto minmax(0, 1fr) auto;
  background: var(--jge-back); color: var(--jge-text); font: 13px/1.35 system-ui, sans-serif; color-scheme: dark; }
.jge *, .jge *::before { box-sizing: border-box; }
:where(.jge) :where(button, input, select, textarea) { padding: 4px 8px; border: 1px solid var(--jge-line); border-radius: 5px; background: var(--jge-raised); color: inherit; font: inherit; }
:where(.jge) :where(input, textarea) { background: var(--jge-back); }
:where(.jge) button { cursor: pointer; white-space: nowrap; }
:where(.jge) button:hover { border-color: var(--jge-dim); }
:where(.jge) button:disabled { opacity: 0.45; cursor: default; }
:where(.jge) button[aria-pressed=true] { border-color: var(--jge-accent); background: #24497a; }
.jge :focus-visible { outline: 2px solid var(--jge-accent); outline-offset: -1px; }
.jge-top { grid-area: top; display: flex; flex-wrap: wrap; align-items: center; gap: 6px; padding: 6px 8px; border-bottom: 1px solid var(--jge-line); background: var(--jge-panel); }
.jge-left, .jge-right, .jge-bottom { display: flex; flex-direction: column; min-height: 0; overflow: auto; border: 0 solid var(--jge-line); background: var(--jge-panel); }
.jge-left { grid-area: left; width: min(240px, 22vw); border-right-width: 1px; }
.jge-right { grid-area: right; width: min(290px, 26vw); border-left-width: 1px; }
.jge-bottom { grid-area: bottom; max-height: 28vh; border-top-width: 1px; }
.jge-view { grid-area: view; position: relative; overflow: hidden; }
`;
