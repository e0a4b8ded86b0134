/** The look of the panels, on the variables of the editor's frame. */
export const PANEL_STYLES = `
.jge h2 { display: flex; gap: 8px; align-items: baseline; justify-content: space-between; margin: 0; font-size: 13px; overflow-wrap: anywhere; }
.jge small, .jge-hint { color: var(--jge-dim); font-size: 12px; font-weight: 400; }
.jge-hint { margin: 0; padding: 10px; }
.jge-form .jge-hint { padding: 2px 0 6px; }
.jge [data-tone=warn] { color: var(--jge-warn); }
.jge [data-tone=error], .jge-problem { color: var(--jge-error); }
.jge-problem { grid-column: 1 / -1; margin: 2px 0 4px; font-size: 12px; overflow-wrap: anywhere; }
.jge [aria-invalid=true] { border-color: var(--jge-error); outline-color: var(--jge-error); }
.jge-primary { border-color: #2a6fd0; background: #2a6fd0; color: #fff; }
.jge-icon { flex: none; width: 14px; height: 14px; fill: none; stroke: currentColor; stroke-width: 1.3; stroke-linecap: round; stroke-linejoin: round; }
.jge-scroll { flex: 1; min-height: 0; overflow: auto; }
.jge-scroll, .jge [role=tree] { scrollbar-width: thin; }

.jge-save { display: flex; flex: 1; gap: 10px; align-items: center; justify-content: end; min-width: 250px; white-space: nowrap; }
.jge-save > span { flex: 1; width: 0; overflow: hidden; color: var(--jge-dim); text-align: right; text-overflow: ellipsis; }
.jge-trouble { order: 2; display: flex; flex-basis: 100%; flex-wrap: wrap; gap: 6px; align-items: center; padding: 6px 10px; border: 1px solid #8a6420; border-radius: 5px; background: #3a2e16; }
.jge-trouble p { flex: 1 1 300px; margin: 0; overflow-wrap: anywhere; }

.jge-hierarchy { display: flex; flex: 1; flex-direction: column; min-height: 0; }
.jge-hierarchy > h2, .jge-hierarchy > input { margin: 8px 8px 0; }
.jge [role=tree] { flex: 1; min-height: 0; margin-top: 6px; overflow: hidden auto; overflow-anchor: none; }
.jge [role=treeitem] { display: flex; gap: 5px; align-items: center; height: 24px; padding-right: 4px; user-select: none; }
.jge [role=treeitem]:hover { background: var(--jge-raised); }
.jge [role=treeitem][aria-selected=true] { background: #24497a; }
.jge [role=treeitem][data-target] { box-shadow: inset 0 0 0 1px var(--jge-accent); }
.jge [role=treeitem][data-hidden] > span, .jge [role=treeitem] > svg { color: var(--jge-dim); }
.jge [role=treeitem] > :is(span, input) { flex: 1; min-width: 0; padding-block: 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.jge [role=treeitem] button { display: flex; padding: 4px 0 4px 1px; border: 0; background: none; color: var(--jge-dim); }
.jge [role=treeitem] button[aria-pressed=true] { color: var(--jge-warn); }
.jge [role=treeitem]:not(:hover, [aria-selected=true]) button[aria-pressed=false] { display: none; }
.jge-outside { max-height: 35%; padding: 6px 8px; overflow: auto; border-top: 1px solid var(--jge-line); overflow-wrap: anywhere; }
.jge-outside summary { color: var(--jge-dim); cursor: pointer; }
.jge-outside ul { margin: 4px 0 0; padding: 0; list-style: none; }

.jge-tabs { display: flex; border-bottom: 1px solid var(--jge-line); }
.jge-tabs button { flex: auto; min-width: 0; padding: 8px 2px; overflow: hidden; border: 0; border-radius: 0; background: none; color: var(--jge-dim); }
.jge-tabs button[aria-current=true] { box-shadow: inset 0 -2px var(--jge-accent); color: inherit; }
.jge-form { padding: 10px; }
.jge-form > h2 { margin-bottom: 8px; }
.jge-section { margin-top: 10px; padding-top: 8px; border-top: 1px solid var(--jge-line); }
.jge-section:first-child { margin: 0; padding: 0; border: 0; }
.jge-section summary { margin-bottom: 4px; font-weight: 600; cursor: pointer; overflow-wrap: anywhere; }
.jge-field { display: grid; grid-template-columns: 35% minmax(0, 1fr); gap: 0 6px; align-items: center; margin: 3px 0; }
.jge-field > label { overflow: hidden; color: var(--jge-dim); font-size: 12px; white-space: nowrap; text-overflow: ellipsis; }
.jge-controls { display: flex; gap: 3px; align-items: center; min-height: 24px; }
.jge-controls > * { flex: 1; width: 0; min-width: 0; padding: 2px 5px; font-variant-numeric: tabular-nums; accent-color: var(--jge-accent); }
.jge-controls > [type=checkbox] { flex: none; width: 15px; height: 15px; margin: 0; }
.jge-controls > [type=range] { flex: 2; padding: 0; }
.jge-controls > [type=color] { flex: none; width: 30px; height: 24px; padding: 0 2px; }
.jge-controls > textarea { font: 12px ui-monospace, monospace; resize: vertical; }
.jge-controls > ::placeholder { color: #8793a3; }
.jge [data-axis=X] { border-left: 2px solid #e5645a; }
.jge [data-axis=Y] { border-left: 2px solid #6cc24a; }
.jge [data-axis=Z] { border-left: 2px solid #4c9aff; }
.jge-line { display: flex; gap: 3px; align-items: baseline; }
.jge-line .jge-field { flex: 1; grid-template-columns: 24% minmax(0, 1fr); min-width: 0; }
.jge-line > button { padding: 2px 5px; }
.jge-buttons { display: flex; flex-wrap: wrap; gap: 4px; margin: 8px 0; }
.jge-buttons > * { flex: 1; padding-inline: 6px; }
.jge-plan, .jge-screen { position: relative; display: block; width: 100%; aspect-ratio: 16 / 9; border: 1px solid var(--jge-line); border-radius: 5px; background: var(--jge-back); }
.jge-plan { stroke: var(--jge-dim); stroke-linecap: round; }
.jge-screen span { position: absolute; max-width: 45%; padding: 2px 6px; overflow: hidden; border-radius: 3px; background: #24497a; font-size: 11px; white-space: nowrap; cursor: move; user-select: none; touch-action: none; }

.jge-assets { display: flex; flex-direction: column; height: calc(28vh - 1px); max-height: 212px; min-height: 0; }
.jge-assets[data-offered] { box-shadow: inset 0 0 0 2px var(--jge-accent); }
.jge-assets header { display: flex; gap: 8px; align-items: center; padding: 6px 8px; }
.jge-assets header input { width: 140px; min-width: 0; }
.jge-assets header small { flex: 1; width: 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.jge-assets ul { margin: 0 8px 6px; padding: 0; list-style: none; }
.jge-cards { display: flex; flex-wrap: wrap; gap: 6px; padding: 0 8px 8px; }
.jge-cards button { display: grid; grid-template: 56px auto / 100%; place-items: center; width: 80px; padding: 3px; font-size: 11px; }
.jge-cards span { max-width: 100%; overflow: hidden; text-overflow: ellipsis; }
.jge-cards img { display: block; width: 56px; height: 56px; }
.jge-cards svg { width: 26px; height: 26px; color: var(--jge-dim); stroke-width: 0.8; }
`;
