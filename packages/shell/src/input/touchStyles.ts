import { TOUCH_STICK_RADIUS } from "@jgengine/core/internal";

const clear = (side: string): string => `calc(env(safe-area-inset-${side}, 0px) + var(--jg-touch-inset, 20px))`;
/** What a HUD must leave free on one side, which is nothing until the controls have been measured. */
const room = (side: string): string => `calc(var(--jg-touch-${side}) + var(--jg-touch-inset, 20px) + 8px)`;
const BOTTOM = `calc(${clear("bottom")} + var(--jg-touch-lift, 0px))`;

/** The look of the touch controls, by the HUD's variables where they are set. Any rule of the game's overrides it. */
export const TOUCH_STYLES = `@layer jgengine {
.jg-touch { position: absolute; inset: 0; pointer-events: none; user-select: none; -webkit-user-select: none; -webkit-touch-callout: none; }
.jg-touch-stick, .jg-touch-button { box-sizing: border-box; border: 2px solid color-mix(in srgb, var(--jg-text, #fff) 45%, transparent); border-radius: 50%; background: color-mix(in srgb, var(--jg-panel, #1d2530) 60%, transparent); }
.jg-touch-stick { position: absolute; left: ${clear("left")}; bottom: ${BOTTOM}; display: grid; place-items: center; width: ${2 * TOUCH_STICK_RADIUS + 16}px; aspect-ratio: 1; opacity: 0.6; }
.jg-touch-stick::after { content: ""; width: 52px; aspect-ratio: 1; border-radius: 50%; background: var(--jg-text, #fff); box-shadow: 0 2px 8px #0006; translate: var(--right, 0) var(--down, 0); }
.jg-touch-stick[data-held] { inset: var(--y) auto auto var(--x); translate: -50% -50%; opacity: 1; }
.jg-touch-stick[data-held]::after { background: var(--jg-accent, #ffc94d); }
.jg-touch-buttons { position: absolute; right: ${clear("right")}; bottom: ${BOTTOM}; display: flex; flex-flow: row-reverse wrap-reverse; gap: 12px; max-width: min(45%, 3 * var(--jg-touch-size, 64px) + 24px); }
.jg-touch-button { width: var(--jg-touch-size, 64px); height: var(--jg-touch-size, 64px); margin: 0; padding: 2px; overflow: hidden; color: var(--jg-text, #fff); font: 600 13px/1.1 var(--jg-font, system-ui, sans-serif); overflow-wrap: anywhere; pointer-events: auto; touch-action: none; -webkit-tap-highlight-color: transparent; }
.jg-touch-button[aria-pressed=true] { border-color: transparent; background: var(--jg-accent, #ffc94d); color: var(--jg-on-accent, #1d2530); }
.jg-host:has(> .jg-touch) .jg-hud-row:nth-child(3) { margin-inline: ${room("left")} ${room("right")}; }
@container jg-hud (orientation: portrait) {
  .jg-host:has(> .jg-touch) .jg-hud-row:nth-child(3) { margin: 0 0 calc(${room("height")} + var(--jg-touch-lift, 0px)); }
}
}`;
