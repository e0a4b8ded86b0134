export const SETTINGS_STYLES = `
.jg-modal.jg-settings { width: 32em; height: min(28em, 100%); }
.jg-settings .jg-modal-body { flex: 1; grid-template-rows: auto minmax(0, 1fr) auto; gap: 8px; padding-bottom: 14px; }
.jg-settings-page { position: relative; margin: 0 -18px; padding: 0 18px; overflow: auto; scrollbar-width: thin; }
.jg-settings footer { display: flex; flex-wrap: wrap; justify-content: end; gap: 8px; }
.jg-field { display: flex; flex-wrap: wrap; align-items: center; gap: 0 12px; min-height: 52px; padding: 6px 0; }
.jg-field + .jg-field { border-top: 1px solid var(--jg-raised); }
.jg-field > span { flex: 1 1 5.5em; padding: 4px 0; }
.jg-field > b { width: 3em; color: var(--jg-text-dim); font-weight: 600; text-align: right; white-space: nowrap; }
.jg-field input { margin: 0; cursor: pointer; }
.jg-field input[type=range] { flex: 2 1 6em; min-width: 0; height: 32px; }
.jg-field input[type=checkbox] { width: 22px; height: 22px; }
.jg-field > .jg-choice { flex: 3 1 17em; }
.jg-choice { display: flex; padding: 3px; border-radius: calc(var(--jg-radius) * 0.8); background: var(--jg-raised); }
.jg-choice label { position: relative; display: grid; flex: 1 1 auto; place-items: center; min-height: 34px; padding: 0 8px; border-radius: calc(var(--jg-radius) * 0.6); color: var(--jg-text-dim); font-weight: 600; white-space: nowrap; }
.jg-choice label:has(:checked) { background: var(--jg-accent); color: var(--jg-on-accent); }
.jg-choice input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; border-radius: inherit; appearance: none; cursor: pointer; }
.jg-settings-tabs .jg-choice { padding: 0; border-bottom: 1px solid var(--jg-border); border-radius: 0; background: none; }
.jg-settings-tabs .jg-choice label { flex-basis: 0; margin-bottom: -1px; border-bottom: 3px solid transparent; border-radius: 0; }
.jg-settings-tabs .jg-choice label:has(:checked) { border-color: var(--jg-accent); background: none; color: var(--jg-accent-text); }
.jg-codes { display: flex; flex-wrap: wrap; justify-content: end; gap: 6px; margin-left: auto; }
.jg-button.jg-code { padding: 0 9px; border-bottom-width: 3px; font-size: 0.87em; }
.jg-button.jg-code[data-kind=pad] { border-bottom-width: 1px; border-radius: 2em; }
.jg-button.jg-code[data-kind=add] { border-style: dashed; border-bottom-width: 1px; background: none; color: var(--jg-text-dim); }
.jg-button.jg-code[data-conflict] { border-color: var(--jg-danger); color: var(--jg-danger); }
.jg-button.jg-code[data-capturing] { border-color: var(--jg-accent); background: var(--jg-accent); color: var(--jg-on-accent); }
.jg-binding-note { flex: 100%; font-size: 0.87em; }
.jg-binding-note p { margin: 4px 0 0; color: var(--jg-danger); text-align: right; }
.jg-prompt { display: flex; align-items: center; justify-content: space-between; gap: 8px; margin-top: 6px; color: var(--jg-accent-text); font-weight: 600; }
.jg-prompt div { display: flex; flex: none; gap: 6px; }
@media (pointer: coarse) { .jg-choice label { min-height: 40px; } }
@media (forced-colors: active) { .jg-choice label:has(:checked) { text-decoration: underline; } }
@container jg-hud (width < 600px) { .jg-modal.jg-settings { height: min(36em, 100%); } }
@container jg-hud (height < 440px) { .jg-modal.jg-settings { width: 40em; font-size: 0.93em; } .jg-modal.jg-settings > header { padding-block: 8px 0; } .jg-settings .jg-modal-body { gap: 4px; padding-block: 0 8px; } .jg-settings .jg-button { min-width: 36px; min-height: 36px; } .jg-field { min-height: 46px; padding: 4px 0; } }`;
