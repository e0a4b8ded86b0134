import { defineKeyedStore, distanceBetween, type GameContext, type Vec3 } from "@jgengine/core";
import { LOOKOUT, SPAWNS } from "./level.js";

export const MAX_HEALTH = 100;
export const EYE_HEIGHT = 1.6;
export const RESPAWN_SECONDS = 2.5;
/** Longer than the host rewinds, so no shot can land on where a fighter fell before they came back. */
const SHIELD_SECONDS = 1.5;

/** What everyone knows of a player or a bot, in or out of the fight. Times are game seconds. */
export interface Fighter {
  readonly name: string;
  /** The kind of its entity, which gives it its colour. */
  readonly kind: string;
  readonly frags: number;
  readonly deaths: number;
  /** When it may come in. It is null while it is in the fight. */
  readonly returnsAt: number | null;
  readonly shieldedUntil: number;
  readonly chargedUntil: number;
}

const ROOKIE: Fighter = {
  name: "",
  kind: "pilot",
  frags: 0,
  deaths: 0,
  returnsAt: 0,
  shieldedUntil: 0,
  chargedUntil: 0,
};

/** By the id of each fighter's entity. */
export const fighters = defineKeyedStore("fighters", ROOKIE);

export function amend(ctx: GameContext, id: string, changes: Partial<Fighter>): void {
  fighters.update(ctx, id, (fighter) => ({ ...fighter, ...changes }));
}

export const isAlive = (ctx: GameContext, id: string): boolean => fighters.read(ctx, id).returnsAt === null;

const living = (ctx: GameContext): string[] => fighters.ids(ctx).filter((id) => isAlive(ctx, id));

export const feetOf = (ctx: GameContext, id: string): Vec3 => ctx.scene.entity.get(id)?.position ?? [0, 0, 0];

export function eyesOf(ctx: GameContext, id: string): Vec3 {
  const [x, y, z] = feetOf(ctx, id);
  return [x, y + EYE_HEIGHT, z];
}

/** Adds a fighter who is not yet in the fight. */
export function enlist(ctx: GameContext, id: string, name: string, kind: string): void {
  ctx.scene.entity.spawn(kind, { id, position: LOOKOUT, hidden: true, movement: { frozen: true } });
  fighters.write(ctx, id, { ...ROOKIE, name, kind });
}

/** Takes a fighter out of the fight. A hidden entity is sent only to its own player, who goes on seeing from it. */
export function bench(ctx: GameContext, id: string, returnsAt: number): void {
  ctx.scene.entity.update(id, { hidden: true, movement: { frozen: true } });
  amend(ctx, id, { returnsAt, chargedUntil: 0 });
}

/** Brings a fighter in, as far from the others as can be. */
export function respawn(ctx: GameContext, id: string): void {
  const others = living(ctx).map((other) => feetOf(ctx, other));
  const room = (spot: Vec3): number => Math.min(100, ...others.map((other) => distanceBetween(spot, other)));
  const position = SPAWNS.reduce((best, spot) => (room(spot) > room(best) ? spot : best));
  ctx.scene.entity.update(id, { position, hidden: false, movement: { frozen: false } });
  ctx.scene.entity.stats.set(id, "health", { current: MAX_HEALTH });
  amend(ctx, id, { returnsAt: null, shieldedUntil: ctx.time.now() + SHIELD_SECONDS });
  ctx.game.events.emit("spawned", position, { to: id });
}

export function arrive(ctx: GameContext): void {
  const taken = fighters.ids(ctx).map((id) => fighters.read(ctx, id).name);
  let number = 1;
  while (taken.includes(`Pilot ${number}`)) number++;
  enlist(ctx, ctx.player.userId, `Pilot ${number}`, "pilot");
}

export function depart(ctx: GameContext): void {
  ctx.scene.entity.despawn(ctx.player.userId);
  fighters.clear(ctx, ctx.player.userId);
}
