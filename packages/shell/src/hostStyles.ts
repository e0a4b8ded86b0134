import { EFFECT_STYLES } from "./effects/effectStyles.js";

/** The host's own look. It is in a cascade layer, so any rule of the game's overrides it. */
export const HOST_STYLES = `@layer jgengine {
.jg-host { position: relative; width: 100%; height: 100%; overflow: hidden; background: #1d2530; font-family: system-ui, sans-serif; }
.jg-host canvas { touch-action: none; }
.jg-tags, .jg-ui, .jg-veil { position: absolute; inset: 0; }
.jg-tags, .jg-ui { pointer-events: none; isolation: isolate; }
.jg-ui > * { pointer-events: auto; }
.jg-tag { position: absolute; top: 0; left: 0; max-width: 16em; padding: 2px 9px; overflow: hidden; border-radius: 1em; background: #1d2530b0; color: #fff; font-size: 13px; white-space: nowrap; text-overflow: ellipsis; }
.jg-entity-tag { z-index: 1; }${EFFECT_STYLES}
.jg-veil { display: grid; place-items: center; background: #1d2530a0; }
.jg-notice { max-width: 26em; margin: 16px; padding: 20px 28px; border-radius: 14px; background: #fff; color: #1d2530; text-align: center; overflow-wrap: anywhere; }
.jg-notice h2 { margin: 0; font-size: 1.2em; }
.jg-notice button { margin: 4px; padding: 8px 18px; border: 0; border-radius: 8px; background: #2c6e49; color: #fff; font: inherit; cursor: pointer; }
.jg-notice button:disabled { opacity: 0.5; cursor: default; }
.jg-notice input { width: 8em; margin: 4px; padding: 7px 10px; border: 1px solid #8a94a0; border-radius: 8px; font: inherit; }
.jg-room { position: absolute; top: 10px; left: 50%; translate: -50%; padding: 5px 14px; border-radius: 2em; background: #1d2530b0; color: #fff; white-space: nowrap; }
.jg-room code { font-size: 1.2em; font-weight: bold; user-select: all; }
.jg-banner { position: absolute; top: 25%; left: 50%; translate: -50%; padding: 10px 22px; border-radius: 2em; background: #9a3b16; color: #fff; white-space: nowrap; }
.jg-waiting { background: #1d2530b0; }
}`;
