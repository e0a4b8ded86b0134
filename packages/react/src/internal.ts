// What the shell needs of this package. It is not supported: any release may change it.

export { ANCHOR_ROWS } from "./hud/layout/hudScope.js";
export { Listeners } from "./listeners.js";
export { useLatest } from "./useLatest.js";
export { useRethrow } from "./useRethrow.js";
