import type { BuildingEnvironmentDescriptor, CityEnvironmentDescriptor } from "@jgengine/core/world/features";
import { groupLayers } from "../eachPart.js";
import type { WorldLayerFactory } from "../worldLayers.js";
import { drawBuildings } from "./drawBuildings.js";
import { drawFurniture } from "./drawFurniture.js";
import { drawStreets } from "./drawStreets.js";

/** Draws a world's `building` parts. */
export const createBuildings: WorldLayerFactory<BuildingEnvironmentDescriptor> = (parts, drawing) => {
  const heightAt = (x: number, z: number): number => drawing.world.groundHeightAt(x, z);
  const sites = parts.flatMap((part) => part.buildingsOn(heightAt).map((config) => ({ config, kit: part.kit })));
  return drawBuildings(sites, drawing);
};

/** Draws a world's `city` parts. */
export const createCities: WorldLayerFactory<CityEnvironmentDescriptor> = (cities, drawing) => {
  const sites = cities.flatMap(({ buildings, kit }) => buildings.map((config) => ({ config, kit })));
  return groupLayers([drawBuildings(sites, drawing), drawFurniture(cities), ...cities.map(drawStreets)]);
};
