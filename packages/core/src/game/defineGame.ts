import {
  checkCallback,
  checkCallbacks,
  checkChoice,
  checkFlag,
  checkList,
  checkNumber,
  checkOptions,
  checkString,
} from "../base/checkOptions.js";
import { describeValue } from "../codec/plainValue.js";
import { checkInventories, type InventoryDeclarations } from "../gameplay/items/inventories.js";
import { type ActionCodesMap, checkBindings } from "../input/bindings.js";
import { checkBackend } from "../movement/bodies/openPhysics.js";
import type { MovementConfig } from "../movement/stepBody.js";
import type { PhysicsConfig } from "../movement/stepWalker.js";
import { vehicleKinds } from "../movement/vehicles/vehicleKind.js";
import { checkVersion, type Migrations } from "../persist/gameVersion.js";
import { checkSaveConfig, type SaveConfig } from "../persist/saveConfig.js";
import type { AssetCatalog } from "../present/assetCatalog.js";
import { checkCommand } from "../sim/commandRegistry.js";
import { MAX_SPEED, type TimeConfig } from "../sim/gameTime.js";
import type { LoopPlayer } from "../sim/roster.js";
import { checkSimulation, type SimulationConfig } from "../sim/simLoop.js";
import { orderSystems } from "../sim/systems.js";
import type { GameContextContent } from "../state/content.js";
import type { KeyedStoreHandle } from "../state/defineKeyedStore.js";
import { flat, type WorldFeature } from "../world/worldFeature.js";
import { checkMultiplayer, type MultiplayerConfig } from "./adapter.js";
import type { SceneLayer } from "./authored/authoredTypes.js";
import type { GameCommandMap } from "./defineCommand.js";
import type { SystemDefinition } from "./defineSystem.js";
import type { ViewerFilter } from "./defineViewerFilter.js";
import type { GameContext } from "./gameContextTypes.js";
import { PERSIST_OPTIONS, type PersistConfig } from "./soloSave.js";

/** A game's hooks. Each call is atomic. */
export interface GameLoop<TContext = GameContext> {
  /** Runs at each boot on an empty world. Saved state then replaces what it wrote. If it throws, the world does not start. */
  onInit?(ctx: TContext): void;
  /**
   * Runs as a player each time they join, but not when they return within the grace period.
   * @capability Give a joining player an avatar
   */
  onNewPlayer?(ctx: TContext, player: LoopPlayer): void;
  /** Runs as a player once for each `onNewPlayer`, across a crash too. */
  onPlayerLeave?(ctx: TContext, player: LoopPlayer): void;
  /** Runs in every step, after the systems. `dt` is in game seconds. */
  onTick?(ctx: TContext, dt: number): void;
}

/** What clients are sent. */
export interface ReplicationConfig {
  /**
   * A client gets all within this many metres of its avatar, and a little beyond. Without it, the whole world.
   * @capability Send each client only what is near
   */
  readonly aoiRadius?: number;
  /** Keeps some kinds of entity from some viewers. Make it with `defineViewerFilter`. */
  readonly filter?: ViewerFilter;
  /** The most frames that a client gets each second. Defaults to 30. */
  readonly frameHz?: number;
  /** Who is sent a wallet. Defaults to its owner. */
  readonly wallets?: "owner" | "all";
  /** The furthest back that `ctx.sim.asSeen` looks, whatever a client claims. Defaults to 1,000; 0 turns it off. */
  readonly rewindMs?: number;
  /**
   * The bytes a second that a client's frames keep to, by moving far entities less often. It needs `aoiRadius`. Nothing
   * else is held back, nor any move within 8 m, so those can take a client over it.
   * @capability Cap each client's bandwidth
   */
  readonly budgetBytesPerSecond?: number;
}

