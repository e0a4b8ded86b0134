/** The skill that every game starts with. It documents whatever no other does. */
export const MAIN_SKILL = "jgengine";

/** The modules that each skill documents, as `<package folder>/<path under src>`. The longest match wins. */
const MODULES: Readonly<Record<string, readonly string[]>> = {
  [MAIN_SKILL]: ["core/persist/gameVersion", "core/persist/saveConfig"],
  "jgengine-editor": ["editor/"],
  "jgengine-gameplay": [
    "core/game/combatParts",
    "core/gameplay/",
    "core/host/runtime/playerWallet",
    "core/host/territory/",
    "core/math/rng",
    "core/persist/",
    "core/sim/gameEvents",
    "core/sim/gameTime",
    "core/state/entityStats",
    "shell/cartridge/",
  ],
  "jgengine-multiplayer": [
    "convex/",
    "core/base/scheduler",
    "core/codec/",
    "core/game/adapter",
    "core/game/roomCapacity",
    "core/host/",
    "core/net/",
    "core/persist/exportWorld",
    "core/persist/memoryWorldStore",
    "core/persist/records/",
    "core/persist/storedRows",
    "core/persist/worldClaim",
    "core/persist/worldStore",
    "core/sim/worldSnapshot",
    "node/",
    "sql/",
    "ws/",
  ],
  "jgengine-ui": [
    "assets/",
    "core/devtools/fallbackSeams",
    "core/devtools/textureErrors",
    "core/input/action",
    "core/input/codes",
    "core/input/gamepad",
    "core/input/resolveBindings",
    "core/input/rumble",
    "core/input/touchGestures",
    "core/present/",
    "core/world/grids/parseTilemap",
    "react/",
    "shell/",
  ],
  "jgengine-verify": [
    "core/devtools/",
    "core/game/headlessRunner",
    "core/game/simSnapshot",
    "core/host/hostedGameRunner",
    "core/input/inputRecorder",
    "core/replay/",
    "core/testing/",
    "node/recording/",
    "shell/capture/",
    "shell/devtools/",
  ],
  "jgengine-world": [
    "core/ai/",
    "core/game/authored/",
    "core/game/scene/",
    "core/math/",
    "core/movement/",
    "core/physics/",
    "core/state/blackboard",
    "core/state/chunks",
    "core/state/content",
    "core/state/entity",
    "core/state/object",
    "core/state/sceneTypes",
    "core/state/traceRay",
    "core/world/",
    "navbake/",
  ],
};

const PREFIXES = Object.entries(MODULES)
  .flatMap(([skill, prefixes]) => prefixes.map((prefix) => ({ skill, prefix })))
  .sort((a, b) => b.prefix.length - a.prefix.length);

/** The skill whose reference has the declarations of a module, such as `core/sim/gameTime`. */
export function skillOf(module: string): string {
  return PREFIXES.find(({ prefix }) => module.startsWith(prefix))?.skill ?? MAIN_SKILL;
}
