import { stepWalks } from "../ai/behaviors/entityBehaviors.js";
import { messageOf, requireSync } from "../base/errors.js";
import { secretSeed } from "../base/platformDefaults.js";
import type { Outcome } from "../base/result.js";
import { isWalkAction } from "../input/bindings.js";
import type { InputFrame, Sight } from "../input/inputFrame.js";
import { reachToward } from "../movement/reachToward.js";
import { upgradeVersion } from "../persist/gameVersion.js";
import { captureGame } from "../sim/captureState.js";
import { readingAfter } from "../sim/clock.js";
import type { CommandResult } from "../sim/commandRegistry.js";
import { createGameTime, type GameTime } from "../sim/gameTime.js";
import { createLoopPacer } from "../sim/loopPacer.js";
import { PlayerInputs } from "../sim/playerInputs.js";
import { createPoseHistory, type PoseHistory } from "../sim/poseInterpolation.js";
import { restoreState } from "../sim/restoreState.js";
import { DEFAULT_REWIND_MS, Rewinder } from "../sim/rewinder.js";
import { createSim, type Sim } from "../sim/simContext.js";
import { createSimLoop } from "../sim/simLoop.js";
import { Stepper } from "../sim/step.js";
import { orderSystems } from "../sim/systems.js";
import { Timers } from "../sim/timers.js";
import type { WorldSnapshot } from "../sim/worldSnapshot.js";
import { ComposedWorld } from "./composedWorld.js";
import type { GameContextOptions } from "./contextOptions.js";
import type { SystemDefinition } from "./defineSystem.js";
import type { GameContext } from "./gameContextTypes.js";

/** One running world, for one local player or for many: its rules, and the controls that its driver has. */
export class Simulation extends ComposedWorld {
  readonly inputs: PlayerInputs;
  readonly timers: Timers<GameContext>;
  readonly rewinder: Rewinder;
  readonly ctx: GameContext;
  private readonly stepper: Stepper<GameContext>;
  private readonly systems: readonly SystemDefinition[];

  constructor(options: GameContextOptions, mode: "solo" | "host") {
    super(options);
    const { definition, state, clock, roster, commands, rules, snapDistance } = this;
    const isHost = mode === "host";
    this.systems = orderSystems(definition.systems);
    this.inputs = new PlayerInputs(state, roster);
    this.timers = new Timers(state, commands, roster);
    this.rewinder = new Rewinder(state, clock, {
      rewindMs: isHost ? (definition.replication.rewindMs ?? DEFAULT_REWIND_MS) : 0,
      snapDistance,
      reachToward: (slot, claimed) => reachToward(rules, state.entities.view(slot), claimed),
    });
    const time = createGameTime(state, { clock, commands, timers: this.timers, config: definition.time });
    const history = createPoseHistory({ snapDistance });
    this.stepper = this.createStepper(time, !isHost || options.player ? history : undefined);
    this.ctx = this.compose({
      isMirror: false,
      time,
      sim: this.composeSim(history),
      save: this.createSave(options),
      seed: () => (isHost ? secretSeed() : definition.name),
      hydrate: (snapshot) => (isHost ? this.restoreAroundPlayers(snapshot) : void this.restore(snapshot, false)),
    });
    this.install();
    this.createSystems();
  }

  /** Runs `onInit` and the systems' `start`, then lets a saved snapshot replace what they wrote. Gives whether it was migrated. */
  boot(saved?: WorldSnapshot): boolean {
    this.runAtBoot("onInit", () => this.definition.loop.onInit?.(this.ctx));
    for (const system of this.systems) this.runAtBoot(`start of system "${system.id}"`, () => system.start?.(this.ctx));
    return saved !== undefined && this.restore(saved, true);
  }

  /** `isNew` comes from the world's own record of who has visited, though a driver may deny it. */
  join(userId: string, mayBeNew = true): Outcome<{ isNew: boolean }> {
    return this.roster.join(userId, mayBeNew, (player) => this.definition.loop.onNewPlayer?.(this.ctx, player));
  }

  leave(userId: string): void {
    if (!this.roster.has(userId)) return;
    const bodyId = this.state.bodyOf(userId);
    this.state.journal.transact(() => {
      this.roster.leave(userId, (player) => this.definition.loop.onPlayerLeave?.(this.ctx, player));
      this.bodies.halt(bodyId);
    });
    this.inputs.release(userId);
  }

  /** Queues a checked frame for a member. One that `supersedes` drops those that were queued for later than it. */
  override input(userId: string, frame: InputFrame, supersedes = false): void {
    super.input(userId, frame);
    this.inputs.push(userId, frame, this.clock.read().tick + 1, supersedes);
  }

  /** Lets go of all that a player holds or has queued. */
  release(userId: string): void {
    this.inputs.release(userId);
  }

