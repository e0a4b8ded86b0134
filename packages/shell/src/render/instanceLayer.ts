// Each thing in the source has a record here, in the source's order, and each kind has a batch. Records are matched to
// the source only when its list changes. Every frame then poses each record, culls it, and adds it to its kind's batch.

import type { RenderTransform } from "@jgengine/core";
import { Euler, Frustum, Group, Matrix4, Quaternion, Sphere, Vector3 } from "three";
import type { EnvironmentConfig } from "./environmentConfig.js";
import { hashText } from "./hashText.js";
import { InstanceBatch } from "./instanceBatch.js";
import { InstanceMotion } from "./instanceMotion.js";
import type { InstanceSource } from "./instanceSources.js";
import type { Frame, Layer } from "./layer.js";
import { modelMaterial } from "./modelGeometry.js";

/** One drawn entity or object. */
export interface Instance<T> {
  item: T;
  state: unknown;
  readonly id: string;
  readonly batch: InstanceBatch;
  readonly size: number;
  /** Where it was last drawn. */
  readonly pose: RenderTransform;
  readonly motion: InstanceMotion;
}

/** Draws entities or objects, with one call for each kind. */
export class InstanceLayer<T> implements Layer {
  readonly object = new Group();
  instances: Instance<T>[] = [];
  private listed: readonly T[] | undefined;
  private readonly batches = new Map<string, InstanceBatch>();
  private readonly material = modelMaterial();
  /** Metres of shadow that a thing casts for each metre of its height. */
  private readonly shadowLength: number;

  constructor(
    private readonly source: InstanceSource<T>,
    { shadows, sunDirection: [x, y, z] }: Required<EnvironmentConfig>,
  ) {
    this.shadowLength = shadows && y > 0 ? Math.hypot(x, z) / y : 0;
  }

  update({ camera, seconds }: Frame): void {
    this.follow(this.source.list());
    frustum.setFromProjectionMatrix(matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    for (const batch of this.batches.values()) batch.begin();
    for (const instance of this.instances) this.draw(instance, seconds);
    for (const batch of this.batches.values()) batch.end();
  }

  dispose(): void {
    for (const batch of this.batches.values()) batch.dispose();
    this.material.dispose();
  }

  private draw({ item, batch, size, pose, motion }: Instance<T>, seconds: number): void {
    this.source.poseOf(item, pose);
    motion.advance(pose, seconds);
    // What stands just out of view may still cast its shadow into it.
    bounds.radius = size * (batch.radius + (batch.model.castShadow === false ? 0 : batch.height * this.shadowLength));
    bounds.center.set(pose[0], pose[1] + motion.lift, pose[2]);
    if (!frustum.intersectsSphere(bounds)) return;
    turn.setFromEuler(angles.set(pose[4], pose[3], pose[5] + motion.roll));
    batch.add(matrix.compose(bounds.center, turn, scale.setScalar(size * motion.scale)));
  }

  private follow(items: readonly T[]): void {
    if (items === this.listed) return;
    const { source, instances: former } = this;
    let byId: Map<string, Instance<T>> | undefined;
    this.instances = items.map((item, index) => {
      if (former[index]?.item === item) return former[index];
      const id = source.idOf(item);
      if (former[index]?.id !== id) byId ??= new Map(former.map((instance) => [instance.id, instance]));
      return this.refresh(byId ? byId.get(id) : former[index], item);
    });
    this.listed = items;
  }

  private refresh(known: Instance<T> | undefined, item: T): Instance<T> {
    if (known?.item === item) return known;
    const batch = this.batchOf(this.source.kindOf(item));
    const state = this.source.stateOf(item);
    if (known?.batch === batch) {
      if (known.state !== state) known.motion.shake();
      known.item = item;
      known.state = state;
      return known;
    }
    const id = this.source.idOf(item);
    const size = 1 + (batch.model.sizeVariation ?? 0) * (2 * hashText(id) - 1);
    const motion = new InstanceMotion(batch.model, this.listed ? 0 : Infinity);
    return { item, state, id, batch, size, pose: [0, 0, 0, 0, 0, 0], motion };
  }

  private batchOf(kind: string): InstanceBatch {
    let batch = this.batches.get(kind);
    if (!batch) {
      batch = new InstanceBatch(kind, this.source.modelOf(kind), this.material, this.object);
      this.batches.set(kind, batch);
    }
    return batch;
  }
}

const frustum = new Frustum();
const bounds = new Sphere();
const matrix = new Matrix4();
const angles = new Euler(0, 0, 0, "YXZ");
const turn = new Quaternion();
const scale = new Vector3();
