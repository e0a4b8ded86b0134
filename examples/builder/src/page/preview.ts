import type { Refusal } from "@jgengine/core";
import type { RuntimePlayerRow } from "@jgengine/core/runtime/snapshot";
import type { Footprint, TerritoryCell, TerritoryView } from "@jgengine/core/world/territory";
import type { Kind } from "../rules/catalog.js";
import { coins } from "../rules/estate.js";
import { type Appraisal, appraise, costOf, footprintOf, land, suitsGround } from "../rules/sites.js";

/** What a click on the map does. */
export type Tool = Kind | "claim" | "look";

/** What a click would do, by the same rules as the host will go by. */
export interface Preview {
  readonly footprint: Required<Footprint>;
  readonly kind?: Kind;
  readonly appraisal?: Appraisal;
  /** With the land. */
  readonly cost: number;
  readonly refusal: Refusal | null;
}

export function previewOf(
  tool: Exclude<Tool, "look">,
  cell: TerritoryCell,
  chunks: TerritoryView["chunks"],
  player: RuntimePlayerRow,
  purse: number,
): Preview {
  const { userId } = player;
  const view = { chunks, players: { [userId]: { ...player, economy: { [coins.id]: purse } } } };
  if (tool === "claim") {
    const footprint = { ...cell, width: 2, depth: 2 };
    return { footprint, ...land.plan(view, userId, footprint, "claim") };
  }
  const site = { kind: tool, ...cell };
  const footprint = footprintOf(site);
  if (!suitsGround(site)) return { footprint, kind: tool, cost: 0, refusal: { reason: "wrong-ground" } };
  const plan = land.plan(view, userId, footprint);
  const cost = plan.cost + costOf(player, tool);
  const refusal = plan.refusal ?? (cost > purse ? { reason: "insufficient-funds" } : null);
  return { footprint, kind: tool, appraisal: appraise(view, site), cost, refusal };
}
