import type { WorldState } from "../state/worldState.js";
import { CallbackTimers } from "./callbackTimers.js";
import { CommandSchedule } from "./commandSchedule.js";
import type { Commands } from "./commands.js";
import type { TimerKeeper } from "./gameTime.js";
import type { Roster } from "./roster.js";

/** The timers of a running world: callbacks, which are not saved, and scheduled commands, which are. */
export class Timers<C> implements TimerKeeper {
  private readonly callbacks: CallbackTimers;
  private readonly scheduled: CommandSchedule;
  private readonly remembered = new WeakMap<object, () => void>();

  constructor(
    private readonly state: WorldState,
    private readonly commands: Commands<C>,
    private readonly roster: Roster,
  ) {
    this.callbacks = new CallbackTimers(state.journal);
    this.scheduled = new CommandSchedule(state);
  }

  /** How many callbacks of `after` and `every` are waiting. */
  countCallbacks(): number {
    return this.callbacks.count;
  }

  start(name: "time.after" | "time.every", now: number, seconds: number, callback: () => void): () => void {
    return this.callbacks.add(now, seconds, name === "time.every", callback);
  }

  schedule(at: number, command: string, input: unknown): string {
    const userId = this.roster.actor?.userId ?? null;
    return this.scheduled.add({ at, command, userId, ...(input !== undefined && { input }) });
  }

  cancel(id: string): boolean {
    return this.scheduled.cancel(id);
  }

  /** Runs what is due. */
  run(now: number): void {
    const { api } = this.commands;
    this.callbacks.run(now);
    this.scheduled.run(now, ({ command, input, userId }) => {
      const result = userId === null ? api.run(command, input) : api.runAs(userId, command, input);
      if (result.status !== "unknown-command") return;
      this.state.journal.report(new Error("The game no longer has it."), `scheduled command "${command}"`);
    });
  }

  /** Notes which callbacks were waiting when a snapshot was taken, which as plain data cannot hold them. */
  remember(snapshot: object): void {
    this.remembered.set(snapshot, this.callbacks.remember());
  }

  /** Call after the clock was replaced by a snapshot's. If that was remembered, its callbacks come back. */
  followClock(snapshot: object, now: number): void {
    this.remembered.get(snapshot)?.();
    this.callbacks.jumpTo(now);
  }
}
