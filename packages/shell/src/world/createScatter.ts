import type { Land, ScatterEnvironmentDescriptor, Scattered } from "@jgengine/core/world/features";
import { Box3, Color, Frustum, Group, Matrix4, Vector3 } from "three";
import { createDrawer, partsDrawer } from "../models/createDrawer.js";
import type { Drawer, Drawn } from "../models/drawer.js";
import type { Frame, Layer } from "../render/layer.js";
import { eachPart } from "./eachPart.js";
import { NearCells } from "./nearCells.js";
import { speciesModel } from "./speciesModels.js";
import type { WorldDrawing } from "./worldLayers.js";

type Plant = Scattered & Drawn;

interface Cell {
  readonly plants: readonly Plant[];
  /** Around where they stand. */
  readonly box: Box3;
  isSeen?: boolean;
}

/** One scatter is drawn only as far as holds about this many. */
const MOST_DRAWN = { low: 1500, medium: 5000, high: 15_000 };
const CELLS_PER_FRAME = 4;
const matrix = new Matrix4();
const size = new Vector3();
const frustum = new Frustum();
const grown = new Box3();

export const createScatter = eachPart(scatterLayer);

/** Draws one scatter in a call. Its instances count from the camera's cell, so they stay exact far from the origin. */
function scatterLayer(part: ScatterEnvironmentDescriptor, drawing: WorldDrawing): Required<Layer> {
  const { ctx, assets, world, playable } = drawing;
  const { cellSize, cellAt } = part.fieldOn((world as { land?: Land }).land as Land);
  const object = Object.assign(new Group(), { name: "scatter" });
  const cells = new NearCells(CELLS_PER_FRAME, (column, row) => cellOf(cellAt(column, row)));
  const owned: { dispose(): void }[] = [];
  let matrices = new Float32Array(0);
  let drawn = new Set<Drawn>();
  let drawer: Drawer | undefined;
  let settledAt = "";
  let isDisposed = false;

  function own<T extends { dispose(): void }>(resource: T): T {
    if (isDisposed) resource.dispose();
    else owned.push(resource);
    return resource;
  }

  const { kind } = part.rules;
  const options = { kind, seam: "object", ctx, assets, own, noteFallback() {} } as const;
  const builtIn = speciesModel(part.species, part.color);
  const given = part.model === undefined ? undefined : playable.presentation.scatterModels.get(part.model);
  void Promise.resolve(createDrawer(given ?? builtIn, options))
    // The loader has reported the failure. What is solid must still be seen.
    .catch(() => partsDrawer(builtIn, kind))
    .then((made) => {
      drawer = own(made);
      object.add(made.object);
    });

  /** Marks the cells that are in view, or whose shadows may be. Tells whether any has changed. */
  function cull(camera: Frame["camera"], bounds: Box3): boolean {
    camera.updateMatrixWorld();
    frustum.setFromProjectionMatrix(matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    const margin = (bounds.min.length() + bounds.max.length()) * part.rules.scale[1];
    let hasChanged = false;
    for (const cell of cells.values()) {
      const isSeen = cell.plants.length > 0 && frustum.intersectsBox(grown.copy(cell.box).expandByScalar(margin));
      hasChanged ||= isSeen !== cell.isSeen;
      cell.isSeen = isSeen;
    }
    return hasChanged;
  }

  function draw(target: Drawer, frame: Frame): void {
    const instances = [...cells.values()].flatMap(({ plants, isSeen }) => (isSeen ? plants : []));
    if (matrices.length < 16 * instances.length) matrices = new Float32Array(32 * instances.length);
    for (const [at, { position, rotationY, scale }] of instances.entries()) {
      matrix.makeRotationY(rotationY).scale(size.setScalar(scale));
      matrix.setPosition(position[0] - object.position.x, position[1], position[2] - object.position.z);
      matrix.toArray(matrices, 16 * at);
    }
    const everyone = new Set<Drawn>(instances);
    for (const gone of drawn) if (!everyone.has(gone)) target.release?.(gone);
    drawn = everyone;
    target.draw({ count: instances.length, instances, everyone, matrices, hasTints: true }, frame);
  }

  return {
    object,
    update(frame) {
      const { camera, graphics } = frame;
      const [column, row] = [Math.floor(camera.position.x / cellSize), Math.floor(camera.position.z / cellSize)];
      const here = `${column},${row},${graphics.tier}`;
      if (!drawer) return;
      const isStale = here !== settledAt;
      const affordable = Math.sqrt(MOST_DRAWN[graphics.tier] / (Math.PI * part.rules.density));
      const range = Math.min(playable.presentation.environment.fogFar, graphics.cullDistance, affordable);
      if (isStale) settledAt = cells.surround(column, row, range / cellSize) ? here : "";
      object.position.set(column * cellSize, 0, row * cellSize);
      if (cull(camera, drawer.bounds) || isStale) draw(drawer, frame);
    },
    dispose() {
      isDisposed = true;
      for (const resource of owned) resource.dispose();
    },
  };
}

function cellOf(scattered: readonly Scattered[]): Cell {
  return {
    plants: scattered.map(plantOf),
    box: new Box3().setFromArray(scattered.flatMap(({ position }) => position)),
  };
}

function plantOf(scattered: Scattered): Plant {
  const { position, rotationY, shade } = scattered;
  const tint = new Color(0.75 + 0.5 * shade, 0.82 + 0.3 * shade, 0.85 + 0.15 * shade);
  return { ...scattered, tint, pose: [...position, rotationY, 0, 0] };
}
