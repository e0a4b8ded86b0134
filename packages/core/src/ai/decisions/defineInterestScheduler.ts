import { checkList, checkNumber, checkOptions } from "../../base/checkOptions.js";
import type { PartContext } from "../../gameplay/partContext.js";
import { hashString } from "../../math/rng.js";
import { periodsIn } from "../../sim/callbackTimers.js";
import { STATE } from "../../state/worldState.js";

/** How often agents think, by their distance from the nearest player's body. */
export interface InterestSchedulerConfig {
  /** Nearest first: those within so many metres think every so many game seconds, or with 0 in each step. */
  readonly tiers: readonly { readonly within: number; readonly every: number }[];
  /** The seconds between the thoughts of all others. Without it, they sleep. */
  readonly beyond?: number;
}

/** Says who thinks in a step. It keeps no state: an agent's turn follows from its id and the clock. */
export interface InterestScheduler {
  /** Visits those of `ids` whose turn falls in the step of `dt` that is being taken, with the seconds between their turns. */
  eachDue(ctx: PartContext, ids: readonly string[], dt: number, visit: (id: string, seconds: number) => void): void;
}

/**
 * Defines a schedule that spreads each tier's thinking evenly over steps.
 * @capability Have far creatures think less often
 */
export function defineInterestScheduler(config: InterestSchedulerConfig): InterestScheduler {
  const label = "defineInterestScheduler";
  checkOptions(label, config, ["tiers", "beyond"]);
  const beyond = config.beyond === undefined ? Infinity : checkNumber(`${label}: beyond`, config.beyond, 0);
  const farthestFirst = checkList(`${label}: tiers`, config.tiers)
    .map((tier, index, tiers) => {
      checkOptions(`${label}: tiers[${index}]`, tier, ["within", "every"]);
      return {
        within: checkNumber(`${label}: tiers[${index}].within`, tier.within, tiers[index - 1]?.within ?? 0),
        every: checkNumber(`${label}: tiers[${index}].every`, tier.every, 0),
      };
    })
    .reverse();

  return {
    eachDue(ctx, ids, dt, visit) {
      if (dt === 0 || ids.length === 0) return;
      const periods = new Map<string, number>();
      const bodies = ctx.game.players.ids().map((userId) => ctx[STATE].bodyOf(userId));
      for (const { within, every } of farthestFirst) {
        for (const body of bodies) for (const id of ctx.scene.entity.inRadius(body, within)) periods.set(id, every);
      }
      const now = ctx.time.now();
      for (const id of ids) {
        const every = periods.get(id) ?? beyond;
        if (every <= dt) visit(id, dt);
        else if (every < Infinity) {
          const time = now + (every * hashString(id)) / 0x1_0000_0000;
          if (periodsIn(time, every) > periodsIn(time - dt, every)) visit(id, every);
        }
      }
    },
  };
}
