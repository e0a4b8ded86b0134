import { stepWalks } from "../ai/behaviors/entityBehaviors.js";
import { createConsoleReporter, type ErrorReporter, messageOf, requireSync } from "../base/errors.js";
import { secretSeed } from "../base/platformDefaults.js";
import type { Outcome } from "../base/result.js";
import { slotLayoutOf } from "../gameplay/checkEntries.js";
import { createEconomy } from "../gameplay/economy.js";
import { createInventories } from "../gameplay/items/inventories.js";
import { isWalkAction } from "../input/bindings.js";
import { checkInputFrame, type InputFrame, NEUTRAL_INPUT, type Sight } from "../input/inputFrame.js";
import { inputSnapshotOf } from "../input/inputSnapshot.js";
import { createRumble } from "../input/rumble.js";
import { openPhysics, type WorldPhysics } from "../movement/bodies/openPhysics.js";
import { PlayerBodies } from "../movement/playerBodies.js";
import { raycastObjects } from "../movement/raycast.js";
import { reachToward } from "../movement/reachToward.js";
import { SURROUNDINGS } from "../movement/slideWalker.js";
import { Solids } from "../movement/solids.js";
import { createBodyStep } from "../movement/stepBody.js";
import type { WalkRules } from "../movement/stepWalker.js";
import { captureView } from "../net/captureView.js";
import { Interest } from "../net/interest.js";
import { GameVersion } from "../persist/gameVersion.js";
import { createGameAudio } from "../present/audio/gameAudio.js";
import { createCameraDirector } from "../present/camera/cameraDirector.js";
import { createParticleDirector } from "../present/effects/particleDirector.js";
import { captureGame } from "../sim/captureState.js";
import { Clock } from "../sim/clock.js";
import type { CommandResult } from "../sim/commandRegistry.js";
import { type Commands, createCommands } from "../sim/commands.js";
import { createGameEvents, type GameEvent } from "../sim/gameEvents.js";
import { createTimekeeper, type Timekeeper } from "../sim/gameTime.js";
import { PlayerInputs } from "../sim/playerInputs.js";
import { createPoseHistory, DEFAULT_SNAP_DISTANCE } from "../sim/poseInterpolation.js";
import { restoreState } from "../sim/restoreState.js";
import { DEFAULT_REWIND_MS, Rewinder } from "../sim/rewinder.js";
import { Roster } from "../sim/roster.js";
import { createSim, type Pacer, type Sim } from "../sim/simContext.js";
import { createSimLoop } from "../sim/simLoop.js";
import { Stepper } from "../sim/step.js";
import { orderSystems } from "../sim/systems.js";
import type { WorldSnapshot } from "../sim/worldSnapshot.js";
import type { GameContextContent } from "../state/content.js";
import { noPhysics } from "../state/entityStore.js";
import { createGameStore } from "../state/gameStore.js";
import { createObjectStore } from "../state/objectStore.js";
import { createWorldRng } from "../state/worldRng.js";
import { STATE, WorldState } from "../state/worldState.js";
import { composeEntities } from "./composeEntities.js";
import { composePlayer, composePlayers, type PlayerParts } from "./composePlayers.js";
import { checkContent, defineGame, type GameDefinition } from "./defineGame.js";
import type { SystemDefinition } from "./defineSystem.js";
import type { GameContext } from "./gameContextTypes.js";
import type { PersistConfig } from "./soloSave.js";

/** What a world is made from. */
export interface GameContextOptions {
  readonly definition: GameDefinition;
  /** Lookups that take the place of the definition's own. */
  readonly content?: GameContextContent;
  /** The local player, whom `ctx.player` names outside commands and hooks. */
  readonly player?: { readonly userId: string; readonly isNew?: boolean };
  /** Starts `ctx.rng`. Defaults to a secret in a hosted world, and otherwise to the game's name, so that runs repeat. */
  readonly seed?: string | number;
  /** Turns on `ctx.game.save`, or replaces parts of the game's `persist`. Its backend defaults to memory. */
  readonly save?: PersistConfig;
  /** Hears of each command, hook, system or listener that throws. Defaults to the console. */
  readonly onError?: ErrorReporter;
}

/** The keys of `GameContextOptions`. */
export const CONTEXT_OPTIONS = ["definition", "content", "player", "seed", "save", "onError"];

/** A world for one local player, an authoritative one for many, or a mirror that is only drawn. */
export type SimulationMode = "solo" | "host" | "mirror";

