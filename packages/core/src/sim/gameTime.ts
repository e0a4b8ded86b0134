import { checkNumber } from "../base/checkOptions.js";
import type { WorldState } from "../state/worldState.js";
import type { Clock } from "./clock.js";
import type { Commands } from "./commands.js";

/** How game time starts out. */
export interface TimeConfig {
  /** Game seconds per real second. Defaults to 1. */
  readonly speed?: number;
  readonly paused?: boolean;
}

/** `ctx.time`. All of it is in game seconds, which stop while the world is paused or not loaded. */
export interface GameTime {
  /** @capability Time a cooldown */
  now(): number;
  /** Calls back once. It is not saved: use `schedule` for what must outlive a restart. Gives a cancel function. */
  after(seconds: number, callback: () => void): () => void;
  /** Calls back at each multiple of `seconds` from now. Started in `onInit`, it keeps its phase across restarts. */
  every(seconds: number, callback: () => void): () => void;
  /**
   * Runs a command later, as the present actor if there is one. It is saved. Gives an id for `cancel`.
   * @capability Act later, even across a restart
   */
  schedule(seconds: number, command: string, input?: unknown): string;
  /** Drops a scheduled command. False if it has run or was dropped. */
  cancel(id: string): boolean;
  /**
   * Steps go on while paused, with a `dt` of zero.
   * @capability Pause the game
   */
  pause(): void;
  play(): void;
  isPaused(): boolean;
  /** From 0 to 1,000 game seconds per real second. */
  setSpeed(speed: number): void;
  speed(): number;
}

/** What keeps a world's timers. It is given checked times. */
export interface TimerKeeper {
  /** Gives a function that cancels the timer. */
  start(name: "time.after" | "time.every", now: number, seconds: number, callback: () => void): () => void;
  /** Gives an id for `cancel`. */
  schedule(at: number, command: string, input: unknown): string;
  cancel(id: string): boolean;
}

/** The fastest that game time may run. */
export const MAX_SPEED = 1000;

/** Makes `ctx.time`. */
export function createGameTime<C>(
  state: WorldState,
  parts: { clock: Clock; commands: Commands<C>; timers: TimerKeeper; config?: TimeConfig },
): GameTime {
  const { clock, commands, timers, config } = parts;
  const pace = state.table<number | boolean>({ name: "pace", visibility: "all" });
  const now = (): number => clock.read().time;
  return {
    now,
    after: (seconds, callback) => timers.start("time.after", now(), checkNumber("time.after", seconds, 0), callback),
    every: (seconds, callback) => timers.start("time.every", now(), checkNumber("time.every", seconds, 1e-6), callback),
    schedule(seconds, command, input) {
      const at = now() + checkNumber("time.schedule", seconds, 0);
      if (!commands.api.has(command)) throw new Error(`time.schedule: there is no command "${command}".`);
      return timers.schedule(at, command, input);
    },
    cancel: (id) => timers.cancel(id),
    pause: () => pace.put("paused", true),
    play: () => pace.put("paused", false),
    isPaused: () => Boolean(pace.get("paused") ?? config?.paused),
    setSpeed: (speed) => pace.put("speed", checkNumber("time.setSpeed", speed, 0, MAX_SPEED)),
    speed: () => Number(pace.get("speed") ?? config?.speed ?? 1),
  };
}
