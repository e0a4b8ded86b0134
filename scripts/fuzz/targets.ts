import type { Target } from "./target.js";

/** Every target by name. Each is loaded only when it is run, and so after `ownErrors`. */
export const TARGETS: Readonly<Record<string, () => Promise<Target>>> = {
  frames: async () => (await import("./targets/frames.js")).frames,
  "client-messages": async () => (await import("./targets/messages.js")).clientMessages,
  "host-messages": async () => (await import("./targets/messages.js")).hostMessages,
  signals: async () => (await import("./targets/peers.js")).signals,
  "peer-messages": async () => (await import("./targets/peers.js")).peerMessages,
  "world-files": async () => (await import("./targets/storeFiles.js")).worldFiles,
  "record-files": async () => (await import("./targets/storeFiles.js")).recordFiles,
  recordings: async () => (await import("./targets/saves.js")).recordings,
  exports: async () => (await import("./targets/saves.js")).worldExports,
  "solo-saves": async () => (await import("./targets/saves.js")).soloSaves,
  settings: async () => (await import("./targets/saves.js")).settings,
  navmeshes: async () => (await import("./targets/content.js")).navMeshes,
  atlases: async () => (await import("./targets/content.js")).atlases,
  tilemaps: async () => (await import("./targets/content.js")).tilemaps,
  scenes: async () => (await import("./targets/authoring.js")).scenes,
  "scene-commands": async () => (await import("./targets/authoring.js")).sceneCommands,
  overrides: async () => (await import("./targets/authoring.js")).overrides,
  "tunable-sources": async () => (await import("./targets/authoring.js")).tunableSources,
  "import-specs": async () => (await import("./targets/assets.js")).importSpecs,
  "asset-files": async () => (await import("./targets/assets.js")).assetFiles,
  models: async () => (await import("./targets/assets.js")).models,
};
