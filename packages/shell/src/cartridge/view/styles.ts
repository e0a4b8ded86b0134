/** The standard panels' rules. They take their colours and type from the HUD's theme. */
export const STYLES = `
.jg-cart-items { display: grid; gap: 6px; }
.jg-cart-figure { display: flex; align-items: baseline; justify-content: space-between; gap: 14px; }
.jg-cart-figure span { color: var(--jg-text-dim); font-size: 0.87em; font-weight: 600; }
.jg-cart-figure b { font-family: var(--jg-font-display); font-size: 1.4em; line-height: 1.15; }
.jg-cart-figure[data-accent] b { color: var(--jg-accent-text); }
.jg-cart-slots { display: flex; flex-wrap: wrap; gap: 8px; }
.jg-cart-slots > div { position: relative; display: grid; place-items: center; width: 50px; height: 50px; overflow: hidden; border: 2px solid; border-radius: var(--jg-radius); background: var(--jg-panel); font-size: 26px; }
.jg-cart-slots > div::before { content: ""; position: absolute; inset: 0; background: #0008; scale: 1 var(--jg-cart-left); transform-origin: bottom; transition: scale calc(var(--jg-motion) * 150ms) linear; }
.jg-cart-slots > [data-locked] { border-style: dashed; filter: grayscale(1); opacity: 0.45; }
.jg-cart-slots b { position: absolute; right: 4px; bottom: 0; color: var(--jg-text); font-size: 12px; }
.jg-cart-countdown { position: absolute; inset: 0 0 35%; display: grid; place-items: center; font: 120px var(--jg-font-display); text-shadow: 0 4px 24px #000a; }
.jg-cart-countdown b { animation: jg-cart-pop calc(var(--jg-motion) * 400ms) ease-out; }
@keyframes jg-cart-pop { from { opacity: 0; scale: 1.8; } }
.jg-modal.jg-cart-screen > header h2 { color: var(--jg-accent-text); font-size: 2em; }
.jg-cart-screen p { max-width: 24em; color: var(--jg-text-dim); text-align: center; white-space: pre-line; }
.jg-cart-screen .jg-button.jg-primary { min-height: 46px; margin-top: 4px; font-size: 1.1em; }
.jg-cart-cards { display: flex; flex-wrap: wrap; justify-content: center; gap: 12px; padding-top: 6px; }
.jg-cart-cards > .jg-button { display: grid; grid-template: auto auto 1fr auto / 1fr; align-items: start; gap: 6px; width: 11.5em; padding: 16px 12px 12px; font-weight: 400; }
.jg-cart-cards i { color: var(--jg-accent-text); font-size: 2.6em; font-style: normal; line-height: 1.1; }
.jg-cart-cards b { font-family: var(--jg-font-display); font-size: 1.15em; }
.jg-cart-cards span { color: var(--jg-text-dim); font-size: 0.92em; }
.jg-cart-cards small { margin-top: 4px; color: var(--jg-accent-text); font-weight: 700; }
@media (pointer: coarse) { .jg-cart-cards kbd { display: none; } }
@media (max-width: 640px) {
  .jg-cart-items { --jg-bar-width: 9.5em; }
  .jg-cart-cards > .jg-button { grid-template: auto auto auto / 3.4em 1fr; gap: 0 10px; width: 100%; padding: 10px 12px; text-align: left; }
  .jg-cart-cards i { grid-row: 1 / 4; align-self: center; text-align: center; }
}`;
