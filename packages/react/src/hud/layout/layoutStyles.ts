/**
 * Rows and stacks are not positioned, so that a moved panel is placed in `.jg-hud-area` without leaving its stack. The
 * rows share one cell, so that a tall stack at the top pushes nothing off the screen.
 */
export const LAYOUT_STYLES = `
.jg-hud { position: absolute; inset: 0; container: jg-hud / size; overflow: clip; pointer-events: none; }
.jg-hud :where(button, a, input, select, textarea, summary, label, [tabindex]) { pointer-events: auto; }
.jg-hud-area { --jg-edge: calc(var(--jg-gap) * 1.4); position: absolute; inset: max(var(--jg-edge), env(safe-area-inset-top)) max(var(--jg-edge), env(safe-area-inset-right)) max(var(--jg-edge), env(safe-area-inset-bottom)) max(var(--jg-edge), env(safe-area-inset-left)); display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); }
.jg-hud-row { display: grid; grid-area: 1 / 1; grid-template-columns: 1fr auto 1fr; align-items: start; align-self: start; column-gap: var(--jg-gap); }
.jg-hud-row:nth-child(2) { align-items: center; align-self: center; }
.jg-hud-row:nth-child(3) { align-items: end; align-self: end; }
.jg-hud-stack { display: flex; flex-direction: column; align-items: center; gap: var(--jg-gap); }
.jg-hud-stack:first-child { align-items: start; }
.jg-hud-stack:last-child { align-items: end; }
.jg-hud-row:nth-child(3) .jg-hud-stack { flex-direction: column-reverse; }
.jg-panel { position: relative; max-width: min(100%, 100cqw - 2 * var(--jg-edge)); overflow-wrap: anywhere; }
.jg-panel:not([data-bare]) { padding: 10px 14px; border: 1px solid var(--jg-border); border-radius: var(--jg-radius); background: var(--jg-panel); box-shadow: 0 4px 16px #0004; pointer-events: auto; }
.jg-panel-body { display: grid; grid-template-columns: minmax(0, auto); gap: 8px; }
.jg-panel-body > :where(p) { margin: 0; }
.jg-hud-stack:last-child .jg-panel[data-bare] > .jg-panel-body { justify-items: end; }
.jg-panel[data-placed] { position: absolute; width: max-content; }
.jg-hud[data-editing] { background: #0005; pointer-events: auto; }
.jg-hud[data-editing] .jg-panel { min-width: 44px; min-height: 36px; }
.jg-panel-handle { position: absolute; inset: -3px; padding: 0; border: 2px dashed var(--jg-accent); border-radius: calc(var(--jg-radius) + 3px); background: color-mix(in srgb, var(--jg-accent) 12%, transparent); cursor: grab; touch-action: none; }
.jg-panel-handle:active { border-style: solid; cursor: grabbing; }
.jg-hud-editor:focus-visible, .jg-hud:focus-visible { outline: none; }
.jg-hud-editor { position: absolute; top: 50%; left: 50%; translate: -50% -50%; display: flex; flex-wrap: wrap; justify-content: center; gap: 8px; width: 13em; padding: 12px; border: 1px solid var(--jg-border); border-radius: var(--jg-radius); background: var(--jg-panel); font-size: 0.9em; text-align: center; }
.jg-hud .jg-hud-editor { pointer-events: none; }
.jg-hud-editor p { flex: 100%; margin: 0 0 4px; }
.jg-hud-editor button { flex: 1; }
@container jg-hud (width < 600px) {
  .jg-hud-area { font-size: 0.93em; }
  .jg-hud-row:nth-child(odd) { grid-template-columns: auto auto; }
  .jg-hud-row:nth-child(odd) .jg-hud-stack { grid-row: 1; }
  .jg-hud-row:nth-child(odd) .jg-hud-stack:nth-child(2) { grid-area: 2 / 1 / 3 / 3; }
  .jg-hud-stack[data-anchor=top], .jg-hud-stack[data-anchor=bottom]:has(> :not([data-placed])) { margin-top: var(--jg-gap); }
}
@container jg-hud (height < 440px) {
  .jg-hud-area { --jg-gap: 6px; font-size: 0.87em; }
  .jg-panel:not([data-bare]) { padding: 7px 10px; }
}`;
