import { checkFlag, checkNumber, checkOptions, checkString, checkWhole } from "../../base/checkOptions.js";
import type { HasState } from "../../state/worldState.js";
import { atomically, type PartContext, partTable } from "../partContext.js";
import { type Curve, curve } from "./curve.js";

/** How experience becomes levels. */
export interface LevelsConfig {
  /** The experience that takes someone from each level to the next. */
  readonly xp: Curve;
  /** At most 10,000. */
  readonly maxLevel: number;
  /** Sends everyone's level to every client. By default a player is sent only their own. */
  readonly public?: boolean;
}

/** How far someone has come. */
export interface LevelProgress {
  readonly level: number;
  /** Earned since the last level. */
  readonly xp: number;
  /** What `xp` must reach for the next level, or null at the last. */
  readonly xpToNext: number | null;
}

/** One kind of level, such as a character's or a skill's, for any user or other id. It holds no state. */
export interface Levels {
  get(ctx: HasState, id: string): LevelProgress;
  /** Adds experience, and gives the levels that it gained. Each is announced as `level.up`, `{ key, id, level }`. */
  grant(ctx: PartContext, id: string, xp: number): number;
  /** Goes back to level 1. */
  reset(ctx: HasState, id: string): void;
}

const MAX_LEVEL = 10_000;

/**
 * Defines levels that start at 1. Only total experience is saved, so a new curve applies to existing players too.
 * @capability Give players experience and levels
 */
export function defineLevels(key: string, config: LevelsConfig): Levels {
  const label = `Levels "${checkString("The key of levels", key)}"`;
  checkOptions(label, config, ["xp", "maxLevel", "public"]);
  const isPublic = checkFlag(`${label}: public`, config.public);
  const costOf = curve(config.xp, `${label}: xp`);
  const costs = Array.from({ length: checkWhole(`${label}: maxLevel`, config.maxLevel, 1, MAX_LEVEL) - 1 }, (_, i) =>
    checkNumber(`${label}: xp at level ${i + 1}`, costOf(i + 1), 1e-6),
  );
  const totals = partTable<number>(`levels:${key}`, isPublic ? "all" : "owner");

  function get(ctx: HasState, id: string): LevelProgress {
    let xp = totals(ctx).get(id) ?? 0;
    for (const [index, cost] of costs.entries()) {
      if (xp < cost) return { level: index + 1, xp, xpToNext: cost };
      xp -= cost;
    }
    return { level: costs.length + 1, xp: 0, xpToNext: null };
  }

  return {
    get,
    grant: (ctx, id, xp) =>
      atomically(ctx, () => {
        const from = get(ctx, id).level;
        totals(ctx).set(id, (totals(ctx).get(id) ?? 0) + checkNumber(`${label}: an amount of experience`, xp, 0));
        const to = get(ctx, id).level;
        for (let level = from + 1; level <= to; level++) {
          ctx.game.events.emit("level.up", { key, id, level }, isPublic ? {} : { to: id });
        }
        return to - from;
      }),
    reset: (ctx, id) => void totals(ctx).delete(id),
  };
}
