import { messageOf } from "../../base/errors.js";
import {
  type EnvironmentDescriptor,
  type EnvironmentWorldFeature,
  environmentOf,
} from "../../world/environment/environment.js";
import { withEdits } from "../../world/environment/groundEdits.js";
import { type RoadEnvironmentConfig, road } from "../../world/environment/road.js";
import { sky } from "../../world/environment/sky.js";
import {
  type TerrainEnvironmentConfig,
  type TerrainEnvironmentDescriptor,
  terrain,
} from "../../world/environment/terrain.js";
import type { WorldFeature } from "../../world/worldFeature.js";
import type { EditorDocument, SceneTerrain } from "../scene/editorDocument.js";
import type { ScenePath } from "../scene/sceneItems.js";
import { createSculptedGround } from "../scene/sculptedGround.js";
import { SOIL_KIND, withSoil } from "./soilPatches.js";

/** A game's world with a document's terrain, soil, sky and roads, and with `more`. Without any of them it is `given` itself. */
export function sceneWorld(
  given: WorldFeature,
  document: EditorDocument,
  more: readonly EnvironmentDescriptor[] = [],
): WorldFeature {
  const added = [
    ...(document.environment?.sky ? [sky(document.environment.sky)] : []),
    ...document.paths.filter(({ kind }) => kind === "road").map(roadOf),
    ...more,
  ];
  const soil = document.volumes.filter(({ kind }) => kind === SOIL_KIND);
  if (added.length + soil.length === 0 && !document.terrain) return given;
  const own = partsOf(given).filter(({ kind }) => kind !== "sky" || !document.environment?.sky);
  const below = own.find((part) => part.kind === "terrain");
  const shaped = document.terrain ? terrainOf(document.terrain, below) : below;
  const ground = soil.length > 0 ? withSoil(shaped ?? terrain({ height: 0 }), soil) : shaped;
  const world = environmentOf([...(ground ? [ground] : []), ...own.filter((part) => part !== below), ...added]);
  return given.kind === "biomes" ? { ...given, ...world, kind: given.kind } : world;
}

/** Runs work on an item, and names the item if it throws. */
export function forItem<T>({ id, kind }: { id: string; kind: string }, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error(`The scene's ${kind} ${JSON.stringify(id)} failed: ${messageOf(cause)}`, { cause });
  }
}

function partsOf(world: WorldFeature): readonly EnvironmentDescriptor[] {
  const { kind, bounds } = world;
  if (kind === "environment" || kind === "biomes") return (world as EnvironmentWorldFeature).parts;
  if (kind === "flat") return bounds ? [terrain({ height: 0, bounds })] : [];
  if (kind === "heightfield") return [terrain({ height: 0, bounds, heightAt: (x, z) => world.groundHeightAt(x, z) })];
  throw new TypeError(
    `The scene has terrain, roads, a sky or other parts of an environment, which a ${kind} world cannot take. ` +
      "Take them out of it, or use flat(), heightfield(), environment() or biomes().",
  );
}

function terrainOf(authored: SceneTerrain, below?: TerrainEnvironmentDescriptor): TerrainEnvironmentDescriptor {
  const { cellSize: _, strokes: __, ...shape } = authored;
  if (below && !below.config) {
    const [key] = Object.keys(shape);
    if (key) throw new TypeError(`The scene sets the terrain's ${key}, which the game's biomes decide. Leave it out.`);
    const { heightAt } = createSculptedGround(below.shapeGround(), authored);
    return { ...below, shapeGround: () => heightAt };
  }
  const { sculpt, ...own }: TerrainEnvironmentConfig = below?.config ?? { height: 0 };
  // A function is a document's strokes already.
  const isFromDocument = typeof sculpt === "function";
  return terrain({
    ...own,
    ...shape,
    sculpt: (ground) =>
      createSculptedGround(isFromDocument ? ground : withEdits(ground, { sculpt }), authored).heightAt,
  });
}

function roadOf(item: ScenePath): EnvironmentDescriptor {
  const { points, closed, width } = item;
  const { color, markings } = (item.meta ?? {}) as Partial<RoadEnvironmentConfig>;
  const path = (closed ? [...points, points[0]] : points).map(([x, , z]) => [x, z] as const);
  return forItem(item, () => road({ path, width, color, markings }));
}
