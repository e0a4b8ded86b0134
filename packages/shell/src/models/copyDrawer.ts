import { type Box3, Group, type Object3D } from "three";
import type { Frame } from "../render/layer.js";
import type { Drawer, Drawn, Shown } from "./drawer.js";

/** One instance's own objects. */
export interface Copy {
  /** The drawer sets its matrix. */
  readonly object: Object3D;
  /** Called in each frame in which it is in view, once `object.matrix` is set. */
  update?(frame: Frame): void;
  dispose(): void;
}

/** Draws each instance with objects of its own, which are made when it first comes into view. */
export class CopyDrawer implements Drawer {
  readonly object = new Group();
  private readonly copies = new Map<Drawn, Copy>();

  constructor(
    readonly bounds: Box3,
    private readonly createCopy: (instance: Drawn) => Copy,
  ) {}

  draw({ count, instances, matrices }: Shown, frame: Frame): void {
    for (const { object } of this.copies.values()) object.visible = false;
    for (let i = 0; i < count; i++) {
      const copy = this.copies.get(instances[i]) ?? this.add(instances[i]);
      copy.object.visible = true;
      copy.object.matrix.fromArray(matrices, 16 * i);
      copy.object.matrixWorldNeedsUpdate = true;
      copy.update?.(frame);
    }
  }

  release(instance: Drawn): void {
    const copy = this.copies.get(instance);
    this.copies.delete(instance);
    copy?.object.removeFromParent();
    copy?.dispose();
  }

  dispose(): void {
    for (const instance of this.copies.keys()) this.release(instance);
  }

  private add(instance: Drawn): Copy {
    const copy = this.createCopy(instance);
    copy.object.matrixAutoUpdate = false;
    this.object.add(copy.object);
    this.copies.set(instance, copy);
    return copy;
  }
}