/** One running world: the context that its game sees, and the controls that its driver has. */
export class Simulation {
  readonly definition: GameDefinition;
  readonly state: WorldState;
  readonly clock: Clock;
  readonly interest: Interest;
  readonly roster: Roster;
  readonly inputs: PlayerInputs;
  readonly commands: Commands<GameContext>;
  readonly bodies: PlayerBodies;
  /** Absent in a game without a backend. A driver releases it when the world closes. */
  readonly physics: WorldPhysics | undefined;
  readonly rewinder: Rewinder;
  /** A longer move in one step, in metres, is a teleport. */
  readonly snapDistance: number;
  readonly ctx: GameContext;
  /** On a mirror, what moves drawn poses on in place of steps. */
  pacer: Pacer | undefined;
  /** Hears of each committed event. */
  onEvent: ((event: GameEvent) => void) | undefined;
  /** The last frame that the local player gave, which may not be in force yet. */
  localInput = NEUTRAL_INPUT;

  readonly time: Timekeeper;
  private stepper!: Stepper<GameContext>;
  private readonly version: GameVersion<GameContext>;
  private readonly systems: readonly SystemDefinition[];

  constructor(
    private readonly options: GameContextOptions,
    private readonly mode: SimulationMode,
  ) {
    if (!options.definition) throw new TypeError("A world needs a definition, from defineGame.");
    this.definition = defineGame(options.definition);
    this.systems = orderSystems(this.definition.systems);
    this.state = new WorldState(options.onError ?? createConsoleReporter());
    this.clock = new Clock(this.state);
    this.interest = new Interest(this.definition.replication.aoiRadius);
    this.roster = new Roster(this.state);
    this.inputs = new PlayerInputs(this.state, this.roster);
    this.commands = createCommands(this.state.journal, this.roster, () => this.ctx);
    const { clock, commands, roster } = this;
    this.time = createTimekeeper(this.state, { clock, commands, roster, config: this.definition.time });
    this.version = new GameVersion(this.state, this.definition);
    const { simulation, replication } = this.definition;
    this.state.filter = replication.filter?.open(this.state, () => this.ctx);
    this.snapDistance = simulation.snapDistance ?? DEFAULT_SNAP_DISTANCE;
    const rewindMs = mode === "host" ? (replication.rewindMs ?? DEFAULT_REWIND_MS) : 0;
    const given = { ...this.definition.content, ...checkContent(options.content ?? {}) };
    const content = this.definition.scene?.open(this.state, given, this.definition) ?? given;
    const world = this.definition.world.open?.(this.state) ?? this.definition.world;
    const rules: WalkRules = { ...this.definition, world, solids: new Solids(this.state.allObjects, content, world) };
    this.rewinder = new Rewinder(this.state, clock, {
      rewindMs,
      snapDistance: this.snapDistance,
      reachToward: (slot, claimed) => reachToward(rules, this.state.entities.view(slot), claimed),
    });
    const events = () => this.ctx.game.events;
    this.physics = openPhysics({ state: this.state, rules, content, snapDistance: this.snapDistance, events });
    const stepBody = createBodyStep(rules, this.definition, () => this.ctx);
    this.bodies = new PlayerBodies(this.state, roster, stepBody);
    this.ctx = this.compose(content, rules);
    // Where it throws, it must not trip code that copies or prints a context.
    Object.defineProperty(this.ctx, "physics", { enumerable: this.physics !== undefined });
    this.state.allObjects.fill?.();
    this.install();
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
  input(userId: string, frame: InputFrame, supersedes = false): void {
    if (userId === this.options.player?.userId) this.localInput = frame;
    if (this.mode !== "mirror") this.inputs.push(userId, frame, this.clock.read().tick + 1, supersedes);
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

  private runCommand(userId: string, name: string, input: unknown, seen?: Sight): CommandResult<GameContext> {
    return this.rewinder.withSight(userId, seen, () => this.commands.runForPlayer(userId, name, input));
  }

  private compose(content: GameContextContent, rules: WalkRules): GameContext {
    const { state, roster, bodies, physics, definition } = this;
    const events = createGameEvents(state.journal, (event) => this.onEvent?.(event));
    const { inventories, slots } = createInventories(
      state,
      content,
      definition.inventories ?? {},
      () => player().userId,
    );
    const players: PlayerParts = {
      roster,
      bodies,
      inventories,
      local: this.options.player,
      inputOf: (id) => this.inputOf(id),
    };
    const player = composePlayer(players);
    return {
      [STATE]: state,
      [SURROUNDINGS]: rules,
      scene: {
        entity: composeEntities({ state, roster, events, content, surroundings: rules }),
        object: {
          ...createObjectStore(state, (catalogId) => slotLayoutOf(content, catalogId)),
          slots,
          raycast: (ray) => raycastObjects(rules.solids, ray),
        },
      },
      game: {
        commands: this.commands.api,
        store: createGameStore(state),
        events,
        audio: createGameAudio(events, this.options.player?.userId),
        inventories,
        players: composePlayers(players),
        economy: createEconomy(state, definition.replication.wallets ?? "owner"),
        save: this.createSave(this.options),
      },
      get player() {
        return player();
      },
      get physics() {
        if (physics) return physics.api;
        throw noPhysics();
      },
      input: {
        ...inputSnapshotOf(
          () => this.inputOf(roster.actor?.userId ?? this.options.player?.userId),
          (fields) => this.input(player().userId, checkInputFrame({ ...this.localInput, ...fields })),
        ),
        rumble: createRumble(events, player),
      },
      camera: createCameraDirector(events),
      particles: createParticleDirector(state, events, this.mode === "mirror"),
      time: this.time.api,
      sim: this.composeSim(),
      world: { groundHeightAt: (x, z, y) => rules.world.groundHeightAt(x, z, y) },
      rng: createWorldRng(state, this.options.seed ?? (this.mode === "host" ? secretSeed() : definition.name)),
      snapshot: (viewer) => (viewer ? captureView(state, this.interest, viewer) : captureGame(state)),
      hydrate: (snapshot) =>
        this.mode === "host" ? this.restoreAroundPlayers(snapshot) : void this.restore(snapshot, false),
      subscribe: (listener) => state.journal.subscribe(listener),
      version: () => state.journal.version,
    };
  }

  private composeSim(): Sim<GameContext> {
    const { state, clock, inputs, bodies, rewinder, time, systems, definition, mode, snapDistance } = this;
    const history = createPoseHistory({ snapDistance });
    const onPress = (userId: string, action: string, seen: Sight | undefined): void => {
      if (this.runsCommand(action)) this.runCommand(userId, action, {}, seen);
    };
    this.stepper = new Stepper({
      state,
      clock,
      time,
      systems,
      history: mode === "solo" || this.options.player ? history : undefined,
      context: () => this.ctx,
      takeInputs: (tick) => inputs.take(tick, onPress),
      move: (dt) => {
        bodies.move((userId) => inputs.inForce(userId), dt);
        stepWalks(this.ctx, dt);
        this.physics?.step(dt);
      },
      onTick: definition.loop.onTick,
      beforeCommit: this.physics?.endStep,
      afterCommit: (seconds) => rewinder.endStep(seconds),
    });
    const capture = (): WorldSnapshot => {
      const world = captureGame(state);
      time.remember(world);
      return world;
    };
    const rewind = (world: WorldSnapshot): void => this.rewind(world);
    const stepper = { step: this.step.bind(this), addStage: this.stepper.addStage.bind(this.stepper) };
    const loop = createSimLoop(definition.simulation);
    return createSim({ state, clock, loop, stepper, history, rewinder, pacer: () => this.pacer, capture, rewind });
  }

  /** Declares what the game brings. A mirror gets its tables and the names of its commands, but runs none of it. */
  private install(): void {
    const { ctx, definition, state } = this;
    state.storesAreListed = definition.stores !== undefined;
    for (const store of definition.stores ?? []) store.ids(ctx);
    for (const [name, command] of Object.entries(definition.commands)) ctx.game.commands.define(name, command);
    state.journal.readOnly = this.mode === "mirror";
    for (const system of state.journal.readOnly ? [] : this.systems) {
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
      return this.version.upgrade(this.ctx);
    });
    this.time.followClock(snapshot);
    this.rewinder.trail.clear();
    this.physics?.release();
    return migrated;
  }

  private inputOf(userId: string | undefined): InputFrame {
    if (userId === undefined) return NEUTRAL_INPUT;
    const isUnqueued = this.mode === "mirror" || !this.roster.has(userId);
    return isUnqueued && userId === this.options.player?.userId ? this.localInput : this.inputs.inForce(userId);
  }
}
