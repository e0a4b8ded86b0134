import { checkList, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";

/** One rung of a soundtrack. */
export interface MusicTier {
  /** The least intensity at which it plays. The first tier also plays below its own. */
  readonly intensity: number;
  /** Null is silence. */
  readonly theme: string | null;
  /** How long things must stay calm before it is left for a lower tier. Defaults to 0. */
  readonly holdMs?: number;
}

/** A ladder of themes. */
export interface MusicStateConfig {
  /** In rising order of intensity. */
  readonly tiers: readonly MusicTier[];
  /** How far below the playing tier's `intensity` counts as calm. Defaults to 0. */
  readonly release?: number;
}

/** What plays. It is plain data, so it may be kept in a store. */
export interface MusicState {
  /** An index of `tiers`. */
  readonly tier: number;
  readonly theme: string | null;
  /** How long things have been calm without a break. */
  readonly calmMs: number;
}

/**
 * Gives the state after `elapsedMs` at an intensity. It climbs at once, and comes down only after the playing tier's
 * `holdMs` of calm, so that an enemy at the edge of range does not make the music flap. Start with null.
 * @capability Have the music follow the action
 */
export function resolveMusicState(
  state: MusicState | null,
  intensity: number,
  elapsedMs: number,
  config: MusicStateConfig,
): MusicState {
  const { tiers, release = 0 } = checkLadder(config);
  checkNumber("The music's intensity", intensity);
  checkNumber("The music's elapsedMs", elapsedMs, 0);
  const wanted = Math.max(tiers.filter((tier) => intensity >= tier.intensity).length - 1, 0);
  const playing = (tier: number, calmMs = 0): MusicState => ({ tier, theme: tiers[tier].theme, calmMs });
  // A saved state may be of a longer ladder.
  if (!state || wanted >= state.tier || !tiers[state.tier]) return playing(wanted);
  const { intensity: floor, holdMs = 0 } = tiers[state.tier];
  if (intensity > floor - release) return playing(state.tier);
  const calmMs = state.calmMs + elapsedMs;
  return calmMs < holdMs ? playing(state.tier, calmMs) : playing(wanted);
}

function checkLadder(config: MusicStateConfig): MusicStateConfig {
  checkOptions("music", config, ["tiers", "release"]);
  checkNumber("music.release", config.release ?? 0, 0);
  for (const [index, tier] of checkList("music.tiers", config.tiers, 1).entries()) {
    const name = `music.tiers[${index}]`;
    checkOptions(name, tier, ["intensity", "theme", "holdMs"]);
    if (tier.theme !== null) checkString(`${name}.theme`, tier.theme);
    checkNumber(`${name}.holdMs`, tier.holdMs ?? 0, 0);
    if (checkNumber(`${name}.intensity`, tier.intensity) <= (config.tiers[index - 1]?.intensity ?? -Infinity)) {
      throw new RangeError(`${name}.intensity must be above that of the tier before it, not ${tier.intensity}.`);
    }
  }
  return config;
}
