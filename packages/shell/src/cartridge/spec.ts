import { type ActionCodesMap, clamp, DEFAULT_WALK_CODES } from "@jgengine/core";
import type { Leveled } from "./weaponTypes.js";

export type * from "./runTypes.js";
export type * from "./specTypes.js";
export type * from "./weaponTypes.js";

/** The effect that hurts a cartridge's player and enemies, for `ctx.scene.entity.effect`. */
export const HIT_EFFECT = "hit";

/** The kind of entity that an enemy drops. Its `meta` is `{ xp, rarity }`. */
export const XP_GEM_BASE_TYPE = "xp_gem";

/** A cartridge's default `input`: WASD and the arrows, and so a stick, with no jump or sprint. */
export const WASD_KEYBINDS: ActionCodesMap = {
  moveForward: DEFAULT_WALK_CODES.moveForward,
  moveBack: DEFAULT_WALK_CODES.moveBack,
  moveLeft: DEFAULT_WALK_CODES.moveLeft,
  moveRight: DEFAULT_WALK_CODES.moveRight,
};

/** A value at a level. Level 1 gives `base`, or a table's first entry, and a table's last entry holds beyond it. */
export function leveled(value: Leveled, level: number): number {
  if (typeof value === "number") return value;
  const steps = Math.max(0, level - 1);
  if ("table" in value) return value.table[Math.min(Math.floor(steps), value.table.length - 1)];
  return clamp(value.base + value.perLevel * steps, value.min ?? -Infinity, value.max ?? Infinity);
}
