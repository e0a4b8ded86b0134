import { encodeValue, type HostedWorldRecord, rowsOfSnapshot } from "@jgengine/core/runtime/hostedWorldStore";
import { formatBytes, formatCount, formatTable } from "../format.js";

/** What a saved world holds. It has counts and names, and none of the world's secrets. */
export interface WorldSummary {
  readonly revision: number;
  /** The version of the game that saved it. */
  readonly version: number;
  readonly tick: number;
  readonly gameSeconds: number;
  /** Those who were in the world when it was saved. */
  readonly players: number;
  /** All who have ever joined. */
  readonly visitors: number;
  /** The commonest first. */
  readonly entities: readonly { readonly kind: string; readonly count: number }[];
  /** The largest first. `bytes` is the encoded size of its keys and values. */
  readonly tables: readonly { readonly name: string; readonly rows: number; readonly bytes: number }[];
}

/** These describe how a world is stored, and are no part of it. */
const BOOKKEEPING = ["modules", "visibility"];
const LISTED_KINDS = 12;

/** Counts a world's rows. */
export function summarizeWorld({ revision, snapshot }: HostedWorldRecord): WorldSummary {
  const tables = new Map<string, { name: string; rows: number; bytes: number }>();
  const kinds = new Map<string, number>();
  let clock = { tick: 0, time: 0 };
  let version = 1;
  for (const { table: name, key, value } of rowsOfSnapshot(snapshot)) {
    if (BOOKKEEPING.includes(name)) continue;
    const { rows = 0, bytes = 0 } = tables.get(name) ?? {};
    tables.set(name, { name, rows: rows + 1, bytes: bytes + encodeValue([key, value]).length });
    if (name === "clock") clock = value as typeof clock;
    if (name === "version") version = value as number;
    if (name === "entities") {
      const { name: kind } = value as { name: string };
      kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
    }
  }
  return {
    revision,
    version,
    tick: clock.tick,
    gameSeconds: clock.time,
    players: tables.get("players")?.rows ?? 0,
    visitors: tables.get("visitors")?.rows ?? 0,
    entities: [...kinds].map(([kind, count]) => ({ kind, count })).sort((a, b) => b.count - a.count),
    tables: [...tables.values()].sort((a, b) => b.bytes - a.bytes),
  };
}

/** A summary as lines for people. */
export function describeSummary(summary: WorldSummary): string[] {
  const { revision, version, tick, gameSeconds, players, visitors, entities, tables } = summary;
  const kinds = entities.slice(0, LISTED_KINDS).map(({ kind, count }) => `${formatCount(count)} ${kind}`);
  if (entities.length > LISTED_KINDS) kinds.push(`and ${entities.length - LISTED_KINDS} more kinds`);
  return [
    `Revision ${revision} of game version ${version}, at tick ${formatCount(tick)} (${formatCount(gameSeconds)} s)`,
    `Players: ${formatCount(players)} in the world, ${formatCount(visitors)} ever`,
    `Entities: ${kinds.join(", ") || "none"}`,
    "",
    ...formatTable([
      ["table", "rows", "size"],
      ...tables.map(({ name, rows, bytes }) => [name, formatCount(rows), formatBytes(bytes)]),
    ]),
  ];
}