/** The rules of a game. It holds no state, and runs alike solo, headless and hosted. */
export interface GameDefinition<TCommands extends GameCommandMap = GameCommandMap> {
  /** Also the default `gameId` and `serverId`. */
  readonly name: string;
  readonly simulation: SimulationConfig;
  /**
   * Keys and buttons by action. Pressing an action that is not for walking runs the command of that name, with `{}`.
   * @capability Bind a key to a command
   */
  readonly input: ActionCodesMap;
  readonly replication: ReplicationConfig;
  readonly commands: TCommands;
  readonly systems: readonly SystemDefinition[];
  readonly loop: GameLoop;
  /** @capability Give kinds their stats, speed and colliders */
  readonly content: GameContextContent;
  /** Model files by id, from `createAssetCatalog`. */
  readonly assets?: AssetCatalog;
  /**
   * The inventories that each owner has, by name.
   * @capability Give players a bag, a hotbar or equipment slots
   */
  readonly inventories?: InventoryDeclarations;
  readonly world: WorldFeature;
  /**
   * Authored objects, places, ground and lights, from `defineScene`. It adds to `world` and `assets`.
   * @capability Load a scene document
   */
  readonly scene?: SceneLayer;
  /** @capability Change gravity or the height of a jump */
  readonly physics: PhysicsConfig;
  /**
   * Replaces the built-in walking, on hosts and in their clients' prediction alike.
   * @capability Move players in my own way, with prediction
   */
  readonly movement?: MovementConfig<GameContext>;
  readonly time: TimeConfig;
  /** How it is reached and split into rooms. Without it, a host runs it as one shared, authoritative world. */
  readonly multiplayer?: MultiplayerConfig;
  /** How a host saves it. */
  readonly save?: SaveConfig;
  /**
   * Saves it when it is played solo: by default every 3 s of play, to `localStorage`, under the game's name.
   * @capability Save a solo game
   */
  readonly persist?: boolean | PersistConfig;
  /** Raise it when saved state, or what clients must know, changes form. A client of another version is told to reload. */
  readonly version: number;
  /**
   * `{ 2: (ctx) => … }` upgrades a world saved by version 1. All the steps that a save needs succeed or fail together.
   * @capability Change the form of saved state
   */
  readonly migrations: Migrations<GameContext>;
  /**
   * The game's keyed stores. Listing them makes a change of their privacy hold from boot, rather than from first use,
   * and withholds from clients any saved store that is not listed.
   */
  readonly stores?: readonly Pick<KeyedStoreHandle<unknown>, "ids">[];
}

/** What `defineGame` takes. Only `name` is required. */
export type GameDefinitionConfig<TCommands extends GameCommandMap = GameCommandMap> = {
  readonly name: string;
} & Partial<GameDefinition<TCommands>>;

const FIELDS: readonly (keyof GameDefinition)[] = [
  "name",
  "simulation",
  "input",
  "replication",
  "commands",
  "systems",
  "loop",
  "content",
  "assets",
  "inventories",
  "world",
  "scene",
  "physics",
  "movement",
  "time",
  "multiplayer",
  "save",
  "persist",
  "version",
  "migrations",
  "stores",
];

/**
 * Checks a game's rules and fills in their defaults. An unknown or wrong field throws, with its name.
 * @capability Define a game's rules
 */
