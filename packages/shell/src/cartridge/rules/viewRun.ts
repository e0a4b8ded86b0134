import type { GameContext } from "@jgengine/core";
import type { CartridgeRun } from "../spec.js";
import type { Parts } from "./parts.js";
import { bolts, clock, countdown, pulses, status } from "./runState.js";

/** Weapon levels and fields are worked out from the draft's stacks, so new tuning reaches a saved run. */
export function viewRun(ctx: GameContext, { spec, levels, draft }: Parts): CartridgeRun {
  const { upgrades } = spec.progression.draft;
  const progress = (): ReturnType<typeof levels.get> => levels.get(ctx, run.playerId);
  const run: CartridgeRun = {
    get playerId() {
      return status.read(ctx).playerId;
    },
    get phase() {
      return status.read(ctx).phase;
    },
    get outcome() {
      const { phase } = run;
      return phase === "won" || phase === "lost" ? phase : null;
    },
    get isRunning() {
      return run.phase === "playing" && run.offers.length === 0;
    },
    get playingSeconds() {
      return clock.read(ctx);
    },
    get countdown() {
      return countdown.read(ctx);
    },
    get kills() {
      return status.read(ctx).kills;
    },
    get level() {
      return progress().level;
    },
    get xp() {
      return progress().xp;
    },
    get xpToNext() {
      return progress().xpToNext;
    },
    get offers() {
      if (run.phase !== "playing") return [];
      return draft.offer(ctx, run.playerId).flatMap((offered) => upgrades.filter(({ id }) => id === offered));
    },
    get fields() {
      const fields = { ...spec.fields };
      for (const { id, effect } of upgrades) {
        if (effect.kind === "fieldAdd") fields[effect.field] += effect.amount * run.stacks(id);
      }
      for (const { id, effect } of upgrades) {
        if (effect.kind !== "fieldMultiply") continue;
        for (let left = run.stacks(id); left > 0; left--) fields[effect.field] *= effect.factor;
      }
      return Object.freeze(fields);
    },
    get bolts() {
      return bolts.read(ctx);
    },
    get pulses() {
      return pulses.read(ctx);
    },
    weaponLevel(weaponId) {
      if (!Object.hasOwn(spec.weapons, weaponId)) throw new RangeError(`The cartridge has no weapon "${weaponId}".`);
      const { startLevel = 1, maxLevel } = spec.weapons[weaponId];
      const raising = upgrades.filter(({ effect }) => effect.kind === "weaponLevel" && effect.weapon === weaponId);
      const level = raising.reduce((sum, { id }) => sum + run.stacks(id), startLevel);
      return Math.min(level, maxLevel);
    },
    stacks: (upgradeId) => draft.stacks(ctx, run.playerId, upgradeId),
    subscribe: (listener) => ctx.subscribe(listener),
  };
  return run;
}
