import type { BehaviorDescriptor } from "../ai/behaviors/behaviors.js";
import type { EntityBehaviors } from "../ai/behaviors/entityBehaviors.js";
import type { GameContextEvents } from "../gameplay/combat/combatEvents.js";
import type { EntityCues } from "../gameplay/combat/cues.js";
import type { EntityEffects } from "../gameplay/combat/effects.js";
import type { GameContextEconomy } from "../gameplay/economy.js";
import type { GameContextInventories, PlayerInventory, SceneObjectSlots } from "../gameplay/items/inventoryTypes.js";
import type { InputFrame } from "../input/inputFrame.js";
import type { InputSnapshot } from "../input/inputSnapshot.js";
import type { Rumbler } from "../input/rumble.js";
import type { GameContextPhysics } from "../movement/bodies/physicsTypes.js";
import type { EntitySteering } from "../movement/entitySteering.js";
import type { MotionIntents } from "../movement/motionIntents.js";
import type { Possession } from "../movement/possession.js";
import type { ObjectRay, SceneRaycastHit } from "../movement/raycast.js";
import type { EntityRay, EntityRaycastHit } from "../movement/raycastEntities.js";
import type { HasSurroundings } from "../movement/slideWalker.js";
import type { RuntimeSave } from "../persist/runtimeSave.js";
import type { GameAudio } from "../present/audio/gameAudio.js";
import type { CameraDirector } from "../present/camera/cameraDirector.js";
import type { ParticleDirector } from "../present/effects/particleDirector.js";
import type { GameCommands } from "../sim/commands.js";
import type { GameTime } from "../sim/gameTime.js";
import type { LoopPlayer } from "../sim/roster.js";
import type { Sim } from "../sim/simContext.js";
import type { Stage } from "../sim/step.js";
import type { SnapshotViewer, WorldSnapshot } from "../sim/worldSnapshot.js";
import type { EntityStore, SpawnOptions } from "../state/entityStore.js";
import type { GameStore } from "../state/gameStore.js";
import type { ObjectStore } from "../state/objectStore.js";
import type { HasState } from "../state/worldState.js";

/** `ctx.scene.entity`: the things that move. */
export interface SceneEntityContext extends EntityStore, EntitySteering, EntityEffects, EntityCues, EntityBehaviors {
  /**
   * Adds an entity of a kind, and gives its id. `behaviors` are what it does by itself, such as `wander`.
   * @capability Add something that moves
   */
  spawn(kind: string, options?: SpawnOptions & { behaviors?: readonly BehaviorDescriptor[] }): string;
  /**
   * The nearest entity that a ray enters before it meets a solid object, or null. One that it starts in does not count.
   * @capability Find the entity that a shot hits
   */
  raycast(ray: EntityRay): EntityRaycastHit | null;
}

/** `ctx.player`. */
export interface GameContextPlayer extends LoopPlayer {
  /** @capability Launch or shove a player */
  readonly motion: MotionIntents;
  readonly possession: Possession;
  readonly inventory: PlayerInventory;
}

/** `ctx.scene.object`: the things that stand still. */
export interface SceneObjectContext extends ObjectStore {
  /**
   * The nearest object that a ray meets, or null.
   * @capability Find the object that a ray hits
   */
  raycast(ray: ObjectRay): SceneRaycastHit | null;
  readonly slots: SceneObjectSlots;
}

/** `ctx.game.players`: who is in the world. A player whose connection dropped stays in through the grace period. */
export interface GameContextPlayers {
  /** In the order of their ids. */
  list(): LoopPlayer[];
  /** @capability Go through the players in a tick */
  ids(): readonly string[];
  get(userId: string): LoopPlayer | null;
  has(userId: string): boolean;
  count(): number;
  /** The frame in force for a player, or null if they are not in. Clients are not sent each other's input. */
  input(userId: string): InputFrame | null;
  /** As `ctx.player.motion`, for any player. Intents for one who is not in are dropped. */
  motion(userId: string): MotionIntents;
}

/** `ctx.game.commands`. */
export type GameContextCommands = GameCommands<GameContext>;
/** `ctx.sim`. */
export type SimContext = Sim<GameContext>;
/** Extra work in every step, for `ctx.sim.addStage`. */
export type SimStage = Stage<GameContext>;

/** One world, as game code reads and writes it. What a getter returns is read-only, and does not change afterwards. */
export interface GameContext extends HasState, HasSurroundings {
  readonly scene: { readonly entity: SceneEntityContext; readonly object: SceneObjectContext };
  readonly game: {
    readonly commands: GameContextCommands;
    readonly store: GameStore;
    readonly events: GameContextEvents;
    readonly audio: GameAudio;
    readonly players: GameContextPlayers;
    readonly economy: GameContextEconomy;
    readonly inventories: GameContextInventories;
    /** The solo saves of a game with `persist`. A hosted world and its mirrors have none: the host saves for them. */
    readonly save: RuntimeSave | undefined;
  };
  /** The actor in a command or a join or leave hook, and otherwise the local player. A host has none, so there it throws. */
  readonly player: GameContextPlayer;
  /** The input of `player`. On a host outside a command, nothing is held. */
  readonly input: InputSnapshot & Rumbler;
  /** Rigid bodies. In a game without `physics.backend`, it throws. */
  readonly physics: GameContextPhysics;
  readonly camera: CameraDirector;
  readonly particles: ParticleDirector;
  readonly time: GameTime;
  readonly sim: SimContext;
  /** With `y`, a world of solids such as voxels gives the ground under that point, and not its highest. */
  readonly world: { groundHeightAt(x: number, z: number, y?: number): number };
  /**
   * The next number from 0 up to 1 of the world's saved, secret stream.
   * @capability Roll dice in the rules
   */
  rng(): number;
  /** What a viewer may be sent. Without one, all of the game's state, secrets included. */
  snapshot(viewer?: SnapshotViewer): WorldSnapshot;
  /** Replaces the world's state with a snapshot's, atomically. One from an older version of the game is migrated. */
  hydrate(snapshot: WorldSnapshot): void;
  /** Calls `listener` after each commit, until the function that it gives is called. */
  subscribe(listener: () => void): () => void;
  /** Rises with each commit. */
  version(): number;
}
