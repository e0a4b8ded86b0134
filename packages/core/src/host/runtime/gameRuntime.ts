import { checkCallbacks, checkChoice, checkOptions, checkString } from "../../base/checkOptions.js";
import { requireSync } from "../../base/errors.js";
import { wallClock } from "../../base/platformDefaults.js";
import { getOwn } from "../../codec/plainValue.js";
import { checkMultiplayer, type MultiplayerConfig, topologyOf } from "../../game/adapter.js";
import { checkVersion } from "../../persist/gameVersion.js";
import type { WorldTopology } from "../../persist/records/hostRecords.js";
import type { RuntimeChunkRow, RuntimePlayerRow, RuntimeServerRow } from "../../persist/records/runtimeRows.js";
import { checkSaveConfig, type SaveConfig } from "../../persist/saveConfig.js";
import { type CommandDef, checkCommandDef, runCommand } from "./commandRunner.js";
import { ACTOR_SCOPE, type CommandScope, type CommandScopeDefinition, resolveScope } from "./commandScope.js";
import { checkRowMigration, type RowMigration } from "./rowMigrations.js";
import { type RunCommandResult, runScoped } from "./runScoped.js";
import { createEmptyPlayerRow, createRuntimeSnapshot, type GameRuntimeSnapshot, markPlayerDirty } from "./snapshot.js";

export type { RowMigration };

/** What every hook is given. */
export type RuntimeInitContext = {
  /** Frozen. After `setSnapshot`, it is the one that was set. */
  readonly snapshot: GameRuntimeSnapshot;
  setSnapshot(snapshot: GameRuntimeSnapshot): void;
  /** The host's wall clock at the start of the call. Anchor real time to it, as ticks may be dropped. */
  readonly nowMs: number;
};

/** What `onNewPlayer` is given. `isNew` means that the player had no row. */
export type RuntimeLoopContext = RuntimeInitContext & { readonly player: { userId: string; isNew: boolean } };

/** What `onTick` is given. `playerIds` are those in its scope. */
export type RuntimeWorldContext = RuntimeInitContext & { readonly playerIds: readonly string[] };

/** A command world's hooks. Each is atomic, and one that writes outside its scope throws. */
export type ServerLoopHooks = {
  /** Runs once, when a world is made. It may write any chunk. */
  onInit?(ctx: RuntimeInitContext): void;
  /** Runs at each join, but not for a return within the grace period. */
  onNewPlayer?(ctx: RuntimeLoopContext): void;
  /** Runs every `tickMs` while the world has members. Without it, an idle world costs nothing. */
  onTick?(ctx: RuntimeWorldContext, dtSeconds: number): void;
  /** The rows of `onNewPlayer`. Defaults to the player and no chunks. */
  joinScope?: CommandScopeDefinition | ((userId: string) => CommandScopeDefinition);
  /** The rows of `onTick`, which stay loaded. Defaults to the whole world, so narrow it for a large one. */
  tickScope?: CommandScope;
};

/** The rules of a game that changes only by commands and slow ticks. */
export type GameRuntimeDefinition = {
  gameId: string;
  /** Defaults to 1. A client that gives another is told to reload. */
  version?: number;
  /**
   * By the version that each leads to. A stored row passes through those after its own version as it is loaded.
   * @capability Change the shape of a command world's rows
   */
  migrations?: Readonly<Record<number, RowMigration>>;
  /** Defaults to that of `multiplayer`, or else to `rooms`. */
  topology?: WorldTopology;
  /** How it is reached, and the number and size of its rooms. */
  multiplayer?: MultiplayerConfig;
  save: SaveConfig;
  commands: Readonly<Record<string, CommandDef>>;
  loop?: ServerLoopHooks;
};

/** The stored rows that a snapshot is made from. */
export type HydrateInput = {
  gameId: string;
  serverId: string;
  serverRow: RuntimeServerRow;
  playersByUserId: Record<string, RuntimePlayerRow>;
  chunksByKey: Record<string, RuntimeChunkRow>;
  /** Zero, the default, means a new world. */
  revision?: number;
  nowMs?: number;
};

/** A game's rules, as pure functions of snapshots. It holds no world. Each `nowMs` defaults to `Date.now()`. */
export interface GameRuntime extends Readonly<GameRuntimeDefinition> {
  /** Whether it has `onTick`. */
  readonly hasTick: boolean;
  /** Makes a snapshot, and runs `onInit` if the world is new. */
  hydrate(input: HydrateInput): GameRuntimeSnapshot;
  runCommand(
    snapshot: GameRuntimeSnapshot,
    actorUserId: string,
    commandName: string,
    input: unknown,
    nowMs?: number,
  ): RunCommandResult;
  /** The rows that `joinPlayer` needs. */
  joinScope(userId: string): CommandScope;
  /** Gives the player a row if they have none, and runs `onNewPlayer`. */
  joinPlayer(snapshot: GameRuntimeSnapshot, userId: string, isNew: boolean, nowMs?: number): GameRuntimeSnapshot;
  tick(snapshot: GameRuntimeSnapshot, dtSeconds: number, nowMs?: number): GameRuntimeSnapshot;
}

