import type { Outcome } from "@jgengine/core/host";
import {
  type ArrivedInput,
  checkInputFrame,
  refuse,
  type StatelessWorld,
  withStatelessWorld,
} from "@jgengine/core/internal";
import { prepareScores, writeScores } from "../social/leaderboards/scores.js";
import { unescapeText } from "../storage/escapeText.js";
import { LimitError } from "../storage/limits.js";
import { parseStored } from "../storage/packValue.js";
import type { JGDoc, JGMutationCtx } from "../tables/jgengineTables.js";
import type { HostedGame } from "./hostedGames.js";
import { findPages, preparePages, readPages, type WorldSize, writePages } from "./pageStore.js";
import { findSeatsBefore, removeSeat, type SeatDoc } from "./seatStore.js";
import { isOverdue, scheduleTick, type WorldDoc } from "./tickLoop.js";

/** A world that has no document yet. */
export type NewWorld = Pick<WorldDoc, "gameId" | "serverId" | "ordinal">;

/** What one call does to a world, once that has caught up with the present. */
export interface WorldCall<T> {
  readonly limit: WorldSize;
  /** The caller's seat, which does not lapse however old it is. */
  readonly seat?: SeatDoc | null;
  /** Set where the running function may be of another module than the tick, and so cannot schedule one. */
  readonly leavesTicks?: boolean;
  /** If it refuses, nothing is written. */
  work(world: StatelessWorld): Outcome<T>;
}

/** The frames and the leaderboard increments that one call takes. Any more wait for the next. */
const MAX_INPUTS = 2048;
const MAX_SCORES = 512;
/** What clients are told of a world that threw. */
const BROKEN = refuse("world-unavailable", "The world could not be run, and was not changed. The log has the cause.");

/**
 * Rebuilds a world, steps it up to now, drops the members who have gone silent, does the call's work and saves what
 * changed. A limit or a throw of the game's is a refusal, and then nothing is written.
 */
export async function callWorld<T>(
  ctx: JGMutationCtx,
  game: HostedGame,
  target: WorldDoc | NewWorld,
  call: WorldCall<T>,
): Promise<Outcome<{ result: T; doc: WorldDoc; isChanged: boolean; hasBacklog: boolean }>> {
  const stored = "_id" in target ? target : undefined;
  const planned = await plan(ctx, game, stored, call).catch((error: unknown) => {
    game.rules.onError(error, `world ${JSON.stringify(unescapeText(target.serverId))}`);
    return error instanceof LimitError ? refuse(error.refusal.reason, error.refusal.detail) : BROKEN;
  });
  if (!planned.ok) return planned;
  const { result, writes, scores, memberCount, inputs, lapsed } = planned;

  const doc = stored ?? (await insertWorld(ctx, target));
  await writePages(ctx, doc._id, writes);
  await writeScores(ctx, scores);
  for (const { _id } of inputs) await ctx.db.delete(_id);
  for (const seat of lapsed) await removeSeat(ctx, seat);
  if (memberCount !== doc.memberCount) await ctx.db.patch(doc._id, { memberCount, fault: undefined });
  const needsTicks = !call.leavesTicks && memberCount > 0 && (doc.memberCount === 0 || isOverdue(doc));
  if (needsTicks) await scheduleTick(ctx, doc, game.tickMs);
  return {
    ok: true,
    result,
    doc: { ...doc, memberCount, loop: doc.loop + Number(needsTicks) },
    isChanged: writes.length > 0,
    hasBacklog: inputs.length === MAX_INPUTS,
  };
}

/** Sends away the members of a world that cannot go on. Their leave hooks run at the next join that succeeds. */
export async function closeWorld(ctx: JGMutationCtx, world: WorldDoc, reason: string): Promise<void> {
  for (const seat of await findSeatsBefore(ctx, world._id, Number.MAX_VALUE)) await removeSeat(ctx, seat);
  await ctx.db.patch(world._id, { memberCount: 0, fault: reason });
}

async function plan<T>(
  ctx: JGMutationCtx,
  { gameId, rules }: HostedGame,
  stored: WorldDoc | undefined,
  call: WorldCall<T>,
) {
  const nowMs = Date.now();
  const docs = stored ? await findPages(ctx, stored._id) : [];
  const inputs = stored ? await findInputs(ctx, stored, nowMs) : [];
  const silent = stored ? await findSeatsBefore(ctx, stored._id, nowMs - rules.graceMs) : [];
  const lapsed = silent.filter(({ _id }) => _id !== call.seat?._id);
  const done = withStatelessWorld(rules, await readPages(ctx, docs), nowMs, (world) => {
    if (stored?.memberCount === 0) world.clear();
    world.catchUp(inputs.map(readInput));
    for (const { userId } of lapsed) world.leave(unescapeText(userId));
    const result = call.work(world);
    if (!result.ok) return result;
    // A new world has no id for its own leaderboards yet, so its scores wait for the next call.
    const increments = world.takeScores(stored ? MAX_SCORES : 0);
    return { ok: true as const, result, increments, changes: world.finish(), memberCount: world.members().length };
  });
  if (!done.ok) return done;
  const scores = await prepareScores(ctx, gameId, done.increments, stored?._id);
  return { ...done, inputs, lapsed, scores, writes: await preparePages(ctx, docs, done.changes, call.limit) };
}

function findInputs(ctx: JGMutationCtx, { _id }: WorldDoc, nowMs: number): Promise<JGDoc<"jgWorldInputs">[]> {
  return ctx.db
    .query("jgWorldInputs")
    .withIndex("by_world_time", (q) => q.eq("worldId", _id).lte("atMs", nowMs))
    .take(MAX_INPUTS);
}

function readInput({ userId, atMs, frame }: JGDoc<"jgWorldInputs">): ArrivedInput {
  return { userId: unescapeText(userId), atMs, frame: checkInputFrame(parseStored("input", frame)) };
}

async function insertWorld(ctx: JGMutationCtx, world: NewWorld): Promise<WorldDoc> {
  const fields = { ...world, memberCount: 0, loop: 0, dueAtMs: Date.now() };
  return { ...fields, _id: await ctx.db.insert("jgWorlds", fields), _creationTime: Date.now() };
}
