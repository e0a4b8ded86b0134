import { defineCommand, distanceBetween, type GameContext, type Vec3 } from "@jgengine/core";
import { z } from "zod";
import { eyesOf, feetOf, fighters, isAlive } from "./fighters.js";
import { scoreFrag } from "./rounds.js";

export const SHOT_SECONDS = 0.2;
const DAMAGE = 25;
const RANGE = 80;
/** A little more than is drawn, in metres. */
const HITBOX = { radius: 0.5, height: 1.95 };
const HEAD_HEIGHT = 1.45;
/** Jitter bunches shots that were fired evenly, so this many seconds of them may come at once. */
const BURST_SECONDS = 0.45;

/** The payload of the event `shot`. */
export interface Shot {
  readonly by: string;
  readonly to: Vec3;
  readonly victim: string | null;
  readonly isHeadshot: boolean;
}

/** Where a ray ends if it meets no fighter: at a block, on the floor, or in the air. */
export function endOfRay(ctx: GameContext, origin: Vec3, direction: Vec3): Vec3 {
  const length = distanceBetween(direction, [0, 0, 0]);
  const maxDistance = Math.min(RANGE, direction[1] < 0 ? (origin[1] * length) / -direction[1] : RANGE);
  const along = (axis: number): number => origin[axis] + (direction[axis] / length) * maxDistance;
  return ctx.scene.object.raycast({ origin, direction, maxDistance })?.point ?? [along(0), along(1), along(2)];
}

/** Follows a shot from a fighter's eyes. It only reads, so it can be asked of the past. */
export function trace(ctx: GameContext, by: string, direction: Vec3): Shot {
  const origin = eyesOf(ctx, by);
  const filter = (id: string): boolean => id !== by && isAlive(ctx, id);
  const hit = ctx.scene.entity.raycast({ origin, direction, maxDistance: RANGE, ...HITBOX, filter });
  if (!hit) return { by, to: endOfRay(ctx, origin, direction), victim: null, isHeadshot: false };
  return { by, to: hit.point, victim: hit.id, isHeadshot: hit.point[1] - feetOf(ctx, hit.id)[1] > HEAD_HEIGHT };
}

/** Tells everyone of a shot, and hurts whom it hit. A head and an overcharge each double the damage. */
export function land(ctx: GameContext, shot: Shot, damage: number): void {
  const { by, victim, isHeadshot } = shot;
  const now = ctx.time.now();
  const hurts = victim !== null && now >= fighters.read(ctx, victim).shieldedUntil;
  ctx.game.events.emit("shot", hurts ? shot : { ...shot, victim: null, isHeadshot: false });
  if (!hurts) return;
  const { stats } = ctx.scene.entity;
  const isCharged = now < fighters.read(ctx, by).chargedUntil;
  stats.delta(victim, "health", -damage * (isHeadshot ? 2 : 1) * (isCharged ? 2 : 1));
  if (stats.get(victim, "health")?.current === 0) scoreFrag(ctx, by, victim);
}

const unit = z.number().min(-1).max(1);

export const shoot = defineCommand({
  input: z.object({
    direction: z.tuple([unit, unit, unit]).refine((way) => distanceBetween(way, [0, 0, 0]) > 0.5, "Too short"),
    /** A player may do without lag compensation, to feel what it does. */
    rewind: z.boolean().default(true),
  }),
  durable: false,
  apply(ctx, { direction, rewind }) {
    const { userId } = ctx.player;
    const { blackboard } = ctx.scene.entity;
    const now = ctx.time.now();
    const readyAt = blackboard.get<number>(userId, "readyAt") ?? -Infinity;
    if (!isAlive(ctx, userId)) return { reason: "not-in-the-fight" };
    if (now < readyAt) return { reason: "too-fast" };
    blackboard.set(userId, "readyAt", Math.max(readyAt, now - BURST_SECONDS) + SHOT_SECONDS);
    const ask = (): Shot => trace(ctx, userId, direction);
    land(ctx, rewind ? ctx.sim.asSeen(ask) : ask(), DAMAGE);
    return null;
  },
});
