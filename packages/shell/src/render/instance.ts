import type { RenderTransform } from "@jgengine/core";
import type { ReactNode } from "react";
import type { Color } from "three";
import { hashText } from "./hashText.js";
import type { InstanceBatch } from "./instanceBatch.js";
import { InstanceMotion } from "./instanceMotion.js";
import type { InstanceSource } from "./instanceSources.js";

/** One entity or object on the screen. */
export class Instance<T> {
  /** Where it was last drawn. */
  readonly pose: RenderTransform = [0, 0, 0, 0, 0, 0];
  /** Its place in the world's columns. */
  slot = -1;
  size = 1;
  motion: InstanceMotion | undefined;
  tint: Color | undefined;
  content: ReactNode;
  state: unknown;

  /** `told` is the thing as its source last told of it, which may be some moves ago. */
  constructor(
    readonly id: string,
    private readonly source: InstanceSource<T>,
    public told: T,
    public batch: InstanceBatch,
  ) {}

  /** The thing as it is now. For an entity that has moved, that builds an object. */
  get item(): T {
    return this.source.latest(this.told);
  }

  /** Recoils from a blow. */
  flinch(strength: number): void {
    this.motion ??= new InstanceMotion(this.batch.model, Infinity);
    this.motion.flinch(strength);
  }

  /** Takes its size from its model and from the thing. */
  resize(): void {
    const { sizeVariation } = this.batch.model;
    const varied = sizeVariation ? 1 + sizeVariation * (2 * hashText(this.id) - 1) : 1;
    this.size = varied * (this.source.scaleOf?.(this.told) ?? 1);
  }

  /** Takes a batch's model. `age` is in seconds, and Infinity for what does not spring up. */
  wear(batch: InstanceBatch, age: number): void {
    const { bob, springSeconds } = batch.model;
    this.batch = batch;
    this.motion = bob || springSeconds ? new InstanceMotion(batch.model, age) : undefined;
  }
}
