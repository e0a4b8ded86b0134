import { checkOptions } from "../../base/checkOptions.js";
import type { WorldFeature, WorldSolid } from "../worldFeature.js";
import type { BuildingEnvironmentDescriptor } from "./building.js";
import type { CityEnvironmentDescriptor } from "./city.js";
import type { EnvironmentPart, HeightAt, Land } from "./environmentPart.js";
import type { GrassEnvironmentDescriptor } from "./grass.js";
import type { OceanEnvironmentDescriptor } from "./ocean.js";
import type { PadEnvironmentDescriptor } from "./pad.js";
import type { RoadEnvironmentDescriptor } from "./road.js";
import type { ScatterEnvironmentDescriptor } from "./scatter.js";
import type { SkyEnvironmentDescriptor } from "./sky.js";
import type { TerrainEnvironmentDescriptor } from "./terrain.js";
import type { WeatherEnvironmentDescriptor } from "./weather.js";

type OneOrMore<T> = T | readonly T[];

/** What an environment is made of. Without `terrain`, its ground is level and has no edge. */
export interface EnvironmentWorldConfig {
  readonly terrain?: TerrainEnvironmentDescriptor;
  readonly structures?: OneOrMore<BuildingEnvironmentDescriptor | CityEnvironmentDescriptor>;
  readonly pads?: OneOrMore<PadEnvironmentDescriptor>;
  readonly roads?: OneOrMore<RoadEnvironmentDescriptor>;
  readonly vegetation?: OneOrMore<ScatterEnvironmentDescriptor | GrassEnvironmentDescriptor>;
  readonly water?: OneOrMore<OceanEnvironmentDescriptor>;
  readonly weather?: OneOrMore<WeatherEnvironmentDescriptor>;
  readonly sky?: SkyEnvironmentDescriptor;
}

/** Any part of an environment. */
export type EnvironmentDescriptor = Exclude<
  EnvironmentWorldConfig[keyof EnvironmentWorldConfig],
  readonly unknown[] | undefined
>;

/** A world that is made of parts. */
export interface EnvironmentWorldFeature extends WorldFeature {
  readonly kind: "environment";
  readonly parts: readonly EnvironmentDescriptor[];
  readonly land: Land;
}

/** The kinds that each field takes. Parts shape the ground in this order. */
const KINDS: Readonly<Record<keyof EnvironmentWorldConfig, readonly string[]>> = {
  terrain: ["terrain"],
  structures: ["building", "city"],
  pads: ["pad"],
  roads: ["road"],
  vegetation: ["scatter", "grass"],
  water: ["ocean"],
  weather: ["rain", "snow"],
  sky: ["sky"],
};
export const ENVIRONMENT_FIELDS: readonly string[] = /* @__PURE__ */ Object.keys(KINDS);

/**
 * Makes a game's `world` of parts. The host and each client work all of it out for themselves, so none is sent or saved.
 * @capability Make a world of terrain, sky, water, plants, roads and buildings
 */
export function environment(config: EnvironmentWorldConfig = {}): EnvironmentWorldFeature {
  checkOptions("environment", config, ENVIRONMENT_FIELDS);
  if (Array.isArray(config.sky)) throw new TypeError("environment: sky takes one sky(), not a list.");
  const parts = Object.entries(KINDS).flatMap(([field, kinds]) =>
    [config[field as keyof EnvironmentWorldConfig] ?? []].flat().map((part) => {
      if (kinds.includes(part?.kind)) return part;
      throw new TypeError(`environment: ${field} must come from ${kinds.map((kind) => `${kind}()`).join(" or ")}.`);
    }),
  );
  const shaping: readonly EnvironmentPart[] = parts;
  const heightAt = shaping.reduce<HeightAt>(
    (below, part) => part.shapeGround?.(below) ?? below,
    () => 0,
  );
  const bounds = config.terrain?.bounds;
  const land: Land = { bounds, heightAt, isTaken: (x, z) => shaping.some((part) => part.takes?.(x, z, heightAt)) };
  const searches = shaping.flatMap((part, index) =>
    part.solidsOn ? { search: part.solidsOn(land), name: namer(index) } : [],
  );
  return {
    kind: "environment",
    parts,
    land,
    bounds,
    groundHeightAt: heightAt,
    solidsNear: (minX, minZ, maxX, maxZ) =>
      searches.flatMap(({ search, name }) => search(minX, minZ, maxX, maxZ).map(name)),
  };
}

/** An environment of parts of any kinds. */
export function environmentOf(parts: readonly EnvironmentDescriptor[]): EnvironmentWorldFeature {
  const stray = parts.findIndex((part) => !Object.values(KINDS).flat().includes(part?.kind));
  if (stray >= 0) throw new TypeError("A part of a world must come from road(), scatter(), building() or the like.");
  const fields = Object.entries(KINDS).map(([field, kinds]) => {
    const own = parts.filter(({ kind }) => kinds.includes(kind));
    if (field !== "terrain" && field !== "sky") return [field, own];
    if (own.length > 1) throw new TypeError(`A world has one ${field}, and this one was given ${own.length}.`);
    return [field, own[0]];
  });
  return environment(Object.fromEntries(fields));
}

/** Keeps one part's ids apart from another's. It gives the same object for a solid each time. */
function namer(part: number): (solid: WorldSolid) => WorldSolid {
  const named = new WeakMap<WorldSolid, WorldSolid>();
  return (solid) => {
    if (!named.has(solid)) named.set(solid, { ...solid, id: `${part}/${solid.id}` });
    return named.get(solid) as WorldSolid;
  };
}
