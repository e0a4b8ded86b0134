/** The viewport's bars, and the game that is played over it. */
export const VIEWPORT_STYLES = `
.jge-view { display: grid; grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr); }
.jge-tools, .jge-view-buttons, .jge-status { display: flex; align-items: center; gap: 4px; min-width: 0; margin: 0; padding: 4px 8px; border: 0 solid var(--jge-line); background: var(--jge-panel); }
.jge-tools { flex-wrap: wrap; border-bottom-width: 1px; }
.jge-view-buttons { padding: 0 8px; border-width: 0 1px; }
.jge-tools kbd { margin-left: 5px; color: var(--jge-dim); font: 10px system-ui, sans-serif; }
.jge-options label { display: flex; align-items: center; gap: 5px; color: var(--jge-dim); white-space: nowrap; }
.jge-options :is(input, output) { color: var(--jge-text); }
.jge-canvas { position: relative; overflow: hidden; }
.jge-canvas canvas { outline: none; }
.jge-canvas:not([data-tool=move], [data-tool=rotate], [data-tool=scale]) canvas { cursor: crosshair !important; }
.jge-options { position: absolute; top: 8px; left: 8px; display: flex; flex-wrap: wrap; align-items: center; gap: 6px 12px; max-width: calc(100% - 16px); padding: 6px 8px; border-radius: 7px; background: #1f252ee8; }
.jge-options:empty { display: none; }
.jge-options fieldset { display: flex; gap: 4px; margin: 0; padding: 0; border: 0; }
.jge-options input { width: 100px; }
.jge-options input[type=range] { padding: 0; }
.jge-options output { min-width: 3em; }
.jge-marquee { position: absolute; border: 1px solid var(--jge-accent); background: #4c9aff30; pointer-events: none; }
.jge-status { justify-content: space-between; gap: 16px; border-top-width: 1px; color: var(--jge-dim); font-size: 12px; white-space: nowrap; }
.jge-status > * { overflow: hidden; text-overflow: ellipsis; }
.jge-status > :first-child { flex: none; max-width: 100%; }
.jge-notice { position: absolute; bottom: 10px; left: 50%; translate: -50%; display: flex; align-items: center; gap: 10px; width: max-content; max-width: calc(100% - 20px); padding: 6px 6px 6px 12px; border: 1px solid var(--jge-line); border-radius: 7px; background: var(--jge-panel); overflow-wrap: anywhere; }
.jge-notice[role=alert] { border-color: var(--jge-error); color: var(--jge-error); }
.jge-failure { display: grid; place-content: center; height: 100%; padding: 24px; color: var(--jge-error); }
.jge[data-playing=true] > :is(aside, .jge-view) { visibility: hidden; }
.jge-playtest { grid-area: 2 / 1 / -1 / -1; position: relative; min-height: 0; overflow: hidden; color: initial; font: initial; color-scheme: normal; }
`;