  /** Whether pressing an action runs the command of that name. */
  runsCommand(action: string): boolean {
    return !isWalkAction(action) && Object.hasOwn(this.definition.input, action) && this.commands.api.has(action);
  }

  /** Runs a member's command. `seen` is what they were drawing, for `ctx.sim.asSeen`. */
  command(userId: string, name: string, input: unknown, seen?: Sight): CommandResult<GameContext> {
    return this.runCommand(userId, name, input, seen);
  }

  /**
   * Takes a snapshot's state while those who are in the world stay in it: whom the snapshot lacks joins again, and
   * whom only the snapshot has leaves. A world with nobody in it takes the snapshot's players, as at boot.
   */
  restoreAroundPlayers(snapshot: WorldSnapshot): void {
    const { roster, state } = this;
    const present = roster.ids();
    const restore = (): void => {
      this.restore(snapshot, false);
      if (present.length === 0) return;
      for (const userId of roster.ids()) if (!present.includes(userId)) this.leave(userId);
      for (const userId of present) this.join(userId);
    };
    state.journal.transact(() => this.inputs.keepThrough(restore));
  }

  /** Takes one step, whatever the loop owes. */
  step(seconds: number): void {
    this.stepper.step(seconds);
  }

  /** Goes back to a snapshot, players and all, and forgets queued input. */
  rewind(world: WorldSnapshot): void {
    this.restore(world, false);
    this.inputs.dropQueued();
  }

  /** Only a solo world saves itself, so that no other bundles the code for it. */
  protected createSave(_options: GameContextOptions): GameContext["game"]["save"] {
    return undefined;
  }

  protected override inputOf(userId: string | undefined): InputFrame {
    return userId !== undefined && this.roster.has(userId) ? this.inputs.inForce(userId) : super.inputOf(userId);
  }

  private runCommand(userId: string, name: string, input: unknown, seen?: Sight): CommandResult<GameContext> {
    return this.rewinder.withSight(userId, seen, () => this.commands.runForPlayer(userId, name, input));
  }

  private createStepper(time: GameTime, history: PoseHistory | undefined): Stepper<GameContext> {
    const { state, clock, inputs, bodies, physics, rewinder, timers, systems } = this;
    const onPress = (userId: string, action: string, seen: Sight | undefined): void => {
      if (this.runsCommand(action)) this.runCommand(userId, action, {}, seen);
    };
    return new Stepper({
      state,
      clock,
      systems,
      history,
      advanceClock(realSeconds) {
        const dt = time.isPaused() ? 0 : realSeconds * time.speed();
        clock.set(readingAfter(clock.read(), 1, dt));
        return dt;
      },
      runTimers: () => timers.run(time.now()),
      context: () => this.ctx,
      takeInputs: (tick) => inputs.take(tick, onPress),
      move: (dt) => {
        bodies.move(inputs, dt);
        stepWalks(this.ctx, dt);
        physics?.step(dt);
      },
      onTick: this.definition.loop.onTick,
      beforeCommit: physics?.endStep,
      afterCommit: (seconds) => rewinder.endStep(seconds),
    });
  }

  private composeSim(history: PoseHistory): Sim<GameContext> {
    const { state, clock, rewinder, stepper, timers } = this;
    const loop = createSimLoop(this.definition.simulation);
    const pacer = createLoopPacer(loop, clock, history, (dt) => this.step(dt));
    return createSim(state, clock, () => pacer, {
      asSeen: (query) => rewinder.asSeen(query),
      addStage: (stage) => stepper.addStage(stage),
      snapshot() {
        const world = captureGame(state);
        timers.remember(world);
        return { world, accumulator: loop.snapshot().accumulator, poses: history.snapshot() };
      },
      restore: ({ world, accumulator, poses }) => {
        this.rewind(world);
        loop.restore({ tick: clock.read().tick, accumulator });
        history.restore(poses);
      },
    });
  }

  private createSystems(): void {
    const { ctx } = this;
    for (const system of this.systems) {
      for (const [name, listener] of Object.entries(system.events ?? {})) {
        ctx.game.events.on(name, (payload) => listener(ctx, payload));
      }
      this.runAtBoot(`create of system "${system.id}"`, () => system.create?.(ctx));
    }
  }

  /** A world that could not be set up must not run, or it would be saved half made. */
  private runAtBoot(source: string, work: () => unknown): void {
    try {
      this.state.journal.transact(() => requireSync(work()));
    } catch (cause) {
      throw new Error(`Game "${this.definition.name}" failed in ${source}: ${messageOf(cause)}`, { cause });
    }
  }

  private restore(snapshot: WorldSnapshot, fromStore: boolean): boolean {
    const migrated = this.state.journal.transact(() => {
      restoreState(this.state, snapshot, { fromStore });
      return upgradeVersion(this.state, this.definition, this.ctx);
    });
    this.timers.followClock(snapshot, this.clock.read().time);
    this.rewinder.trail.clear();
    this.physics?.release();
    return migrated;
  }
}
