import type { GameContext, SceneObject } from "@jgengine/core";
import { defineGame } from "@jgengine/shell";
import { BEACON_ID } from "../rules/beacon.js";
import { ownerOf } from "../rules/building.js";
import { BUILDING_KINDS } from "../rules/catalog.js";
import { game } from "../rules/game.js";
import { MARKET_ID } from "../rules/gathering.js";
import { names } from "../rules/villagers.js";
import { capture } from "./capture.js";
import { Hud } from "./hud/Hud.js";
import { buildingModels } from "./look/buildingModels.js";
import { creatureModels } from "./look/creatureModels.js";
import { groundColor } from "./look/groundColor.js";
import { landmarkModels } from "./look/landmarkModels.js";
import { plantModels, resourceModels } from "./look/natureModels.js";
import { pileModels } from "./look/pileModels.js";
import { Scenery } from "./look/Scenery.js";

/** The actions that a finger finds among the panels, so that they need no button under the thumb. */
const ON_THE_HUD = ["collect", "takeDown", "cancel", "chat", ...BUILDING_KINDS];

function objectTag(ctx: GameContext, object: SceneObject): string | null {
  if (object.instanceId === MARKET_ID) return "Market";
  if (object.instanceId === BEACON_ID) return "Beacon";
  const owner = ownerOf(object);
  return owner === undefined ? null : `${names.read(ctx, owner)}'s ${object.catalogId}`;
}

export const playable = defineGame({
  ...game,
  camera: { rig: "orbit", distance: 15, maxDistance: 34, tilt: 0.3, targetHeight: 2.6 },
  controls: { touch: { buttons: Object.fromEntries(ON_THE_HUD.map((action) => [action, false])) } },
  entityModels: { ...creatureModels, ...pileModels },
  objectModels: { ...resourceModels, ...plantModels, ...buildingModels, ...landmarkModels },
  nameTags: {
    entity: (ctx, { id, role }) => (role === "player" ? names.read(ctx, id) : null),
    object: objectTag,
    range: 32,
  },
  ground: { color: groundColor, margin: 150 },
  environment: {
    fogNear: 45,
    fogFar: 150,
    sunColor: "#ffe2b0",
    sunIntensity: 2.4,
    ambientColor: "#e6e8ff",
    ambientIntensity: 2.05,
  },
  capture,
  GameUI: Hud,
  WorldOverlay: Scenery,
});
