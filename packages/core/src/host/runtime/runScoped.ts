// Game code gets a frozen snapshot of the rows in its scope, and gives back another. Rows that it left alone are the
// very objects that it was given, so finding its writes costs one comparison for each row in scope.

import { requireSync } from "../../base/errors.js";
import { isRefusal, type Outcome, refuse } from "../../base/result.js";
import { describeValue, freezeValue, getOwn, isPlainObject, setOwn, valuesEqual } from "../../codec/plainValue.js";
import { refusalOf } from "../../sim/commandRegistry.js";
import type { CommandScope } from "./commandScope.js";
import { drainPendingLeaderboardIncrements } from "./leaderboardQueue.js";
import { createRuntimeSnapshot, type GameRuntimeSnapshot, markDirty } from "./snapshot.js";

/** The snapshot after some work, or why the work was refused. */
export type RunCommandResult = Outcome<{ snapshot: GameRuntimeSnapshot }>;

type Rows<T> = Record<string, T>;
/** Written rows by key. `undefined` deletes. */
type Writes<T> = Map<string, T | undefined>;

/** The fields that each kind of row must have. */
export const SHAPES = {
  server: { entities: Array.isArray, objects: Array.isArray, session: isPlainObject },
  player: { inventories: isPlainObject, economy: isPlainObject, unlocks: Array.isArray },
  chunk: { entities: Array.isArray, objects: Array.isArray },
};

/** Rows that are known to be deeply frozen plain data. */
const sealed = new WeakSet<object>();

/** A row that game code cannot edit: itself if it is one already, and else a copy. Other than plain data throws. */
export function seal<T extends object>(row: T, label: string): T {
  if (sealed.has(row)) return row;
  const frozen = freezeValue(row, label);
  sealed.add(frozen);
  return frozen;
}

/**
 * Runs game code on the rows in a scope, and merges and marks what it changed. A throw is the caller's to report. Only
 * an `actor` who is in the scope may be given a first row.
 */
export function runScoped(
  snapshot: GameRuntimeSnapshot,
  scope: CommandScope,
  work: (scoped: GameRuntimeSnapshot) => unknown,
  actor?: string,
): RunCommandResult {
  const before = narrow(snapshot, scope);
  const after = work(before);
  requireSync(after);
  if (isRefusal(after)) return { ok: false, ...refusalOf(after) };
  checkSnapshot(after);

  const players = writesTo("players", before.players, after.players);
  const chunks = writesTo("chunks", before.chunks, after.chunks);
  // A player who was not found may have a profile elsewhere, which a new row must not replace.
  const mayWrite = (userId: string): boolean =>
    userId in before.players || (userId === actor && (scope.players?.includes(actor) ?? true));
  const strayPlayer = [...players.keys()].find((userId) => !mayWrite(userId));
  if (strayPlayer !== undefined) return outOfScope("player", strayPlayer);
  // Deleting a chunk that was not loaded leaves no trace but its mark.
  const touched = [...chunks.keys(), ...(after.dirty?.chunks ?? [])];
  const strayChunk = scope.chunkKeys && touched.find((key) => !scope.chunkKeys?.includes(key));
  if (strayChunk !== undefined) return outOfScope("chunk", strayChunk);

  for (const [userId, row] of players) checkRow(`players.${userId}`, row, SHAPES.player, { userId });
  for (const [chunkKey, row] of chunks) if (row) checkRow(`chunks.${chunkKey}`, row, SHAPES.chunk, { chunkKey });
  const serverChanged = !valuesEqual(before.server, after.server);
  if (serverChanged) {
    checkRow("server", after.server, SHAPES.server);
    drainPendingLeaderboardIncrements(after.server.session);
  }
  if (!serverChanged && players.size + chunks.size === 0) return { ok: true, snapshot };
  const merged = {
    ...snapshot,
    server: serverChanged ? seal(after.server, "server") : snapshot.server,
    players: withWrites(snapshot.players, players),
    chunks: withWrites(snapshot.chunks, chunks),
  };
  const marks = { server: serverChanged, players: [...players.keys()], chunks: [...chunks.keys()] };
  return { ok: true, snapshot: markDirty(merged, marks) };
}

function narrow(snapshot: GameRuntimeSnapshot, scope: CommandScope): GameRuntimeSnapshot {
  const scoped = createRuntimeSnapshot({
    ...snapshot,
    server: seal(snapshot.server, "server"),
    players: pick("players", snapshot.players, scope.players),
    chunks: pick("chunks", snapshot.chunks, scope.chunkKeys),
  });
  for (const part of [scoped.dirty.players, scoped.dirty.chunks, scoped.dirty, scoped]) Object.freeze(part);
  return scoped;
}

function pick<T extends object>(label: string, rows: Rows<T>, keys: readonly string[] = Object.keys(rows)): Rows<T> {
  // Without a prototype, a key that a player typed, such as "constructor", finds nothing.
  const picked: Rows<T> = Object.create(null);
  for (const key of keys) {
    const row = getOwn(rows, key);
    if (row) picked[key] = seal(row, `${label}.${key}`);
  }
  return Object.freeze(picked);
}

function writesTo<T extends object>(label: string, before: Rows<T>, after: Rows<T>): Writes<T> {
  const writes: Writes<T> = new Map();
  if (before === after) return writes;
  for (const key in before) if (!Object.hasOwn(after, key)) writes.set(key, undefined);
  for (const [key, row] of Object.entries(after)) {
    if (!isPlainObject(row)) throw new TypeError(`${label}.${key} must be a row, not ${describeValue(row)}.`);
    if (!valuesEqual(before[key], row)) writes.set(key, seal(row, `${label}.${key}`));
  }
  return writes;
}

function withWrites<T>(rows: Rows<T>, writes: Writes<T>): Rows<T> {
  if (writes.size === 0) return rows;
  const merged = { ...rows };
  for (const [key, row] of writes) {
    if (row) setOwn(merged, key, row);
    else delete merged[key];
  }
  return merged;
}

function outOfScope(kind: string, key: string): Outcome<never> {
  return refuse("out-of-scope", `It wrote ${kind} ${describeValue(key)}, which its scope did not load.`);
}

function checkSnapshot(value: unknown): asserts value is GameRuntimeSnapshot {
  if (isPlainObject(value) && [value.server, value.players, value.chunks].every(isPlainObject)) return;
  throw new TypeError(`It gave ${describeValue(value)}, and must give the next snapshot or { reason }.`);
}

/** Throws unless a row has its shape, and the key that it is kept under. */
export function checkRow(
  label: string,
  row: Record<string, unknown> | undefined,
  shape: Record<string, (value: unknown) => boolean>,
  identity: Record<string, string> = {},
): void {
  if (!row) throw new TypeError(`${label} was deleted. To reset a player, write initialPlayerState in their place.`);
  for (const [field, fits] of Object.entries(shape)) {
    if (!fits(row[field])) throw new TypeError(`${label}.${field} cannot be ${describeValue(row[field])}.`);
  }
  for (const [field, key] of Object.entries(identity)) {
    if (row[field] !== key) throw new TypeError(`${label}.${field} must be its key, not ${describeValue(row[field])}.`);
  }
}
