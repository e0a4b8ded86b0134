import { DEFAULT_MAX_PAYLOAD_BYTES, type Outcome } from "@jgengine/core/host";
import { exactJson, readInputFrame, refuse, type StatelessSeat } from "@jgengine/core/internal";
import { escapeText, unescapeText } from "../storage/escapeText.js";
import { readPacked } from "../storage/packValue.js";
import type { JGMutationCtx } from "../tables/jgengineTables.js";
import { callWorld, closeWorld } from "./callWorld.js";
import { chooseWorld } from "./chooseWorld.js";
import type { HostedGame, HostedGameServerOptions } from "./hostedGames.js";
import { SIZE_FOR_PLAYERS, SIZE_FOR_TICKS } from "./pageStore.js";
import { addSeat, countCall, findSeat, removeSeat, type SeatDoc } from "./seatStore.js";
import { isOverdue, OVERDUE_MS, scheduleTick, type WorldDoc } from "./tickLoop.js";

/** A call from the page that has a seat. */
export interface SeatedCall {
  readonly ctx: JGMutationCtx;
  readonly game: HostedGame;
  readonly seat: SeatDoc;
}

/** One batch reads up to 2,048 frames. */
const MAX_FRAME_LENGTH = 1024;
const TOO_FAST = refuse("rate-limited");

/** Seats a user. `serverId` and `client` are escaped. */
export async function joinWorld(
  ctx: JGMutationCtx,
  game: HostedGame,
  userId: string,
  { serverId: named, client, sent }: { serverId?: string; client: string; sent: number },
  authorize: HostedGameServerOptions["authorize"],
): Promise<Outcome<StatelessSeat>> {
  const chosen = await chooseWorld(ctx, game, escapeText(userId), named);
  if (!chosen.ok) return chosen;
  const { target } = chosen;
  const serverId = unescapeText(target.serverId);
  if (authorize && !(await authorize(ctx, { gameId: game.gameId, serverId, userId }))) {
    return refuse("unauthorized", "You may not join this world.");
  }
  const key = { gameId: target.gameId, serverId: target.serverId, userId: escapeText(userId) };
  const seat = await findSeat(ctx, key);
  const counted = countCall(seat);
  if (!counted) return TOO_FAST;
  const called = await callWorld(ctx, game, target, {
    limit: seat ? SIZE_FOR_TICKS : SIZE_FOR_PLAYERS,
    seat,
    work: (world) =>
      !seat && world.members().length >= game.rooms.slotsPerServer ? refuse("full") : world.join(userId, client, sent),
  });
  if (!called.ok) return called;
  const worldId = called.doc._id;
  if (seat) await ctx.db.patch(seat._id, { client, ...counted });
  else await addSeat(ctx, { ...key, worldId, client, ...counted });
  const { hz, graceMs } = game.rules;
  return {
    ok: true,
    serverId,
    socialId: worldId,
    userId,
    isNew: called.result.isNew,
    hz,
    graceMs,
    tickMs: game.tickMs,
  };
}

/** A member always gets out: if the world cannot be saved without them, it closes. */
export async function leaveWorld({ ctx, game, seat }: SeatedCall): Promise<Outcome> {
  const doc = await worldOf(ctx, seat);
  const called = await callWorld(ctx, game, doc, {
    limit: SIZE_FOR_TICKS,
    seat,
    work(world) {
      world.leave(unescapeText(seat.userId));
      return { ok: true };
    },
  });
  if (called.ok) await removeSeat(ctx, seat);
  else await closeWorld(ctx, doc, called.reason);
  return { ok: true };
}

/** Runs a command once for each `seq`. `input` is JSON text. */
export async function runCommand(
  { ctx, game, seat }: SeatedCall,
  { seq, command, input }: { seq: number; command: string; input?: string },
): Promise<Outcome> {
  if (!Number.isSafeInteger(seq) || seq < 1) return refuse("malformed-message", "seq must be a whole number from 1.");
  const parsed = input === undefined ? undefined : readPacked([input], DEFAULT_MAX_PAYLOAD_BYTES);
  if (parsed && !parsed.ok) return parsed;
  const counted = countCall(seat);
  if (!counted) return TOO_FAST;
  const operation = { client: seat.client, seq };
  const called = await callWorld(ctx, game, await worldOf(ctx, seat), {
    limit: SIZE_FOR_PLAYERS,
    seat,
    // A refusal is saved too, so that a retry gets the same one.
    work: (world) => ({
      ok: true,
      outcome: world.command(unescapeText(seat.userId), operation, unescapeText(command), parsed?.value),
    }),
  });
  if (!called.ok) return called;
  await ctx.db.patch(seat._id, counted);
  return called.result.outcome;
}

/** Notes that a page is alive, and leaves its frame for the next batch. It does not rebuild the world. */
export async function sendInput({ ctx, game, seat }: SeatedCall, { frame }: { frame?: string }): Promise<Outcome> {
  const counted = countCall(seat);
  if (!counted) return TOO_FAST;
  const { worldId, userId } = seat;
  if (frame !== undefined) {
    const parsed = readPacked([frame], MAX_FRAME_LENGTH);
    const read = parsed.ok ? readInputFrame(parsed.value) : parsed;
    if (!read.ok) return read;
    await ctx.db.insert("jgWorldInputs", { worldId, userId, atMs: counted.seenAtMs, frame: exactJson(read.frame) });
  }
  await ctx.db.patch(seat._id, counted);
  // Each tick writes the world's document, so reading it on every call would invite conflicts.
  if (Math.floor(seat.seenAtMs / OVERDUE_MS) !== Math.floor(counted.seenAtMs / OVERDUE_MS)) {
    const world = await worldOf(ctx, seat);
    if (isOverdue(world)) await scheduleTick(ctx, world, game.tickMs);
  }
  return { ok: true };
}

async function worldOf(ctx: JGMutationCtx, { worldId }: SeatDoc): Promise<WorldDoc> {
  const world = await ctx.db.get(worldId);
  if (!world) throw new Error(`The document ${worldId} of jgWorlds is missing, though a seat names it.`);
  return world;
}
