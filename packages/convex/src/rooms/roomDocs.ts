import type { SessionAttributes } from "@jgengine/core/host";
import {
  faultOfAttributes,
  isWaiting,
  normalizeJoinCode,
  type RoomCharter,
  saves,
  statusWith,
} from "@jgengine/core/internal";
import { isListablePublicly } from "@jgengine/core/runtime/hostPolicy";
import { escapeText, unescapeText } from "../storage/escapeText.js";
import { parseStored } from "../storage/packValue.js";
import type { JGDoc, JGMutationCtx, JGQueryCtx } from "../tables/jgengineTables.js";
import type { HostedGame, RoomHost } from "./roomHost.js";

/** How long an empty world keeps the chunks that its game does not save. */
const KEEP_UNSAVED_MS = 60_000;

type RoomDoc = JGDoc<"jgServerCapacity">;

/** A row of `jgServerCapacity`, as game code would see it. */
export type Room = RoomCharter & { serverId: string; gameId: string; memberCount: number; doc: RoomDoc };

function roomOf(doc: RoomDoc): Room {
  const ids = { serverId: unescapeText(doc.serverId), gameId: unescapeText(doc.gameId) };
  const attributes = parseStored<SessionAttributes>("room", doc.attributesJson, faultOfAttributes);
  return { ...attributes, ...ids, status: doc.status, createdAt: doc._creationTime, memberCount: 0 - doc.rank, doc };
}

export async function findRoom(ctx: JGQueryCtx, serverId: string): Promise<Room | null> {
  const doc = await ctx.db
    .query("jgServerCapacity")
    .withIndex("by_server", (q) => q.eq("serverId", escapeText(serverId)))
    .unique();
  return doc && roomOf(doc);
}

/** The room that has a code, as a list of at most one. A closed one counts only if there is no other. */
export async function roomsWithCode(ctx: JGQueryCtx, gameId: string, code: string | undefined): Promise<Room[]> {
  if (code === undefined) return [];
  const docs = await ctx.db
    .query("jgServerCapacity")
    .withIndex("by_code", (q) => q.eq("gameId", escapeText(gameId)).eq("codeKey", codeKeyOf(code)))
    .take(1);
  return docs.map(roomOf);
}

/** Makes a room with nobody in it. */
export async function insertRoom(
  ctx: JGMutationCtx,
  { gameId, serverId }: { gameId: string; serverId: string },
  attributes: SessionAttributes,
): Promise<Room> {
  const id = await ctx.db.insert("jgServerCapacity", {
    serverId: escapeText(serverId),
    gameId: escapeText(gameId),
    status: "open",
    isListed: isListablePublicly(attributes.visibility),
    isClosed: false,
    rank: 0,
    attributesJson: JSON.stringify(attributes),
    codeKey: attributes.joinCode === undefined ? undefined : codeKeyOf(attributes.joinCode),
    updatedAt: Date.now(),
  });
  return roomOf((await ctx.db.get(id)) as RoomDoc);
}

/** Stores a new number of players, with the status that follows, and starts or stops the world's ticks. */
export async function countPlayers(
  ctx: JGMutationCtx,
  host: RoomHost,
  { doc, gameId, status: before }: Room,
  memberCount: number,
): Promise<Room> {
  const game = host.gameOf(gameId);
  const minPlayersToStart = game?.rules.minPlayersToStart ?? 1;
  const status = statusWith(memberCount, before, minPlayersToStart);
  const forgets = memberCount === 0 && game !== undefined && !saves(game.runtime.save, "chunks");
  const updatedAt = Date.now();
  const forgetAt = forgets ? updatedAt + KEEP_UNSAVED_MS : undefined;
  const changes = { status, rank: 0 - memberCount, forgetAt, updatedAt } as const;
  await ctx.db.patch(doc._id, changes);
  const shouldTick = game?.runtime.hasTick === true && memberCount > 0 && !isWaiting({ status, minPlayersToStart });
  if (game?.runtime.hasTick) await setTicking(ctx, doc.serverId, shouldTick ? updatedAt + host.tickMs : undefined);
  return roomOf({ ...doc, ...changes });
}

/** Whether the game has as many rooms with players as it allows. */
export async function isAtCapacity(ctx: JGQueryCtx, { runtime, rules }: HostedGame): Promise<boolean> {
  if (rules.maxServers === Infinity) return false;
  const occupied = await ctx.db
    .query("jgServerCapacity")
    .withIndex("by_rank", (q) => q.eq("gameId", escapeText(runtime.gameId)).lt("rank", 0))
    .take(rules.maxServers);
  return occupied.length >= rules.maxServers;
}

/** A game's public rooms that have fewer than `below` players, the fullest first. */
export async function listedRooms(
  ctx: JGQueryCtx,
  gameId: string,
  { isClosed = false, below = Infinity, count }: { isClosed?: boolean; below?: number; count: number },
): Promise<Room[]> {
  const docs = await ctx.db
    .query("jgServerCapacity")
    .withIndex("by_listing", (q) =>
      q.eq("gameId", escapeText(gameId)).eq("isListed", true).eq("isClosed", isClosed).gt("rank", -below),
    )
    .take(count);
  return docs.map(roomOf);
}

async function setTicking(ctx: JGMutationCtx, serverId: string, dueAt: number | undefined): Promise<void> {
  const tick = await ctx.db
    .query("jgServerTicks")
    .withIndex("by_server", (q) => q.eq("serverId", serverId))
    .unique();
  if (tick && dueAt === undefined) await ctx.db.delete(tick._id);
  if (!tick && dueAt !== undefined) await ctx.db.insert("jgServerTicks", { serverId, dueAt });
}

function codeKeyOf(code: string): string {
  return escapeText(normalizeJoinCode(code));
}
