import type { Vec3 } from "@jgengine/core";
import { messageOf } from "@jgengine/core/internal";
import type { BuildingKit, BuildingKitFit, BuildingKitPart } from "@jgengine/core/world/buildingKit";
import { Box3, Group, Vector3 } from "three";
import type { LoadedModel } from "../../models/assetLoader.js";
import { bakePieces } from "../../models/bakePieces.js";
import { checkModel } from "../../models/checkModel.js";
import { placementOf } from "../../models/placementOf.js";
import { warnOnce } from "../../models/warnOnce.js";
import type { ModelConfig } from "../../render/model.js";
import type { WorldDrawing } from "../worldLayers.js";
import { Batch, type Placement } from "./batch.js";

/** A model that is ready. Its batch has it standing on the origin. */
interface KitModel {
  readonly batch: Batch;
  readonly size: Vec3;
}

/** A model that is thinner than this, in its own units, is flat that way, and is not fitted along it. */
const FLAT = 1e-4;

const keyOf = ({ model, rotationY = 0 }: BuildingKitPart): string => `${rotationY} ${model}`;

/** The models of some kits. One that fails is reported, and never becomes ready. */
export class KitModels {
  readonly object = new Group();
  readonly ready = new Map<string, KitModel>();
  private isDisposed = false;

  constructor(kits: readonly BuildingKit[], { assets, playable }: Pick<WorldDrawing, "assets" | "playable">) {
    const asked = new Set<string>();
    for (const { id, parts } of kits) {
      for (const part of Object.values(parts).flat()) {
        if (asked.has(keyOf(part))) continue;
        asked.add(keyOf(part));
        const load = async (): Promise<void> => {
          const model = checkModel(`Building kit "${id}"`, part.model, playable.game.assets);
          if (!("url" in model)) throw new Error("A kit takes model files, not generated props.");
          // The loader reports its own failures.
          const file = await assets.loadModel(model.url).catch(() => null);
          if (file && !this.isDisposed) this.prepare(part, model, file);
        };
        load().catch((error) => warnOnce(`The kit's model ${part.model} is drawn as blocks`, messageOf(error)));
      }
    }
  }

  get(part: BuildingKitPart): KitModel | undefined {
    return this.ready.get(keyOf(part));
  }

  dispose(): void {
    this.isDisposed = true;
    for (const { batch } of this.ready.values()) batch.dispose();
  }

  private prepare(part: BuildingKitPart, { space }: ModelConfig, file: LoadedModel): void {
    const pieces = bakePieces(file.scene, placementOf({ space, rotationY: part.rotationY }, file.bounds));
    if (pieces.length === 0) throw new Error("It has no mesh.");
    const bounds = new Box3();
    for (const { geometry } of pieces) {
      geometry.computeBoundingBox();
      bounds.union(geometry.boundingBox as Box3);
    }
    const { x, z } = bounds.getCenter(new Vector3());
    const own = pieces.map(({ geometry, material }) => ({
      geometry: geometry.translate(-x, -bounds.min.y, -z),
      material: material.clone(),
    }));
    const batch = new Batch(part.model, own, ["instanceMatrix"]);
    this.object.add(batch.object);
    this.ready.set(keyOf(part), { batch, size: bounds.getSize(new Vector3()).toArray() });
  }
}

/** Where a model of some size goes in a part's box. It stands on the middle of the box's floor. */
export function fitted(box: Required<Placement>, size: Vec3, fit: BuildingKitFit): Placement {
  const ratios = size.map((side, axis) => (side < FLAT ? undefined : box.scale[axis] / side));
  const known = ratios.filter((ratio) => ratio !== undefined);
  const even = fit === "native" || known.length === 0 ? 1 : (fit === "cover" ? Math.max : Math.min)(...known);
  const [wide, high, deep] = ratios.map((ratio) => (fit === "stretch" ? (ratio ?? 1) : even));
  const [x, y, z] = box.position;
  // A flat tile is the top of its box, as a roof or a floor is.
  const lift = (size[1] < FLAT ? 0.5 : -0.5) * box.scale[1];
  return { position: [x, y + lift, z], rotationY: box.rotationY, scale: [wide, high, deep] };
}
