import { createConsoleReporter } from "../base/errors.js";
import { slotLayoutOf } from "../gameplay/checkEntries.js";
import { createEconomy } from "../gameplay/economy.js";
import { createInventories } from "../gameplay/items/inventories.js";
import { checkInputFrame, type InputFrame, NEUTRAL_INPUT } from "../input/inputFrame.js";
import { inputSnapshotOf } from "../input/inputSnapshot.js";
import { createRumble } from "../input/rumble.js";
import { openPhysics, type WorldPhysics } from "../movement/bodies/openPhysics.js";
import { PlayerBodies } from "../movement/playerBodies.js";
import { raycastObjects } from "../movement/raycast.js";
import { SURROUNDINGS } from "../movement/slideWalker.js";
import { Solids } from "../movement/solids.js";
import { createBodyStep } from "../movement/stepBody.js";
import type { WalkRules } from "../movement/stepWalker.js";
import { captureView } from "../net/captureView.js";
import { Interest } from "../net/interest.js";
import { markVersion } from "../persist/gameVersion.js";
import { createGameAudio } from "../present/audio/gameAudio.js";
import { createCameraDirector } from "../present/camera/cameraDirector.js";
import { createParticleDirector } from "../present/effects/particleDirector.js";
import { captureGame } from "../sim/captureState.js";
import { Clock } from "../sim/clock.js";
import { type Commands, createCommands } from "../sim/commands.js";
import { createGameEvents, type GameEvent } from "../sim/gameEvents.js";
import { DEFAULT_SNAP_DISTANCE } from "../sim/poseInterpolation.js";
import { Roster } from "../sim/roster.js";
import type { GameContextContent } from "../state/content.js";
import { noPhysics } from "../state/entityStore.js";
import { createGameStore } from "../state/gameStore.js";
import { createObjectStore } from "../state/objectStore.js";
import { createWorldRng } from "../state/worldRng.js";
import { STATE, WorldState } from "../state/worldState.js";
import { composeEntities } from "./composeEntities.js";
import { composePlayer, composePlayers, type PlayerParts } from "./composePlayers.js";
import type { GameContextOptions } from "./contextOptions.js";
import { checkContent, defineGame, type GameDefinition } from "./defineGame.js";
import type { GameContext } from "./gameContextTypes.js";

/** The parts of a context that differ between a world that runs and a mirror of one. */
interface OwnParts extends Pick<GameContext, "time" | "sim" | "hydrate"> {
  readonly isMirror: boolean;
  readonly save?: GameContext["game"]["save"];
  /** What starts `ctx.rng`, unless the options say. */
  seed(): string;
}

/**
 * What every world has, be it a `Simulation` or a `Mirror`: its state, and the context that its game sees. Every client
 * bundles this, so what only a running world needs belongs in `Simulation`.
 */
export abstract class ComposedWorld {
  readonly definition: GameDefinition;
  readonly state: WorldState;
  readonly clock: Clock;
  readonly interest: Interest;
  readonly roster: Roster;
  readonly commands: Commands<GameContext>;
  readonly bodies: PlayerBodies;
  /** Absent in a game without a backend. A driver releases it when the world closes. */
  readonly physics: WorldPhysics | undefined;
  /** A longer move in one step, in metres, is a teleport. */
  readonly snapDistance: number;
  /** A subclass makes it with `compose`, and then calls `install`. */
  abstract readonly ctx: GameContext;
  /** Hears of each committed event. */
  onEvent: ((event: GameEvent) => void) | undefined;
  /** The last frame that the local player gave, which may not be in force yet. */
  localInput = NEUTRAL_INPUT;

  protected readonly rules: WalkRules;
  private readonly content: GameContextContent;

  constructor(protected readonly options: GameContextOptions) {
    if (!options.definition) throw new TypeError("A world needs a definition, from defineGame.");
    const definition = defineGame(options.definition);
    const state = new WorldState(options.onError ?? createConsoleReporter());
    const context = (): GameContext => this.ctx;
    this.definition = definition;
    this.state = state;
    this.clock = new Clock(state);
    this.interest = new Interest(definition.replication.aoiRadius);
    this.roster = new Roster(state);
    this.commands = createCommands(state.journal, this.roster, context);
    markVersion(state, definition);
    state.filter = definition.replication.filter?.open(state, context);
    const given = { ...definition.content, ...checkContent(options.content ?? {}) };
    const content = definition.scene?.open(state, given, definition) ?? given;
    const world = definition.world.open?.(state) ?? definition.world;
    const rules: WalkRules = { ...definition, world, solids: new Solids(state.allObjects, content, world) };
    const snapDistance = definition.simulation.snapDistance ?? DEFAULT_SNAP_DISTANCE;
    this.content = content;
    this.rules = rules;
    this.snapDistance = snapDistance;
    this.physics = openPhysics({ state, rules, content, snapDistance, events: () => context().game.events });
    this.bodies = new PlayerBodies(state, this.roster, createBodyStep(rules, definition, context));
  }

  /** Takes a checked frame of a player's. */
  input(userId: string, frame: InputFrame): void {
    if (userId === this.options.player?.userId) this.localInput = frame;
  }

  /** The frame that `ctx` shows for a user. */
  protected inputOf(userId: string | undefined): InputFrame {
    return userId !== undefined && userId === this.options.player?.userId ? this.localInput : NEUTRAL_INPUT;
  }

  protected compose(own: OwnParts): GameContext {
    const { state, roster, bodies, physics, definition, content, rules } = this;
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
    const ctx: GameContext = {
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
        save: own.save,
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
      particles: createParticleDirector(state, events, own.isMirror),
      time: own.time,
      sim: own.sim,
      world: { groundHeightAt: (x, z, y) => rules.world.groundHeightAt(x, z, y) },
      rng: createWorldRng(state, this.options.seed ?? own.seed()),
      snapshot: (viewer) => (viewer ? captureView(state, this.interest, viewer) : captureGame(state)),
      hydrate: own.hydrate,
      subscribe: (listener) => state.journal.subscribe(listener),
      version: () => state.journal.version,
    };
    // Where it throws, it must not trip code that copies or prints a context.
    return Object.defineProperty(ctx, "physics", { enumerable: physics !== undefined });
  }

  /** Declares what the game brings: its authored objects, its stores and its commands. */
  protected install(): void {
    const { ctx, definition, state } = this;
    state.allObjects.fill?.();
    state.storesAreListed = definition.stores !== undefined;
    for (const store of definition.stores ?? []) store.ids(ctx);
    for (const [name, command] of Object.entries(definition.commands)) ctx.game.commands.define(name, command);
  }
}
