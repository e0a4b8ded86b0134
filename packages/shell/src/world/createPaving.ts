import type { PadEnvironmentDescriptor, RoadEnvironmentDescriptor } from "@jgengine/core/world/features";
import { padPatches, roadPatches } from "@jgengine/core/world/ground";
import type { Layer } from "../render/layer.js";
import type { WorldLayerFactory } from "./worldLayers.js";

/** The ground keeps and frees what is painted on it. */
const PAINTED: Layer = { update() {}, dispose() {} };

export const createRoads: WorldLayerFactory<RoadEnvironmentDescriptor> = (roads, { drape }) => {
  drape(roadPatches(roads));
  return PAINTED;
};

export const createPads: WorldLayerFactory<PadEnvironmentDescriptor> = (pads, { drape }) => {
  drape(padPatches(pads));
  return PAINTED;
};
