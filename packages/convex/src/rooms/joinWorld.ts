import type { Outcome, RoomView, SessionAttributes } from "@jgengine/core/host";
import { faultOfAttributes, joinRefused, refuse, roomViewOf, saves, UNKNOWN_CODE } from "@jgengine/core/internal";
import type { GameRuntime } from "@jgengine/core/runtime/gameRuntime";
import type { GameRuntimeSnapshot } from "@jgengine/core/runtime/snapshot";
import { isId, resolveUserId, UNKNOWN_CALLER } from "../identity.js";
import { escapeText, unescapeText } from "../storage/escapeText.js";
import { LimitError, refusingLimits } from "../storage/limits.js";
import { type RowWrite, runWrites } from "../storage/rowWrite.js";
import { requireRoomToStore } from "../storage/storedValue.js";
import type { JGMutationCtx } from "../tables/jgengineTables.js";
import { chooseRoom } from "./chooseRoom.js";
import { membershipsOf } from "./findMember.js";
import { countNewWorld } from "./joinLimits.js";
import { unseat } from "./leaveWorld.js";
import { MemberRecord } from "./memberRecord.js";
import { readArg } from "./roomArgs.js";
import { countPlayers, insertRoom } from "./roomDocs.js";
import type { HostedGame, RoomHost } from "./roomHost.js";
import type { JoinServerArgs, JoinServerOutcome, Visit } from "./roomWire.js";
import { StoredWorld } from "./storedWorld.js";
import { findServer } from "./worldDocs.js";

/** How many worlds of one game a user may be in at once. */
const MAX_MEMBERSHIPS = 16;

type Joined = Outcome<{ serverId: string; userId: string; isNew: boolean; room: RoomView }>;

/** The mutation `joinServer`. A refused join leaves the user where they were, and makes no world. */
export async function joinWorld(ctx: JGMutationCtx, host: RoomHost, args: JoinServerArgs): Promise<JoinServerOutcome> {
  const userId = await resolveUserId(ctx, host.auth, args.externalId);
  if (userId === null) return joinRefused(UNKNOWN_CALLER);
  const read = readArg("attributes", args.packedAttributes);
  if (!read.ok) return joinRefused({ reason: "invalid-attributes", detail: read.detail });
  const visit = visitOf(args, userId, read.value as SessionAttributes | undefined);
  const game = host.gameOf(visit.gameId);
  const joined = game ? await refusingLimits(() => admit(ctx, host, game, visit, args)) : refuse("unknown-game");
  if (joined.ok) return joined;
  if (joined.reason === UNKNOWN_CODE.reason) return { ...joined, reason: "unknown-code" };
  const isLimit = joined.reason.endsWith("-too-large");
  return joinRefused(isLimit ? { reason: "join-failed", detail: `${joined.reason}: ${joined.detail}` } : joined);
}

/** A new world, once `onInit` has run. */
export function initWorld(runtime: GameRuntime, empty: GameRuntimeSnapshot): GameRuntimeSnapshot {
  const { gameId, serverId, server: serverRow, players: playersByUserId, chunks: chunksByKey } = empty;
  return runtime.hydrate({ gameId, serverId, serverRow, playersByUserId, chunksByKey, nowMs: Date.now() });
}

function visitOf(args: JoinServerArgs, userId: string, attributes: SessionAttributes | undefined): Visit {
  const { visibility, role = "player" } = args;
  const [serverId, mode, code] = [args.serverId, args.mode, args.joinCode].map((text) => text && unescapeText(text));
  const visit = { gameId: unescapeText(args.gameId), userId, role, serverId };
  if (attributes !== undefined) return { ...visit, code, attributes };
  if (mode === undefined && visibility === undefined) return { ...visit, code };
  return { ...visit, attributes: { mode, visibility, joinCode: code } };
}

