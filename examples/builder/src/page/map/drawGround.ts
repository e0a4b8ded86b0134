import type { Vec3 } from "@jgengine/core";
import type { TerritoryCell, TerritoryView } from "@jgengine/core/world/territory";
import { land } from "../../rules/sites.js";
import { type Ground, groundAt, heightAt, scatter } from "../../rules/terrain.js";
import { settlerOf } from "../settlers.js";
import { type Painter, shade } from "./painter.js";

export const DEEP_SEA = "#3d9fc4";
const SHALLOWS = ["#86dbd8", "#66c8d3", "#50b3cc"];
const SOIL: Readonly<Record<Exclude<Ground, "water">, string>> = {
  sand: "#f2e0ac",
  grass: "#9bd06c",
  forest: "#7fbd62",
  rock: "#aebb98",
};
const SEA_LEVEL = -0.2;
/** Neighbouring tiles overlap by this much, or the sea would show through their seams. */
const OVERLAP = 1.02;

/** The sea, the land and its owners' borders. */
export function drawGround(paint: Painter, cells: readonly TerritoryCell[], view: Pick<TerritoryView, "chunks">): void {
  const dry = cells.flatMap((cell) => {
    const ground = groundAt(cell);
    if (ground === "water") drawSea(paint, cell);
    return ground === "water" ? [] : [{ ...cell, ground }];
  });
  for (const { x, z, ground } of dry) {
    if (ground === "sand" || isShore(x, z)) paint.tile("#d9f6ee", x - 0.12, z - 0.12, 1.24, 1.24, SEA_LEVEL);
  }
  for (const { x, z, ground } of dry) {
    if (isShore(x, z)) paint.box("#dcbc82", [x + 0.5, SEA_LEVEL, z + 0.5], 1, -SEA_LEVEL);
    paint.tile(shade(SOIL[ground], 0.975 + scatter(x, z, 5) * 0.05), x, z, OVERLAP);
  }
  for (const cell of dry) drawOwnership(paint, cell, view);
}

/** Whether the sea is in front of a cell, so that its side shows. */
function isShore(x: number, z: number): boolean {
  return heightAt({ x: x + 1, z }) < 0 || heightAt({ x, z: z + 1 }) < 0;
}

function drawSea(paint: Painter, { x, z }: TerritoryCell): void {
  const color = SHALLOWS.at(Math.floor(-heightAt({ x, z }) / 0.05));
  if (color) paint.tile(color, x - 0.2, z - 0.2, 1.22, 1.22, SEA_LEVEL);
  if (scatter(x, z, 6) < 0.1)
    paint.line("#ffffff66", 1.4, [x + 0.1, SEA_LEVEL, z + 0.5], [x + 0.45, SEA_LEVEL, z + 0.15]);
}

function drawOwnership(paint: Painter, { x, z }: TerritoryCell, view: Pick<TerritoryView, "chunks">): void {
  const ownerId = land.claimAt(view, { x, z })?.ownerId;
  if (ownerId === undefined) return;
  const { color } = settlerOf(ownerId);
  paint.tile("#fffbd966", x, z);
  const corner = (dx: number, dz: number): Vec3 => [x + dx, 0, z + dz];
  const edges = [
    [{ x, z: z - 1 }, corner(0, 0.03), corner(1, 0.03)],
    [{ x, z: z + 1 }, corner(0, 0.97), corner(1, 0.97)],
    [{ x: x - 1, z }, corner(0.03, 0), corner(0.03, 1)],
    [{ x: x + 1, z }, corner(0.97, 0), corner(0.97, 1)],
  ] as const;
  for (const [beyond, from, to] of edges) {
    if (land.claimAt(view, beyond)?.ownerId !== ownerId) paint.line(color, 2.2, from, to);
  }
}
