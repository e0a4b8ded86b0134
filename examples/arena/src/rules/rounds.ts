import { defineCommand, defineStore, type GameContext, type Vec3 } from "@jgengine/core";
import { amend, bench, feetOf, fighters, RESPAWN_SECONDS, respawn } from "./fighters.js";

export const FRAG_LIMIT = 15;
const BREAK_SECONDS = 7;
const FRAG_HEALING = 25;

/** The winner's name, during the break between two rounds. */
export const winner = defineStore<string | null>("winner", null);

/** The payload of the event `frag`. */
export interface Frag {
  readonly by: string;
  readonly victim: string;
  readonly at: Vec3;
}

export function mayReturn(ctx: GameContext, id: string): boolean {
  return winner.read(ctx) === null && ctx.time.now() >= (fighters.read(ctx, id).returnsAt ?? Infinity);
}

/** A player asks to come in, so that nobody is shot while they first read the menu. */
export const enter = defineCommand({
  durable: false,
  validate: (ctx) => (mayReturn(ctx, ctx.player.userId) ? null : { reason: "not-yet" }),
  apply: (ctx) => respawn(ctx, ctx.player.userId),
});

export function scoreFrag(ctx: GameContext, by: string, victim: string): void {
  const now = ctx.time.now();
  const { name, frags } = fighters.update(ctx, by, (fighter) => ({ ...fighter, frags: fighter.frags + 1 }));
  amend(ctx, victim, { deaths: fighters.read(ctx, victim).deaths + 1 });
  bench(ctx, victim, now + RESPAWN_SECONDS);
  ctx.scene.entity.stats.delta(by, "health", FRAG_HEALING);
  ctx.game.events.emit("frag", { by, victim, at: feetOf(ctx, victim) } satisfies Frag);
  if (frags < FRAG_LIMIT) return;
  winner.write(ctx, name);
  for (const id of fighters.ids(ctx)) bench(ctx, id, now);
  ctx.time.schedule(BREAK_SECONDS, "newRound", {});
}

export const newRound = defineCommand({
  serverOnly: true,
  apply(ctx) {
    winner.write(ctx, null);
    for (const id of fighters.ids(ctx)) amend(ctx, id, { frags: 0, deaths: 0 });
  },
});