async function admit(
  ctx: JGMutationCtx,
  host: RoomHost,
  game: HostedGame,
  visit: Visit,
  { version, client }: JoinServerArgs,
): Promise<Joined> {
  const { gameId, userId, role } = visit;
  const { runtime, rules } = game;
  const fault = visit.attributes === undefined ? undefined : faultOfAttributes(visit.attributes);
  if (fault) return refuse("invalid-attributes", fault);
  if (![visit.serverId, client].every((id) => id === undefined || isId(id))) {
    return refuse("malformed-message", "A serverId or a client has 1 to 256 characters.");
  }
  if (version !== undefined && version !== (runtime.version ?? 1)) return refuse("reload-required");
  if (role === "spectator" && !host.spectators) return refuse("no-spectators");

  const memberships = await membershipsOf(ctx, gameId, userId, MAX_MEMBERSHIPS);
  const choice = await chooseRoom(ctx, host, game, visit, memberships);
  if ("reason" in choice) return refuse(choice.reason, choice.detail);
  const { serverId } = choice;
  const own = memberships.find((member) => member.serverId === serverId);
  if (own && own.role !== role) return refuse("already-joined", `This user is in that world as a ${own.role}.`);
  // A profile is in one world at a time, so that nothing is spent twice.
  const takesProfile = !own && role === "player" && saves(runtime.save, "player");
  const displaced = takesProfile ? memberships.filter((member) => member.role === "player") : [];
  if (!own && memberships.length - displaced.length >= MAX_MEMBERSHIPS) {
    return refuse("too-many-worlds", `A user may be in ${MAX_MEMBERSHIPS} worlds of a game.`);
  }

  const planned = own ? { isNew: false, writes: [] } : await planArrival(ctx, host, runtime, visit, serverId);
  if (!planned) return refuse("join-failed");
  const record = await MemberRecord.load(ctx, host, { serverId, userId });
  const writes = [...planned.writes, record.plan(client)];
  await requireRoomToStore(ctx, writes);
  const counted = choice.room ? undefined : await countNewWorld(ctx, userId, host.maxWorlds);
  if (counted && !counted.ok) return counted;

  for (const member of displaced) await unseat(ctx, host, member, "displaced");
  await runWrites(ctx, writes);
  let room = choice.room ?? (await insertRoom(ctx, { gameId, serverId }, choice.attributes));
  if (own) {
    if (own.doc.client !== client) await ctx.db.patch(own.doc._id, { client });
  } else {
    const ids = { serverId: escapeText(serverId), userId: escapeText(userId), gameId: escapeText(gameId) };
    await ctx.db.insert("jgServerMembers", { ...ids, role, joinedAt: Date.now(), client });
  }
  // Counting a returning player again starts the ticks of a game that has gained `onTick` since they joined.
  if (role === "player") room = await countPlayers(ctx, host, room, room.memberCount + (own ? 0 : 1));
  return { ok: true, serverId, userId, isNew: planned.isNew, room: roomViewOf(room, room.memberCount, rules) };
}

/** Runs `onInit` in a new world and `onNewPlayer` for a player. Gives null if either throws. */
async function planArrival(
  ctx: JGMutationCtx,
  host: RoomHost,
  runtime: GameRuntime,
  { gameId, userId, role }: Visit,
  serverId: string,
): Promise<{ isNew: boolean; writes: RowWrite[] } | null> {
  const server = await findServer(ctx, serverId);
  const world = new StoredWorld(ctx, { ...runtime, serverId }, server);
  const joiner = role === "player" ? userId : undefined;
  let source = "onNewPlayer";
  try {
    const scope = joiner === undefined ? { players: [], chunkKeys: [] } : runtime.joinScope(joiner);
    source = "loading rows";
    const loaded = await world.load(scope, joiner);
    const isNew = joiner !== undefined && !Object.hasOwn(loaded.players, joiner);
    let snapshot = loaded;
    if (!server) {
      source = "onInit";
      snapshot = { ...initWorld(runtime, { ...loaded, players: {} }), players: loaded.players };
    }
    source = "onNewPlayer";
    if (joiner !== undefined) snapshot = runtime.joinPlayer(snapshot, joiner, isNew, Date.now());
    return { isNew, writes: await world.plan(snapshot, Date.now()) };
  } catch (error) {
    host.report(error, source, { gameId, serverId });
    if (error instanceof LimitError) throw error;
    return null;
  }
}
