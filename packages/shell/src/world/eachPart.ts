import { Group } from "three";
import type { Layer } from "../render/layer.js";
import type { WorldDrawing, WorldLayerFactory } from "./worldLayers.js";

/** Draws each part of a kind with a layer of its own. */
export function eachPart<Part>(
  create: (part: Part, drawing: WorldDrawing) => Required<Layer>,
): WorldLayerFactory<Part> {
  return (parts, drawing) => groupLayers(parts.map((part) => create(part, drawing)));
}

/** Several layers as one. */
export function groupLayers(layers: readonly Layer[]): Layer {
  return {
    object: new Group().add(...layers.flatMap(({ object }) => object ?? [])),
    update(frame) {
      for (const layer of layers) layer.update(frame);
    },
    dispose() {
      for (const layer of layers) layer.dispose();
    },
  };
}
