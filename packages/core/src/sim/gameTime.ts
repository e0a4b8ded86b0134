import { checkNumber } from "../base/checkOptions.js";
import type { WorldState } from "../state/worldState.js";
import { CallbackTimers } from "./callbackTimers.js";
import { type Clock, readingAfter } from "./clock.js";
import { CommandSchedule } from "./commandSchedule.js";
import type { Commands } from "./commands.js";
import type { Roster } from "./roster.js";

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

/** `ctx.time`, and the parts of a step that move it. */
export interface Timekeeper {
  readonly api: GameTime;
  /** Moves the clock by one step of real seconds, and gives the game seconds that this is. */
  advance(realSeconds: number): number;
  runTimers(): void;
  /** How many callbacks of `after` and `every` are waiting. */
  countCallbacks(): number;
  /** Notes which callbacks were waiting when a snapshot was taken, which as plain data cannot hold them. */
  remember(snapshot: object): void;
  /** Call after the clock was replaced by a snapshot's. If that was remembered, its callbacks come back. */
  followClock(snapshot: object): void;
}

/** The fastest that game time may run. */
export const MAX_SPEED = 1000;

/** Makes a world's timekeeper. */
export function createTimekeeper<C>(
  state: WorldState,
  parts: { clock: Clock; commands: Commands<C>; roster: Roster; config?: TimeConfig },
): Timekeeper {
  const { clock, commands, roster, config } = parts;
  const pace = state.table<number | boolean>({ name: "pace", visibility: "all" });
  const callbacks = new CallbackTimers(state.journal);
  const remembered = new WeakMap<object, () => void>();
  const schedule = new CommandSchedule(state);

  const api: GameTime = {
    now: () => clock.read().time,
    after: (seconds, callback) => callbacks.add(api.now(), checkNumber("time.after", seconds, 0), false, callback),
    every: (seconds, callback) => callbacks.add(api.now(), checkNumber("time.every", seconds, 1e-6), true, callback),
    schedule(seconds, command, input) {
      const at = api.now() + checkNumber("time.schedule", seconds, 0);
      if (!commands.api.has(command)) throw new Error(`time.schedule: there is no command "${command}".`);
      return schedule.add({ at, command, userId: roster.actor?.userId ?? null, ...(input !== undefined && { input }) });
    },
    cancel: (id) => schedule.cancel(id),
    pause: () => pace.put("paused", true),
    play: () => pace.put("paused", false),
    isPaused: () => Boolean(pace.get("paused") ?? config?.paused),
    setSpeed: (speed) => pace.put("speed", checkNumber("time.setSpeed", speed, 0, MAX_SPEED)),
    speed: () => Number(pace.get("speed") ?? config?.speed ?? 1),
  };

  return {
    api,
    advance(realSeconds) {
      const dt = api.isPaused() ? 0 : realSeconds * api.speed();
      clock.set(readingAfter(clock.read(), 1, dt));
      return dt;
    },
    runTimers() {
      callbacks.run(api.now());
      schedule.run(api.now(), ({ command, input, userId }) => {
        const result = userId === null ? commands.api.run(command, input) : commands.api.runAs(userId, command, input);
        if (result.status !== "unknown-command") return;
        state.journal.report(new Error("The game no longer has it."), `scheduled command "${command}"`);
      });
    },
    countCallbacks: () => callbacks.count,
    remember: (snapshot) => void remembered.set(snapshot, callbacks.remember()),
    followClock(snapshot) {
      remembered.get(snapshot)?.();
      callbacks.jumpTo(api.now());
    },
  };
}
