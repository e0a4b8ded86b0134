import type { Outcome } from "@jgengine/core/host";
import { refuse } from "@jgengine/core/internal";
import { escapeText } from "../storage/escapeText.js";
import type { JGQueryCtx } from "../tables/jgengineTables.js";
import type { NewWorld } from "./callWorld.js";
import type { HostedGame } from "./hostedGames.js";
import type { WorldDoc } from "./tickLoop.js";

const NEW_WORLDS_PER_MINUTE = 60;

/** A world's document by its escaped ids, or null. */
export function findWorld(ctx: JGQueryCtx, gameId: string, serverId: string): Promise<WorldDoc | null> {
  return ctx.db
    .query("jgWorlds")
    .withIndex("by_game_server", (q) => q.eq("gameId", gameId).eq("serverId", serverId))
    .unique();
}

/** A game's worlds that have members. */
export function queryAwake(ctx: JGQueryCtx, gameId: string) {
  return ctx.db.query("jgWorlds").withIndex("by_game_members", (q) => q.eq("gameId", gameId).gt("memberCount", 0));
}

/**
 * The world that a join goes to: the one that it names, a shared game's only one, or else the user's own room, the
 * fullest with a place or a new one. Ids are escaped.
 */
export async function chooseWorld(
  ctx: JGQueryCtx,
  game: HostedGame,
  userId: string,
  named: string | undefined,
): Promise<Outcome<{ target: WorldDoc | NewWorld }>> {
  const { matchmaking, maxServers } = game.rooms;
  const gameId = escapeText(game.gameId);
  const serverId = named ?? (matchmaking === "singleton" ? gameId : undefined);
  const found = serverId === undefined ? await matchRoom(ctx, game, userId) : await findWorld(ctx, gameId, serverId);
  if (!found?.memberCount && maxServers < game.maxWorlds) {
    const awake = await queryAwake(ctx, gameId).take(maxServers);
    if (awake.length >= maxServers) return refuse("full", `The game runs at most ${maxServers} worlds at once.`);
  }
  if (found) return { ok: true, target: found };
  const newestUpTo = (last: number): Promise<WorldDoc | null> =>
    ctx.db
      .query("jgWorlds")
      .withIndex("by_game_ordinal", (q) => q.eq("gameId", gameId).lte("ordinal", last))
      .order("desc")
      .first();
  const ordinal = ((await newestUpTo(Number.MAX_VALUE))?.ordinal ?? 0) + 1;
  if (ordinal > game.maxWorlds) return refuse("too-many-worlds", `The game has its ${game.maxWorlds} worlds already.`);
  if (((await newestUpTo(ordinal - NEW_WORLDS_PER_MINUTE))?._creationTime ?? 0) > Date.now() - 60_000) {
    return refuse("rate-limited", `A game makes at most ${NEW_WORLDS_PER_MINUTE} worlds a minute.`);
  }
  return { ok: true, target: { gameId, serverId: serverId ?? crypto.randomUUID(), ordinal } };
}

async function matchRoom(ctx: JGQueryCtx, game: HostedGame, userId: string): Promise<WorldDoc | null> {
  const gameId = escapeText(game.gameId);
  const seat = await ctx.db
    .query("jgWorldSeats")
    .withIndex("by_game_user", (q) => q.eq("gameId", gameId).eq("userId", userId))
    .first();
  if (seat) return ctx.db.get(seat.worldId);
  return (
    ctx.db
      .query("jgWorlds")
      .withIndex("by_game_members", (q) => q.eq("gameId", gameId).lt("memberCount", game.rooms.slotsPerServer))
      .order("desc")
      // A world that broke must not turn away everyone who comes after.
      .filter((q) => q.eq(q.field("fault"), undefined))
      .first()
  );
}
