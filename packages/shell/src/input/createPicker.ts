import type { Vec3, WorldFeature } from "@jgengine/core";
import { pickGround } from "@jgengine/core/input";
import { Matrix4, Plane, Ray, Vector3 } from "three";
import type { InstanceBatch } from "../render/instanceBatch.js";
import type { Frame } from "../render/layer.js";

/** What is under the pointer. With neither id, it is the ground. */
export interface PointerHit {
  readonly point: Vec3;
  readonly entity?: string;
  /** An object's `instanceId`. */
  readonly object?: string;
}

/** Tells what was last drawn at a place on the screen, given from -1 to 1 with +y down. */
export type Picker = (x: number, y: number) => PointerHit | null;

interface PickerOptions {
  readonly frame: Frame;
  readonly world: Pick<WorldFeature, "groundHeightAt">;
  readonly backdrop: "ground" | "plane";
  readonly layers: Readonly<Record<"entity" | "object", { allBatches(): InstanceBatch[] }>>;
}

/** Picks by the box about each model, as it was placed in the last frame. What was culled cannot be picked. */
export function createPicker({ frame, world, backdrop, layers }: PickerOptions): Picker {
  function distanceToBackdrop(ray: Ray, maxDistance: number): number | null {
    if (backdrop === "plane") {
      const normal = frame.camera.getWorldDirection(new Vector3()).setY(0).normalize();
      return ray.distanceToPlane(new Plane().setFromNormalAndCoplanarPoint(normal, frame.focus));
    }
    const traced = { origin: ray.origin.toArray(), direction: ray.direction.toArray(), maxDistance };
    return pickGround(traced, (x, z, y) => world.groundHeightAt(x, z, y));
  }

  return (x, y) => {
    const { camera } = frame;
    const ray = new Ray();
    // From the near plane to the far one, which suits any projection.
    const end = new Vector3(x, -y, 1).unproject(camera);
    ray.origin.set(x, -y, -1).unproject(camera);
    ray.lookAt(end);
    const reach = ray.origin.distanceTo(end);
    if (!(reach > 0 && reach < Infinity)) return null;

    const behind = distanceToBackdrop(ray, reach) ?? Infinity;
    // What is flat lies in its backdrop, and must win over it.
    let nearest = { distance: backdrop === "plane" ? Infinity : behind + 0.01, ids: undefined as object | undefined };
    for (const [kind, layer] of Object.entries(layers)) {
      for (const batch of layer.allBatches()) {
        const hit = pickInBatch(batch, ray);
        if (hit && hit.distance < nearest.distance) nearest = { distance: hit.distance, ids: { [kind]: hit.id } };
      }
    }
    const distance = nearest.ids ? nearest.distance : behind;
    return distance === Infinity ? null : { point: ray.at(distance, end).toArray(), ...nearest.ids };
  };
}

const matrix = new Matrix4();
const inverse = new Matrix4();
const local = new Ray();
const point = new Vector3();

function pickInBatch(batch: InstanceBatch, ray: Ray): { id: string; distance: number } | undefined {
  const { bounds, matrices } = batch;
  if (!bounds || bounds.isEmpty()) return undefined;
  const radius = bounds.getCenter(point).length() + bounds.getSize(point).length() / 2;
  let nearest: { id: string; distance: number } | undefined;
  for (let i = 0; i < batch.count; i++) {
    matrix.fromArray(matrices, 16 * i);
    const reach = radius * matrix.getMaxScaleOnAxis();
    if (reach === 0 || ray.distanceSqToPoint(point.setFromMatrixPosition(matrix)) > reach * reach) continue;
    local.copy(ray).applyMatrix4(inverse.copy(matrix).invert());
    // From inside a thing, such as a house, one points at what is in it.
    if (bounds.containsPoint(local.origin) || !local.intersectBox(bounds, point)) continue;
    const distance = point.applyMatrix4(matrix).distanceTo(ray.origin);
    if (!nearest || distance < nearest.distance) nearest = { id: batch.instances[i].id, distance };
  }
  return nearest;
}