export function defineGame<TCommands extends GameCommandMap = GameCommandMap>(
  config: GameDefinitionConfig<TCommands>,
): GameDefinition<TCommands> {
  checkOptions("defineGame", config, FIELDS);
  const { name, simulation = {}, input = {}, replication = {}, commands = {} as TCommands, systems = [] } = config;
  const { loop = {}, content = {}, world = flat(), physics = {}, time = {}, save, stores } = config;
  if (checkString("A game's name", name).trim() === "") throw new TypeError("A game's name must not be blank.");
  for (const [field, map] of Object.entries({ input, commands })) {
    if (typeof map !== "object" || map === null || Array.isArray(map))
      throw new TypeError(`${field} must be an object by name, not ${describeValue(map)}.`);
  }
  checkList("systems", systems);
  checkList("stores", stores ?? []);
  checkSimulation(simulation);
  checkBindings("input", input);
  checkReplication(replication);
  for (const [key, command] of Object.entries(commands)) checkCommand(`Command "${key}"`, command);
  orderSystems(systems);
  checkFunctions("loop", loop, ["onInit", "onNewPlayer", "onPlayerLeave", "onTick"]);
  checkContent(content);
  if (config.assets !== undefined && typeof config.assets?.resolve !== "function")
    throw new TypeError("assets must come from createAssetCatalog().");
  if (config.inventories !== undefined) checkInventories(config.inventories);
  if (typeof world?.groundHeightAt !== "function")
    throw new TypeError("world must come from flat(), environment() or the like.");
  if (config.scene !== undefined && !config.scene?.addTo) throw new TypeError("scene must come from defineScene().");
  checkOptions("physics", physics, ["gravity", "jumpVelocity", "backend", "controller", "vehicles"]);
  for (const key of ["controller", "vehicles"] as const)
    if (physics[key] && !physics.backend) throw new TypeError(`physics.${key} needs physics.backend.`);
  vehicleKinds(physics.vehicles);
  if (physics.backend !== undefined && typeof physics.backend !== "function") checkBackend(physics.backend);
  checkNumber("physics.gravity", physics.gravity ?? 0);
  checkNumber("physics.jumpVelocity", physics.jumpVelocity ?? 0, 0);
  if (config.movement !== undefined) {
    checkOptions("movement", config.movement, ["step"]);
    checkCallback("movement.step", config.movement.step);
  }
  checkOptions("time", time, ["speed", "paused"]);
  checkNumber("time.speed", time.speed ?? 1, 0, MAX_SPEED);
  checkFlag("time.paused", time.paused);
  const { version = 1, migrations = {} } = config;
  checkVersion({ version, migrations });
  if (typeof config.persist !== "boolean") checkOptions("persist", config.persist ?? {}, PERSIST_OPTIONS);
  if (config.multiplayer !== undefined) checkMultiplayer(config.multiplayer);
  if (save !== undefined) checkSaveConfig(save);
  if (stores?.some((store) => typeof store?.ids !== "function")) throw new TypeError("stores takes keyed stores only.");
  return Object.freeze({
    ...config,
    simulation,
    input,
    replication,
    commands,
    systems,
    loop,
    content,
    world,
    physics,
    time,
    version,
    migrations,
    ...config.scene?.addTo({ ...config, world }),
  });
}

/** Another name for `defineGame`, for files that also use the shell's. */
export const defineGameDefinition: typeof defineGame = defineGame;

/** Throws if a game's catalogs have a wrong or unknown field. */
export function checkContent(content: GameContextContent): GameContextContent {
  checkFunctions("content", content, ["entityById", "objectById", "itemById"]);
  return content;
}

function checkReplication(replication: ReplicationConfig): void {
  checkOptions("replication", replication, [
    "aoiRadius",
    "filter",
    "frameHz",
    "wallets",
    "rewindMs",
    "budgetBytesPerSecond",
  ]);
  if (replication.filter !== undefined && !replication.filter?.open)
    throw new TypeError("replication.filter must come from defineViewerFilter.");
  checkNumber("replication.budgetBytesPerSecond", replication.budgetBytesPerSecond ?? 100, 100);
  if (replication.budgetBytesPerSecond !== undefined && replication.aoiRadius === undefined) {
    throw new TypeError("replication.budgetBytesPerSecond needs replication.aoiRadius, which tells near from far.");
  }
  checkNumber("replication.rewindMs", replication.rewindMs ?? 0, 0, 5000);
  checkNumber("replication.aoiRadius", replication.aoiRadius ?? 0, 0, 1e9);
  checkNumber("replication.frameHz", replication.frameHz ?? 1, 0.1, 1000);
  checkChoice("replication.wallets", replication.wallets ?? "owner", ["owner", "all"]);
}

function checkFunctions<T extends object>(owner: string, functions: T, names: readonly (keyof T & string)[]): void {
  checkOptions(owner, functions, names);
  checkCallbacks(`${owner}.`, functions, names);
}
