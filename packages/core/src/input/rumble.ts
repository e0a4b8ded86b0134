import { checkNumber, checkOptions } from "../base/checkOptions.js";

/** A shake of a gamepad. */
export interface RumbleOptions {
  /** The heavy motor, from 0 to 1. Defaults to 1. */
  readonly strong?: number;
  /** The light motor, from 0 to 1. Defaults to `strong`. */
  readonly weak?: number;
  /** Up to 5,000. Defaults to 200. */
  readonly durationMs?: number;
  /** Whose gamepad. Defaults to `ctx.player`. */
  readonly to?: string;
}

/** The part of `ctx.input` that talks back. */
export interface Rumbler {
  /**
   * Shakes the gamepad that a player is using, if there is one. It is the event `input.rumble`, so a refusal undoes it.
   * @capability Rumble a gamepad
   */
  rumble(options?: RumbleOptions): void;
}

export function createRumble(
  events: { emit(name: string, payload: unknown, audience: { to: string }): void },
  player: () => { userId: string },
): Rumbler["rumble"] {
  return (options = {}) => {
    checkOptions("rumble", options, ["strong", "weak", "durationMs", "to"]);
    const { strong = 1, weak = strong, durationMs = 200, to = player().userId } = options;
    checkNumber("rumble: strong", strong, 0, 1);
    checkNumber("rumble: weak", weak, 0, 1);
    checkNumber("rumble: durationMs", durationMs, 0, 5000);
    events.emit("input.rumble", { strong, weak, durationMs, to }, { to });
  };
}
