export { DEFAULT_WALK_CODES, defineKeyedStore, defineStore, seededRng } from "@jgengine/core";
export { offline } from "@jgengine/core/runtime/adapter";
export { StatBar, useHudLayout } from "@jgengine/react";
export { defineGame } from "./defineGame.js";
export { GameHost } from "./GameHost.js";
export { grounded } from "./grounded.js";
