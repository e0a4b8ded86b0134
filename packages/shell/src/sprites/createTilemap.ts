import { type FallbackSeam, reportFallbackSeam } from "@jgengine/core/devtools/fallbackSeams";
import { gridSpriteAtlas, spriteFrameIndex } from "@jgengine/core/sprites";
import { Color, Group, Vector3 } from "three";
import type { AssetLoader } from "../models/assetLoader.js";
import { placeholderTexture } from "../models/decodeTexture.js";
import type { Layer } from "../render/layer.js";
import { loadSheet, type Sheet, sheetFailure } from "./loadSheet.js";
import { QuadMesh, snapAlong } from "./quadMesh.js";
import type { TileLayer } from "./resolveSprites.js";

/** Each layer is this many metres in front of the one before it, and the first in front of the ground. */
const LAYER_GAP = 0.01;
const RIGHT = new Vector3(1, 0, 0);

/** Draws the `index`th layer of tiles. Its buffer is written once, and parallax moves the mesh. */
export function createTilemap(layer: TileLayer, index: number, assets: AssetLoader): Layer {
  const { name, parallax = 1, position = [0, 0, 0], snap } = layer;
  const [across, upward] = typeof parallax === "number" ? [parallax, parallax] : parallax;
  const up = layer.plane === "xz" ? new Vector3(0, 0, -1) : new Vector3(0, 1, 0);
  const normal = RIGHT.clone().cross(up);
  const object = new Group();
  const [eye, gaze] = [new Vector3(), new Vector3()];
  let quads: QuadMesh | undefined;
  let fallback: FallbackSeam | undefined;
  let isDisposed = false;

  /** Cells are as large as the smallest frame in use. A larger one stands on its cell's bottom left. */
  function build(sheet: Sheet, indexOf: (frame: string | number) => number, scale: number): void {
    const used = new Set(layer.tiles.map(({ frame }) => frame));
    const frames = new Map([...used].map((frame) => [frame, sheet.atlas.frames[indexOf(frame)]]));
    const [width, height] = [0, 1].map(
      (axis) => scale * Math.min(...[...frames.values()].map((f) => f.sourceSize[axis])),
    );
    if (isDisposed) return;
    quads = new QuadMesh(name, sheet, layer.translucent);
    quads.up.copy(up);
    quads.begin(layer.tiles.length);
    const [origin, tint] = [new Vector3(), new Color(layer.tint ?? "#fff")];
    for (const [i, { x, y, frame }] of layer.tiles.entries()) {
      const placing = { left: x * width, bottom: y * height, scaleX: scale, scaleY: scale };
      quads.set(i, origin, frames.get(frame) ?? sheet.atlas.frames[0], placing, tint);
    }
    object.add(quads.mesh);
  }

  loadSheet(layer, assets)
    .then((sheet) => build(sheet, (frame) => spriteFrameIndex(sheet.atlas, frame), 1 / layer.pixelsPerUnit))
    .catch((error) => {
      const { url = "", message = "", cause } = sheetFailure(layer, error, assets);
      fallback = { seam: "overlay", kind: name, cause, url, message };
      const size = [64, 64] as const;
      const atlas = gridSpriteAtlas(size, { frameSize: [16, 16] });
      build({ atlas, size, texture: placeholderTexture({ url, message }) }, () => 0, 1 / 16);
    });

  return {
    object,
    update({ camera }) {
      if (fallback) reportFallbackSeam(fallback);
      object.position.fromArray(position);
      // The point of the layer's plane that the camera looks at, which for a tilted camera is not the one below it.
      eye.setFromMatrixPosition(camera.matrixWorld);
      const slope = gaze.setFromMatrixColumn(camera.matrixWorld, 2).dot(normal);
      if (slope > 0.1) eye.addScaledVector(gaze, (object.position.dot(normal) - eye.dot(normal)) / slope);
      object.position.addScaledVector(RIGHT, (1 - across) * eye.x).addScaledVector(up, (1 - upward) * eye.dot(up));
      snapAlong(object.position, RIGHT, snap);
      snapAlong(object.position, up, snap);
      object.position.addScaledVector(normal, LAYER_GAP * (index + 1));
    },
    dispose() {
      isDisposed = true;
      quads?.dispose();
    },
  };
}
