// Each thing in the source has an instance here, and each model has a batch. Instances are matched to batches only when
// the source tells of a change. Every frame then poses each instance and offers it to its batch.

import type { GameContext } from "@jgengine/core";
import { type VisibilityConfig, visibilityOf } from "@jgengine/core/runtime/visibility";
import { Color, Group } from "three";
import type { AssetLoader } from "../models/assetLoader.js";
import type { ContentStore } from "../models/contentStore.js";
import type { EnvironmentConfig } from "./environmentConfig.js";
import { Instance } from "./instance.js";
import { InstanceBatch } from "./instanceBatch.js";
import type { InstanceSource } from "./instanceSources.js";
import { InstanceView } from "./instanceView.js";
import type { Frame, Layer } from "./layer.js";
import type { Look } from "./modelLookup.js";

export type { Instance };

/** What the layers of one view share. */
export interface InstanceOptions {
  readonly ctx: GameContext;
  readonly assets: AssetLoader;
  readonly content: ContentStore;
  readonly environment: Pick<Required<EnvironmentConfig>, "shadows" | "sunDirection">;
  readonly visibility: VisibilityConfig;
}

/** A model that a function picked is freed once nothing has had it for this long. A kind's own model is kept. */
const IDLE_SECONDS = 2;

/** Draws entities or objects. */
export class InstanceLayer<T> implements Layer {
  readonly object = new Group();
  /** A new array whenever the source has told of a change. */
  instances: Instance<T>[] = [];
  private readonly byId = new Map<string, Instance<T>>();
  /** By kind, and then by the key of their look. */
  private readonly batches = new Map<string, Map<string, InstanceBatch>>();
  private readonly view = new InstanceView();
  private hasDrawn = false;

  constructor(
    private readonly source: InstanceSource<T>,
    private readonly options: InstanceOptions,
  ) {}

  update(frame: Frame): void {
    const { source, view } = this;
    let hasChanged = false;
    source.follow((id, item, slot) => {
      hasChanged = true;
      if (item === undefined) this.remove(id);
      else this.refresh(id, item, slot);
    });
    if (hasChanged) this.instances = [...this.byId.values()];
    this.hasDrawn = true;
    view.follow(frame.camera);
    this.beginBatches(frame.graphics.cullDistance);
    this.poseAll(frame.seconds);
    for (const looks of this.batches.values()) for (const batch of looks.values()) batch.end(frame);
  }

  allBatches(): InstanceBatch[] {
    return [...this.batches.values()].flatMap((looks) => [...looks.values()]);
  }

  find(id: string): Instance<T> | undefined {
    return this.byId.get(id);
  }

  dispose(): void {
    for (const looks of this.batches.values()) for (const batch of looks.values()) batch.dispose();
    this.source.dispose();
  }

  private poseAll(seconds: number): void {
    const { source, view, instances } = this;
    for (let i = 0; i < instances.length; i++) {
      const instance = instances[i];
      source.readPose(instance.slot, instance.pose, instance.told);
      instance.motion?.advance(instance.pose, seconds);
      instance.batch.add(instance, view);
    }
  }

  private beginBatches(cullDistance: number): void {
    const { environment, visibility } = this.options;
    const [x, y, z] = environment.sunDirection;
    const shadowLength = environment.shadows && y > 0 ? Math.hypot(x, z) / y : 0;
    for (const [kind, looks] of this.batches) {
      const settings = visibilityOf(
        visibility,
        this.source.seam === "entity" ? "entities" : "objects",
        kind,
        cullDistance,
      );
      for (const [key, batch] of looks) {
        if (key !== "" && batch.members === 0 && batch.idleSeconds > IDLE_SECONDS) {
          batch.dispose();
          looks.delete(key);
        } else batch.begin(settings, shadowLength);
      }
    }
  }

  private remove(id: string): void {
    const instance = this.byId.get(id);
    instance?.batch.release(instance);
    this.byId.delete(id);
  }

  private refresh(id: string, item: T, slot: number): void {
    const { source } = this;
    const kind = source.kindOf(item);
    const known = this.byId.get(id);
    if (known?.batch.kind === kind && source.looksAlike?.(known.told, item)) {
      known.told = item;
      return;
    }
    const look = source.lookOf(kind, item);
    const batch = this.batchOf(kind, look);
    const state = source.stateOf(item);
    const instance = known ?? new Instance(id, source, item, batch);
    const isSameKind = known?.batch.kind === kind;
    if (known?.batch !== batch) {
      known?.batch.release(known);
      batch.everyone.add(instance);
      instance.wear(batch, this.hasDrawn && !isSameKind ? 0 : Infinity);
    }
    if (isSameKind && instance.state !== state) instance.motion?.shake();
    instance.told = item;
    instance.resize();
    instance.slot = slot;
    instance.state = state;
    instance.content = look.content;
    instance.tint = look.model.tint === undefined ? undefined : new Color(look.model.tint);
    batch.hasTints ||= instance.tint !== undefined;
    this.byId.set(id, instance);
  }

  private batchOf(kind: string, look: Look): InstanceBatch {
    const { ctx, assets } = this.options;
    const content = look.content ? this.options.content : undefined;
    const looks = this.batches.get(kind) ?? new Map<string, InstanceBatch>();
    const batch =
      looks.get(look.key) ??
      new InstanceBatch(look, { kind, ctx, assets, content, seam: this.source.seam, parent: this.object });
    this.batches.set(kind, looks.set(look.key, batch));
    return batch;
  }
}