const HOOKS = ["onInit", "onNewPlayer", "onTick"] as const;

/**
 * Checks the rules of a command world, for `createGameHost` or `createWorldGameServer` to host.
 * @capability Write a builder, idle, card or board game that loads only the rows it needs
 */
export function createGameRuntime(definition: GameRuntimeDefinition): GameRuntime {
  checkDefinition(definition);
  const { commands, loop = {} } = definition;

  function joinScope(userId: string): CommandScope {
    const { joinScope: declared = ACTOR_SCOPE } = loop;
    const resolved = resolveScope(typeof declared === "function" ? declared(userId) : declared, userId);
    if (!resolved.ok) throw new RangeError(`loop.joinScope is too large. ${resolved.detail}`);
    const { players, chunkKeys } = resolved.scope;
    return { players: players && [...new Set([userId, ...players])], chunkKeys };
  }

  return {
    ...definition,
    hasTick: loop.onTick !== undefined,
    hydrate({ serverRow: server, playersByUserId: players, chunksByKey: chunks, nowMs = wallClock(), ...world }) {
      const snapshot = createRuntimeSnapshot({ ...world, server, players, chunks });
      return snapshot.revision > 0 ? snapshot : runHook("onInit", snapshot, {}, nowMs, (ctx) => loop.onInit?.(ctx));
    },
    runCommand: (snapshot, actor, name, input, nowMs) => runCommand(snapshot, commands, name, input, actor, nowMs),
    joinScope,
    joinPlayer(snapshot, userId, isNew, nowMs = wallClock()) {
      const row = getOwn(snapshot.players, userId) ?? createEmptyPlayerRow(userId);
      const seated = markPlayerDirty({ ...snapshot, players: { ...snapshot.players, [userId]: row } }, userId);
      return runHook("onNewPlayer", seated, joinScope(userId), nowMs, (ctx) =>
        loop.onNewPlayer?.(Object.assign(ctx, { player: { userId, isNew } })),
      );
    },
    tick: (snapshot, dtSeconds, nowMs = wallClock()) =>
      runHook("onTick", snapshot, loop.tickScope ?? {}, nowMs, (ctx) =>
        loop.onTick?.(Object.assign(ctx, { playerIds: Object.keys(ctx.snapshot.players) }), dtSeconds),
      ),
  };
}

/**
 * The row that a first join would give a player, made in an empty world that is then thrown away.
 * @capability Reset a player of a command world
 */
export function initialPlayerState(
  runtime: GameRuntime,
  userId: string,
  nowMs: number = wallClock(),
): RuntimePlayerRow {
  const empty = createRuntimeSnapshot({ gameId: runtime.gameId, serverId: "" });
  return runtime.joinPlayer(empty, userId, true, nowMs).players[userId];
}

function runHook(
  name: (typeof HOOKS)[number],
  snapshot: GameRuntimeSnapshot,
  scope: CommandScope,
  nowMs: number,
  hook: (ctx: RuntimeInitContext) => unknown,
): GameRuntimeSnapshot {
  const result = runScoped(snapshot, scope, (scoped) => {
    const ctx = {
      snapshot: scoped,
      nowMs,
      setSnapshot(next: GameRuntimeSnapshot): void {
        ctx.snapshot = next;
      },
    };
    const returned = hook(ctx);
    requireSync(returned);
    if (typeof returned === "object" && returned !== null && "dirty" in returned)
      throw new TypeError(`${name} returned a snapshot, which would be lost. Pass it to ctx.setSnapshot.`);
    return ctx.snapshot;
  });
  if (result.ok) return result.snapshot;
  throw new Error(`${name} was refused: ${result.detail ?? result.reason} See loop.joinScope and loop.tickScope.`);
}

function checkDefinition(definition: GameRuntimeDefinition): void {
  checkOptions("createGameRuntime", definition, [
    "gameId",
    "version",
    "migrations",
    "topology",
    "multiplayer",
    "save",
    "commands",
    "loop",
  ]);
  const { gameId, topology = "rooms", save, commands, loop = {} } = definition;
  checkString("gameId", gameId);
  checkVersion({ version: definition.version ?? 1, migrations: definition.migrations ?? {} }, checkRowMigration);
  checkChoice("topology", topology, ["rooms", "shared"]);
  if (definition.multiplayer !== undefined) checkMultiplayer(definition.multiplayer);
  const named = topologyOf(definition.multiplayer);
  if (named && definition.topology && named !== topology)
    throw new TypeError(`topology is "${topology}", but multiplayer says "${named}". Drop one.`);
  checkSaveConfig(save, "command");
  checkOptions("commands", commands, Object.keys(commands ?? {}));
  for (const [name, command] of Object.entries(commands)) checkCommandDef(`Command "${name}"`, command);
  checkOptions("loop", loop, [...HOOKS, "joinScope", "tickScope"]);
  checkCallbacks("loop.", loop, HOOKS);
  if (loop.tickScope && typeof loop.tickScope.players === "string")
    throw new TypeError("A tick has no actor. Leave out loop.tickScope.players to have every member.");
  resolveScope(loop.tickScope ?? {}, "");
}
