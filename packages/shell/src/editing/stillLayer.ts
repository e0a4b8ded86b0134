import type { SceneObject } from "@jgengine/core";
import { type Box3, Matrix4, type Object3D } from "three";
import { InstanceLayer, type InstanceOptions } from "../render/instanceLayer.js";
import type { InstanceSource } from "../render/instanceSources.js";
import type { Frame } from "../render/layer.js";
import { writeMatrix } from "../render/writeMatrix.js";

/** Objects that a tool puts on the screen. A frame in which neither they nor the camera changed costs nothing for them. */
export interface StillObjects {
  readonly object: Object3D;
  /** Shows an object in place of the one with this id, or with undefined takes that away. */
  set(id: string, object: SceneObject | undefined): void;
  /** The box of an object's model, and the matrix that places it. Null until it has been drawn. */
  boxOf(id: string): { readonly bounds: Box3; readonly matrix: Matrix4 } | null;
  /** Rises whenever they are laid out again. */
  readonly revision: number;
  dispose(): void;
}

const cells = new Float32Array(16);

export function boxIn<T>(layer: InstanceLayer<T>, id: string): ReturnType<StillObjects["boxOf"]> {
  const instance = layer.find(id);
  const bounds = instance?.batch.bounds;
  if (!instance || !bounds || bounds.isEmpty()) return null;
  writeMatrix(instance, cells, 0);
  return { bounds, matrix: new Matrix4().fromArray(cells) };
}

/** An `InstanceLayer` that is fed by hand, and keeps what it last drew for as long as that holds. */
export class StillLayer implements StillObjects {
  readonly instances: InstanceLayer<SceneObject>;
  readonly object: Object3D;
  revision = 0;
  private readonly pending = new Map<string, SceneObject | undefined>();
  private readonly seenFrom = new Matrix4();
  private readonly seenThrough = new Matrix4();
  private graphics: Frame["graphics"] | undefined;
  private drawers = 0;

  /** `source` gives the looks. `owner` hears of each change, and of the end. */
  constructor(
    source: InstanceSource<SceneObject>,
    options: InstanceOptions,
    private readonly owner: { onSet(id: string, object: SceneObject | undefined): void; onDispose(): void },
  ) {
    const fed: InstanceSource<SceneObject> = {
      ...source,
      follow: (visit) => {
        for (const [id, object] of this.pending) visit(id, object, -1);
        this.pending.clear();
      },
      lookOf(kind, object) {
        const look = source.lookOf(kind, object);
        // No time passes here, so what sprang up would stay small.
        return { ...look, model: { ...look.model, bob: undefined, springSeconds: undefined } };
      },
    };
    this.instances = new InstanceLayer(fed, options);
    this.object = this.instances.object;
  }

  set(id: string, object: SceneObject | undefined): void {
    this.pending.set(id, object);
    this.owner.onSet(id, object);
  }

  boxOf(id: string): ReturnType<StillObjects["boxOf"]> {
    return boxIn(this.instances, id);
  }

  update(frame: Frame): void {
    const { matrixWorld, projectionMatrix } = frame.camera;
    const isSameView = matrixWorld.equals(this.seenFrom) && projectionMatrix.equals(this.seenThrough);
    // A model that has loaded adds its drawer.
    const isSameModels = this.drawers === this.object.children.length && this.graphics === frame.graphics;
    if (isSameView && isSameModels && this.pending.size === 0) return;
    this.instances.update({ ...frame, seconds: 0 });
    this.seenFrom.copy(matrixWorld);
    this.seenThrough.copy(projectionMatrix);
    this.graphics = frame.graphics;
    this.drawers = this.object.children.length;
    this.revision++;
  }

  dispose(): void {
    for (const { id } of this.instances.instances) this.owner.onSet(id, undefined);
    this.object.removeFromParent();
    this.instances.dispose();
    this.owner.onDispose();
  }
}
