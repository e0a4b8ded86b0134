import type { GraphicsProfile, GraphicsTier } from "@jgengine/core/graphics";
import { type BuildingKit, resolveBuildingKitPart } from "@jgengine/core/world/buildingKit";
import { type BuildingConfig, buildingBlocks, generateBuilding } from "@jgengine/core/world/buildings";
import { Group, Vector3 } from "three";
import type { Layer } from "../../render/layer.js";
import type { WorldDrawing } from "../worldLayers.js";
import { Batch, Rows, unitPiece } from "./batch.js";
import { fitted, KitModels } from "./kitModels.js";
import { createMassingBatch, massingOf } from "./massing.js";

/** A building to draw. */
export interface Site {
  readonly config: BuildingConfig;
  readonly kit: BuildingKit | undefined;
}

interface Standing extends Site {
  /** Its wall panels, by which its cost is judged before it is generated. */
  readonly panels: number;
  /** Metres from the camera to the cylinder around it. */
  gap: number;
  massing?: Rows;
  /** With the number of kit models that were ready when it was made. */
  detail?: { readonly rows: Rows; readonly models: number };
}

/** Buildings are drawn in full, nearest first, within these metres and until they have this many panels. */
const DETAIL: Readonly<Record<GraphicsTier, { metres: number; panels: number }>> = {
  low: { metres: 120, panels: 4000 },
  medium: { metres: 180, panels: 10_000 },
  high: { metres: 240, panels: 20_000 },
};
/** A frame starts no further building once it has generated this many panels, or massed this many buildings. */
const [PANELS_PER_FRAME, MASSINGS_PER_FRAME] = [300, 400];
/** The camera moves this far before buildings are chosen again. */
const STRIDE = 6;

/** Draws buildings: the near ones in full, and the rest as far as the fog as their massing. */
export function drawBuildings(sites: readonly Site[], drawing: Pick<WorldDrawing, "assets" | "playable">): Layer {
  const batches = {
    box: new Batch("blocks", [unitPiece("box")]),
    prism: new Batch("gables", [unitPiece("prism")]),
    glow: new Batch("lights", [unitPiece("box", true)]),
    massing: createMassingBatch(),
  };
  const models = new KitModels([...new Set(sites.flatMap(({ kit }) => kit ?? []))], drawing);
  const object = new Group().add(models.object, ...Object.values(batches).map((batch) => batch.object));
  object.name = "buildings";
  const all = sites.map(
    (site): Standing => ({
      ...site,
      gap: 0,
      panels: 2 * (site.config.baysWide + site.config.baysDeep) * site.config.floors,
    }),
  );
  const chosenAt = new Vector3(Infinity, 0, 0);
  let chosenFor: GraphicsProfile | undefined;
  let [visible, near]: Standing[][] = [[], []];
  let shownModels = 0;
  let isWhole = false;

  function detailOf({ config, kit }: Site): Rows {
    const rows = new Rows();
    for (const part of generateBuilding(config).parts) {
      const binding = resolveBuildingKitPart(kit, part.kind, part.kit);
      if (binding.type === "omit") continue;
      const model = binding.type === "model" && models.get(binding.part);
      if (model) rows.add(model.batch, fitted(part, model.size, binding.fit));
      else
        for (const block of buildingBlocks(config, part))
          rows.add(batches[block.glow ? "glow" : block.shape], block, block.color);
    }
    return rows;
  }

  function choose(tier: GraphicsTier): void {
    const { fogFar } = drawing.playable.presentation.environment;
    for (const building of all) building.gap = gapTo(building.config, chosenAt);
    visible = all.filter(({ gap }) => gap < fogFar + STRIDE).sort((a, b) => a.gap - b.gap);
    let { panels } = DETAIL[tier];
    const chosen = visible.filter((building) => {
      const isNear = building.gap < DETAIL[tier].metres && panels > 0;
      panels -= building.panels;
      return isNear;
    });
    for (const building of near) if (!chosen.includes(building)) building.detail = undefined;
    near = chosen;
  }

  /** Does a frame's share of the work, and says whether that was the last of it. */
  function build(): boolean {
    const unmassed = visible.filter(({ massing }) => !massing);
    for (const building of unmassed.slice(0, MASSINGS_PER_FRAME))
      building.massing = massingOf(building.config, batches);
    let budget = PANELS_PER_FRAME;
    for (const building of near) {
      if (building.detail && (!building.kit || building.detail.models === shownModels)) continue;
      if (budget <= 0) return false;
      budget -= building.panels;
      building.detail = { rows: detailOf(building), models: shownModels };
    }
    return unmassed.length <= MASSINGS_PER_FRAME;
  }

  return {
    object,
    update({ camera, graphics }) {
      const isStale = graphics !== chosenFor || camera.position.distanceTo(chosenAt) > STRIDE;
      if (isWhole && !isStale && shownModels === models.ready.size) return;
      if (isStale) {
        chosenAt.copy(camera.position);
        chosenFor = graphics;
        choose(graphics.tier);
      }
      shownModels = models.ready.size;
      isWhole = build();
      const shown = visible.map(({ detail, massing }) => detail?.rows ?? massing).filter((rows) => rows !== undefined);
      for (const batch of Object.values(batches)) batch.show(shown);
      for (const { batch } of models.ready.values()) batch.show(shown);
    },
    dispose() {
      for (const batch of Object.values(batches)) batch.dispose();
      models.dispose();
    },
  };
}

function gapTo(config: BuildingConfig, { x, y, z }: Vector3): number {
  const radius = Math.hypot(config.baysWide * config.bayWidth, config.baysDeep * config.bayDepth) / 2;
  const across = Math.hypot(x - config.center[0], z - config.center[1]) - radius;
  return Math.hypot(Math.max(0, across), Math.max(0, y - config.baseY - config.floors * config.floorHeight));
}
