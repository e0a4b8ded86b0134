/** Unlike the host's, these are outside any cascade layer, so that a game's rules for plain elements lose to them. */
export const DEVTOOLS_STYLES = `
.jg-devtools { position: absolute; z-index: 1000; top: 8px; right: 8px; display: flex; flex-direction: column; width: min(390px, calc(100% - 16px)); max-height: calc(100% - 16px); border: 1px solid #38424f; border-radius: 8px; background: #151a21f5; color: #dfe5ec; color-scheme: dark; accent-color: #6cb6ff; font: 12px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums; text-align: left; text-shadow: none; }
.jg-devtools, .jg-devtools * { box-sizing: border-box; }
.jg-devtools header, .jg-devtools-row, .jg-devtools label { display: flex; align-items: center; gap: 4px; }
.jg-devtools header { justify-content: space-between; }
.jg-devtools > header { padding: 6px; border-bottom: 1px solid #38424f; }
.jg-devtools [role=tabpanel] { padding: 10px; overflow-y: auto; overflow-wrap: anywhere; }
.jg-devtools button { margin: 0; padding: 3px 8px; border: 0; border-radius: 4px; background: #2a333f; color: inherit; font: inherit; cursor: pointer; }
.jg-devtools button:disabled, .jg-devtools label:has(:disabled) { opacity: 0.45; cursor: default; }
.jg-devtools > header button, .jg-devtools-list button { background: none; }
.jg-devtools button[aria-selected=true], .jg-devtools button[aria-pressed=true] { background: #28507a; color: #fff; }
.jg-devtools :focus-visible { outline: 2px solid #6cb6ff; outline-offset: -1px; }
.jg-devtools input, .jg-devtools select { min-width: 0; margin: 0; color: inherit; font: inherit; }
.jg-devtools :is([type=search], [type=text], [type=number], select) { width: 100%; padding: 3px 6px; border: 1px solid #38424f; border-radius: 4px; background: #0d1116; }
.jg-devtools svg { display: block; width: 100%; height: 44px; margin-bottom: 8px; border-radius: 4px; background: #0d1116; }
.jg-devtools section + section, .jg-devtools * + section, .jg-devtools section + details { margin-top: 12px; }
.jg-devtools h3 { margin: 0 0 4px; color: #fff; font: inherit; font-weight: 600; }
.jg-devtools p { margin: 4px 0; }
.jg-devtools :is(p, dt, th, time, i) { color: #9aa7b6; font-weight: normal; font-style: normal; }
.jg-devtools dl { display: grid; grid-template-columns: repeat(3, 1fr); gap: 6px 4px; margin: 0; }
.jg-devtools dt { font-size: 11px; }
.jg-devtools dd { margin: 0; font-size: 14px; }
.jg-devtools table { width: 100%; border-collapse: collapse; color: inherit; font: inherit; }
.jg-devtools :is(th, td) { padding: 1px 0; text-align: left; vertical-align: top; }
.jg-devtools :is(th, td):not(:first-child) { width: 64px; text-align: right; }
.jg-devtools .jg-devtools-fields th { width: 96px; }
.jg-devtools .jg-devtools-fields td:last-child { width: auto; font-family: ui-monospace, monospace; font-size: 11px; text-align: left; }
.jg-devtools summary { cursor: pointer; }
.jg-devtools summary b, .jg-devtools [data-level=error] { color: #ff9485; }
.jg-devtools [data-level=warn] { color: #f2c866; }
.jg-devtools details table { width: calc(100% - 14px); margin: 0 0 4px 14px; }
.jg-devtools ul { margin: 0; padding: 0; list-style: none; }
.jg-devtools li { padding: 2px 0; border-top: 1px solid #232b35; white-space: pre-wrap; }
.jg-devtools output { display: block; margin: 6px 0; white-space: pre-line; }
.jg-devtools-row { flex-wrap: wrap; }
.jg-devtools-row label { margin-right: 10px; }
.jg-devtools-list { display: grid; max-height: 136px; margin-top: 4px; overflow-y: auto; }
.jg-devtools-list button { text-align: left; }
.jg-devtools-control { display: flex; align-items: center; gap: 4px; min-height: 28px; }
.jg-devtools-control > span { flex: 0 0 104px; }
.jg-devtools-control[data-changed=true] > span { color: #f2c866; }
.jg-devtools-control > [type=range] { flex: 1; }
.jg-devtools .jg-devtools-control > [type=range] + [type=number] { flex: 0 0 72px; }
.jg-devtools .jg-devtools-control > button { flex: none; margin-left: auto; }
`;
