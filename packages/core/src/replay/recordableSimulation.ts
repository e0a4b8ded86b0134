import { secretSeed } from "../base/platformDefaults.js";
import type { Outcome } from "../base/result.js";
import type { GameContextOptions } from "../game/contextOptions.js";
import type { GameContext } from "../game/gameContextTypes.js";
import { Simulation } from "../game/simulation.js";
import type { InputFrame, Sight } from "../input/inputFrame.js";
import { requireWhole } from "../persist/farChunks.js";
import type { CommandResult } from "../sim/commandRegistry.js";
import type { WorldSnapshot } from "../sim/worldSnapshot.js";

/** One way into a hosted world, with its arguments. */
export type Call =
  | readonly [kind: "join", userId: string, mayBeNew: boolean]
  | readonly [kind: "leave" | "release", userId: string]
  | readonly [kind: "input", userId: string, frame: InputFrame, supersedes: boolean]
  | readonly [kind: "command", userId: string, name: string, request: { input?: unknown; seen?: Sight }]
  | readonly [kind: "hydrate" | "rewind", snapshot: WorldSnapshot]
  | readonly [kind: "step", seconds: number];

/** Stands in the way of a world's calls. */
export interface Tap {
  /** Must run `work`, and give its result. */
  around<T>(call: Call, work: () => T): T;
  stop(): void;
}

const byContext = new WeakMap<GameContext, RecordableSimulation>();

/** An authoritative world whose calls can be recorded, and made again. Each new way in needs an override here. */
export class RecordableSimulation extends Simulation {
  /** What `onInit` drew from, which is not the saved world's seed after a restart. */
  readonly bootSeed: string | number;
  readonly player: GameContextOptions["player"];
  tap: Tap | undefined;
  /** Set during a call. The calls that it makes in turn would be made again by it, so they are not tapped. */
  isBusy = false;

  constructor({ seed = secretSeed(), ...options }: GameContextOptions) {
    super({ ...options, seed }, "host");
    this.bootSeed = seed;
    this.player = options.player;
    byContext.set(this.ctx, this);
  }

  static of(ctx: GameContext): RecordableSimulation | undefined {
    return byContext.get(ctx);
  }

  /** Makes a call again. */
  repeat(call: Call): unknown {
    switch (call[0]) {
      case "join":
        return this.join(call[1], call[2]);
      case "leave":
        return this.leave(call[1]);
      case "release":
        return this.release(call[1]);
      case "input":
        return this.input(call[1], call[2], call[3]);
      case "command":
        return this.command(call[1], call[2], call[3].input, call[3].seen);
      case "hydrate":
        return this.restoreAroundPlayers(call[1]);
      case "rewind":
        return this.rewind(call[1]);
      case "step":
        return this.step(call[1]);
    }
  }

  override join(userId: string, mayBeNew = true): Outcome<{ isNew: boolean }> {
    return this.tapped(["join", userId, mayBeNew], () => super.join(userId, mayBeNew));
  }

  override leave(userId: string): void {
    this.tapped(["leave", userId], () => super.leave(userId));
  }

  override release(userId: string): void {
    this.tapped(["release", userId], () => super.release(userId));
  }

  override input(userId: string, frame: InputFrame, supersedes = false): void {
    this.tapped(["input", userId, frame, supersedes], () => super.input(userId, frame, supersedes));
  }

  override command(userId: string, name: string, input: unknown, seen?: Sight): CommandResult<GameContext> {
    return this.tapped(["command", userId, name, { input, seen }], () => super.command(userId, name, input, seen));
  }

  override restoreAroundPlayers(snapshot: WorldSnapshot): void {
    requireWhole(this.state, snapshot);
    this.tapped(["hydrate", snapshot], () => super.restoreAroundPlayers(snapshot));
  }

  override rewind(snapshot: WorldSnapshot): void {
    requireWhole(this.state, snapshot);
    this.tapped(["rewind", snapshot], () => super.rewind(snapshot));
  }

  override step(seconds: number): void {
    this.tapped(["step", seconds], () => super.step(seconds));
  }

  private tapped<T>(call: Call, work: () => T): T {
    if (this.isBusy) return work();
    this.isBusy = true;
    try {
      return this.tap ? this.tap.around(call, work) : work();
    } finally {
      this.isBusy = false;
    }
  }
}
