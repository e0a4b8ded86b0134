// All instances of one model. In each frame the layer offers each to `add`, which culls it and writes its matrix straight
// into the array that the drawer uploads. `add` is the renderer's hot path, so it allocates nothing.

import { type FallbackSeam, reportFallbackSeam } from "@jgengine/core/devtools/fallbackSeams";
import { messageOf } from "@jgengine/core/internal";
import { DEFAULT_VISIBILITY_SETTINGS, type VisibilityDefaults } from "@jgengine/core/runtime/visibility";
import { type Object3D, Sphere } from "three";
import type { ContentStore } from "../models/contentStore.js";
import { createDrawer, type DrawerOptions, partsDrawer } from "../models/createDrawer.js";
import type { Drawer, Drawn, Shown } from "../models/drawer.js";
import { shortUrl, warnOnce } from "../models/warnOnce.js";
import type { Culled, InstanceView } from "./instanceView.js";
import type { Frame } from "./layer.js";
import { type AnyModel, shadowsOf } from "./model.js";
import { type Look, PLACEHOLDER, renderFailure } from "./modelLookup.js";
import { type Posed, writeMatrix } from "./writeMatrix.js";

/** Where a batch belongs. */
export interface BatchOptions extends Pick<DrawerOptions, "kind" | "ctx" | "assets"> {
  readonly seam: FallbackSeam["seam"];
  readonly parent: Object3D;
  /** Draws it in place of its model. */
  readonly content?: ContentStore;
}

/** What a batch needs to place an instance. */
export type Placed = Drawn & Posed;

const sphere = new Sphere();

/** The instances of one model, and their drawer. */
export class InstanceBatch implements Shown, Culled {
  readonly kind: string;
  readonly model: AnyModel;
  /** Metres from the model's origin to its top. */
  height = 0;
  readonly everyone = new Set<Drawn>();
  /** Seconds for which no instance has had this model. */
  idleSeconds = 0;
  count = 0;
  readonly instances: Drawn[] = [];
  matrices = new Float32Array(16 * 16);
  hasTints = false;
  visibility = DEFAULT_VISIBILITY_SETTINGS;
  radius = 0;
  reach = 0;
  private drawer: Drawer | undefined;
  private readonly fallbacks = new Map<string, FallbackSeam>();
  /** Undefined once disposed. */
  private owned: { dispose(): void }[] | undefined = [];

  constructor(
    { model, fallback, drawer: ownDrawer }: Look,
    private readonly options: BatchOptions,
  ) {
    const { kind, seam, ctx, assets } = options;
    this.kind = kind;
    this.model = model;
    const noteFallback: DrawerOptions["noteFallback"] = (fallback) =>
      void this.fallbacks.set(`${fallback.cause} ${fallback.url}`, { seam, kind, ...fallback });
    const fail = (error: unknown): void => noteFallback(renderFailure(`The custom content of ${kind}`, error));
    if (fallback) noteFallback(fallback);
    const drawing: DrawerOptions = { kind, seam, ctx, assets, noteFallback, own: (resource) => this.own(resource) };
    const drawer =
      options.content?.createDrawer({ kind, fail }) ?? ownDrawer?.(drawing) ?? createDrawer(model, drawing);
    if (!(drawer instanceof Promise)) this.use(drawer);
    else {
      drawer.then(
        (loaded) => this.use(loaded),
        (error) => {
          if (!this.owned) return;
          const url = "url" in model ? shortUrl(model.url) : undefined;
          warnOnce(`The model ${url ?? `of ${kind}`} could not be loaded`, messageOf(error));
          noteFallback({ cause: "loadError", url, message: messageOf(error) });
          this.use(partsDrawer({ ...PLACEHOLDER, targetHeight: model.targetHeight }, kind));
        },
      );
    }
  }

  /** In the model's space. Undefined until the model has loaded. */
  get bounds(): Drawer["bounds"] | undefined {
    return this.drawer?.bounds;
  }

  /** How many instances have this model, in view or not. */
  get members(): number {
    return this.everyone.size;
  }

  /** `shadowLength` is the metres of shadow that a thing casts for each metre of its height. */
  begin(visibility: VisibilityDefaults, shadowLength: number): void {
    this.count = 0;
    // Custom content may reach anywhere, so three is left to cull its meshes.
    this.visibility = this.options.content ? { ...visibility, culling: false } : visibility;
    if (this.matrices.length < 16 * this.members) this.matrices = new Float32Array(32 * this.members);
    if (!this.drawer || this.drawer.bounds.isEmpty()) return;
    const { center, radius } = this.drawer.bounds.getBoundingSphere(sphere);
    this.height = this.drawer.bounds.max.y;
    this.radius = center.length() + radius;
    // What stands just out of view may still cast its shadow into it.
    this.reach = this.radius + (shadowsOf(this.model).castShadow ? Math.max(0, this.height) * shadowLength : 0);
  }

  add(instance: Placed, view: InstanceView): void {
    if (!view.sees(instance, this)) return;
    writeMatrix(instance, this.matrices, 16 * this.count);
    this.instances[this.count++] = instance;
  }

  end(frame: Frame): void {
    this.instances.length = this.count;
    this.idleSeconds = this.members > 0 ? 0 : this.idleSeconds + frame.seconds;
    this.drawer?.draw(this, frame);
    if (this.members > 0) for (const fallback of this.fallbacks.values()) reportFallbackSeam(fallback);
  }

  release(instance: Drawn): void {
    this.everyone.delete(instance);
    this.drawer?.release?.(instance);
  }

  dispose(): void {
    this.drawer?.object.removeFromParent();
    for (const resource of this.owned ?? []) resource.dispose();
    this.owned = undefined;
  }

  private use(drawer: Drawer): void {
    this.drawer = this.own(drawer);
    if (this.owned) this.options.parent.add(drawer.object);
  }

  private own<T extends { dispose(): void }>(resource: T): T {
    if (this.owned) this.owned.push(resource);
    else resource.dispose();
    return resource;
  }
}
