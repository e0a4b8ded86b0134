export { DEFAULT_WALK_CODES, defineKeyedStore, defineStore, seededRng } from "@jgengine/core";
export { offline } from "@jgengine/core/runtime/adapter";
export { collectAuthoredTriggers, defineScene, environmentContentFromDocument, grounded } from "@jgengine/core/scene";
export { StatBar, useHudLayout } from "@jgengine/react";
export { defineGame } from "./defineGame.js";
export { GameHost } from "./GameHost.js";
