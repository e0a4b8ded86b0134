import { defineCommand, defineKeyedStore, type GameContext, type LoopPlayer, type Vec3 } from "@jgengine/core";
import { z } from "zod";
import { packBag } from "./bag.js";
import { VILLAGER_KINDS } from "./catalog.js";
import type { Spot } from "./nearby.js";
import { heightAt } from "./terrain.js";

export const MAX_NAME_LENGTH = 20;

/** Where newcomers stand, in turn. Each faces a tree of its own. */
export const ARRIVAL_SPOTS: readonly Spot[] = [5, -5, 12, -12].map((x) => ({ x, z: -8 }));

const FIRST_NAMES = ["Hazel", "Rowan", "Clover", "Alder", "Fern", "Aspen", "Poppy", "Reed", "Willow", "Sorrel"];

/** Everybody who has ever come, so that a building can name an owner who is away. */
export const names = defineKeyedStore("names", "Someone");

/** What the avatar of each absent player was, and where. */
export const absences = defineKeyedStore<{ kind: string; position: Vec3; rotationY: number } | null>("absences", null, {
  serverOnly: true,
});

export function arrive(ctx: GameContext, { userId }: LoopPlayer): void {
  const { kind, position, rotationY } = absences.read(ctx, userId) ?? welcome(ctx, userId);
  absences.clear(ctx, userId);
  packBag(ctx, userId);
  ctx.scene.entity.spawn(kind, { id: userId, role: "player", position, rotationY, movement: { walkSpeed: 6 } });
}

export function depart(ctx: GameContext, { userId }: LoopPlayer): void {
  const avatar = ctx.scene.entity.get(userId);
  if (avatar)
    absences.write(ctx, userId, { kind: avatar.name, position: avatar.position, rotationY: avatar.rotationY });
  ctx.scene.entity.despawn(userId);
}

function welcome(ctx: GameContext, userId: string): { kind: string; position: Vec3; rotationY: number } {
  const earlier = names.ids(ctx).length;
  const round = Math.floor(earlier / FIRST_NAMES.length);
  names.write(ctx, userId, FIRST_NAMES[earlier % FIRST_NAMES.length] + (round > 0 ? ` ${round + 1}` : ""));
  const { x, z } = ARRIVAL_SPOTS[earlier % ARRIVAL_SPOTS.length];
  return { kind: VILLAGER_KINDS[earlier % VILLAGER_KINDS.length], position: [x, heightAt(x, z), z], rotationY: 0 };
}

export const rename = defineCommand({
  input: z.object({
    name: z
      .string()
      .trim()
      .max(MAX_NAME_LENGTH, `use at most ${MAX_NAME_LENGTH} characters`)
      .regex(/[\p{L}\p{N}\p{S}]/u, "use at least one letter, digit or symbol")
      .regex(/^[^\p{Cc}\p{Bidi_Control}]*$/u, "leave out control characters"),
  }),
  apply: (ctx, { name }) => names.write(ctx, ctx.player.userId, name),
});
