import { seededStreams } from "../../math/rng.js";
import type { Vec3 } from "../../math/vec3.js";
import { frameAt } from "../plan/planGeometry.js";
import type {
  BuildingConfig,
  BuildingConfigInput,
  BuildingPartKind,
  BuildingPartPlacement,
  BuildingProbabilities,
  GeneratedBuilding,
} from "./buildingTypes.js";
import { createBuildingConfig } from "./createBuildingConfig.js";

/** Panels lie just inside the footprint, and are this thick. */
const PANEL = 0.3;
const FOUNDATION = 3;
/** The foundation shows this far above the ground floor, so that its top is never level with the ground. */
const PLINTH = 0.08;
const FACADES = ["front", "left", "back", "right"] as const;

/** Adds a part by its middle: along its facade, above the ground floor, and out from the building's middle. */
type Put = (kind: BuildingPartKind, floor: number, middle: Vec3, scale: Vec3) => void;
type Roll = (chance: keyof BuildingProbabilities) => boolean;

/**
 * Makes a building's parts: a panel for each bay and floor of each facade, with decorations, corners and a roof. The same
 * config gives the same building on every engine, and other `variants` change only which variants are asked for.
 * @capability Generate a building from a seed
 */
export function generateBuilding(input: BuildingConfigInput = {}): GeneratedBuilding {
  const config = createBuildingConfig(input);
  const { id, center, rotationY, baseY, variants, probabilities } = config;
  const [layout, picks] = ["layout", "variants"].map(seededStreams(config.seed));
  const roll: Roll = (chance) => layout() < probabilities[chance];
  const [w, d] = [config.baysWide * config.bayWidth, config.baysDeep * config.bayDepth];
  const height = config.floors * config.floorHeight;
  const parts: BuildingPartPlacement[] = [];

  function putter(facade: BuildingPartPlacement["facade"], yaw: number): Put {
    const at = frameAt(center, yaw);
    return (kind, floor, [along, up, out], scale) => {
      const [x, z] = at(along, out);
      const kit = { variant: Math.floor(picks() * variants[kind]) };
      parts.push({ kind, facade, floor, position: [x, baseY + up, z], rotationY: yaw, scale, kit });
    };
  }

  for (const [turns, facade] of FACADES.entries()) {
    const put = putter(facade, rotationY + (turns * Math.PI) / 2);
    const [bays, width, out] = turns % 2 ? [config.baysDeep, d, w / 2] : [config.baysWide, w, d / 2];
    addFacade(config, put, roll, { bays, width, out, isFront: turns === 0 });
    put("corner", 0, [width / 2 - 0.2, height / 2, out - 0.2], [0.6, height, 0.6]);
    if (config.roof === "flat") put("guardrail", config.floors, [0, height + 0.4, out], [width + 0.36, 0.8, 0.36]);
  }
  putter("front", rotationY)(
    "foundation",
    0,
    [0, (PLINTH - FOUNDATION) / 2, 0],
    [w + 0.3, FOUNDATION + PLINTH, d + 0.3],
  );
  addRoof(config, putter("roof", rotationY), roll, [w, height, d]);
  return { id, config, center, rotationY, footprint: { w, d }, height, parts };
}

function addFacade(
  config: BuildingConfig,
  put: Put,
  roll: Roll,
  side: { bays: number; width: number; out: number; isFront: boolean },
): void {
  const { bays, width, out, isFront } = side;
  const [wide, high] = [width / bays, config.floorHeight];
  for (let bay = 0; bay < bays; bay++) {
    const along = (bay + 0.5) * wide - width / 2;
    // Windows and balconies go by the column, as they do in real buildings.
    const [hasWindows, hasBalconies] = [roll("window"), roll("balcony")];
    for (let floor = 0; floor < config.floors; floor++) {
      const attach = (kind: BuildingPartKind, aside: number, up: number, scale: Vec3): void =>
        put(kind, floor, [along + aside * wide, (floor + up) * high, out + scale[2] / 2], scale);
      // The middle of the front is always a way in.
      const isShop = floor === 0 && isFront && (roll("storefront") || bay === bays >> 1);
      const kind = isShop ? "storefront" : hasWindows ? "window" : "wall";
      put(kind, floor, [along, (floor + 0.5) * high, out - PANEL / 2], [wide, high, PANEL]);
      if (isShop && roll("awning")) attach("awning", 0, 0.78, [0.9 * wide, 0.05 * high, 1.1]);
      if (isShop && roll("storeSign")) attach("storeSign", 0, 0.92, [0.7 * wide, 0.14 * high, 0.15]);
      if (floor === 0 || !hasWindows) continue;
      if (hasBalconies) attach("balcony", 0, 0.17, [0.85 * wide, 0.34 * high, 0.9]);
      else if (roll("airConditioner")) attach("airConditioner", 0.18, 0.14, [0.25 * wide, 0.16 * high, 0.4]);
      else if (roll("clothesline")) attach("clothesline", 0, 0.16, [0.7 * wide, 0.2 * high, 0.5]);
    }
  }
}

function addRoof(config: BuildingConfig, put: Put, roll: Roll, [w, height, d]: Vec3): void {
  const { floors, bayWidth, bayDepth } = config;
  if (config.roof === "gable") {
    const rise = Math.min(0.35 * w, 1.5 * config.floorHeight);
    put("roof", floors, [0, height + rise / 2, 0], [w + 0.8, rise, d + 0.8]);
    if (roll("roofProp")) put("roofProp", floors, [w / 5, height + 0.6 * rise, -d / 5], [0.7, 1.2 * rise, 0.7]);
    return;
  }
  put("roof", floors, [0, height + 0.15, 0], [w, 0.3, d]);
  const size: Vec3 = [0.5 * bayWidth, 0.4 * config.floorHeight, 0.5 * bayDepth];
  for (let x = 0.5; x < config.baysWide; x++) {
    for (let z = 0.5; z < config.baysDeep; z++) {
      if (roll("roofProp"))
        put("roofProp", floors, [x * bayWidth - w / 2, height + 0.3 + size[1] / 2, z * bayDepth - d / 2], size);
    }
  }
}
