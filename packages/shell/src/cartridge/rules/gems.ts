import type { SceneEntity, Vec3 } from "@jgengine/core";
import { groundDistance, seek } from "@jgengine/core/movement/steering";
import { grounded } from "@jgengine/core/scene";
import { XP_GEM_BASE_TYPE } from "../spec.js";
import { type Play, playSound, raised } from "./parts.js";

/** Beyond this many, a new gem takes in the furthest one, so that no experience is lost. */
const MAX_GEMS = 300;

/** The `meta` of a gem. */
export interface GemMeta {
  readonly xp: number;
  readonly rarity: string;
}

const isGem = ({ name }: SceneEntity): boolean => name === XP_GEM_BASE_TYPE;
const worthOf = ({ meta }: SceneEntity): number => (meta as GemMeta | undefined)?.xp ?? 0;

export function dropGem({ ctx, spec }: Play, position: Vec3, worth: number): void {
  const gems = ctx.scene.entity.list().filter(isGem);
  let xp = worth;
  if (gems.length >= MAX_GEMS) {
    const away = (gem: SceneEntity): number => groundDistance(gem.position, position);
    const furthest = gems.reduce((a, b) => (away(b) > away(a) ? b : a));
    xp += worthOf(furthest);
    ctx.scene.entity.despawn(furthest.id);
  }
  const rarity = spec.xpGems.rarityThresholds.find(([least]) => xp >= least)?.[1] ?? spec.xpGems.defaultRarity;
  ctx.scene.entity.spawn(XP_GEM_BASE_TYPE, { position, meta: { xp, rarity } });
}

export function collectGems(play: Play, hero: Vec3, dt: number): void {
  const { ctx, spec, run } = play;
  const { entity } = ctx.scene;
  const { collectRadius, pullSpeed } = spec.xpGems;
  const reach = Math.max(run.fields.magnetRadius ?? 0, collectRadius);
  let xp = 0;
  for (const gem of entity.list().filter(isGem)) {
    const { id, position } = gem;
    const distance = groundDistance(position, hero);
    if (distance > reach) continue;
    if (distance <= collectRadius) {
      xp += worthOf(gem);
      entity.despawn(id);
    } else {
      const [x, , z] = seek(position, hero, Math.min(distance, pullSpeed * dt));
      entity.setPose(id, { position: grounded(ctx, position[0] + x, position[2] + z), dt });
    }
  }
  if (xp === 0) return;
  const gained = play.levels.grant(ctx, run.playerId, xp);
  playSound(play, gained > 0 ? spec.sounds?.levelUp : spec.sounds?.pickup);
  if (gained === 0) return;
  play.draft.earn(play.dice, run.playerId, gained);
  ctx.particles.burst({ preset: "magic", position: raised(hero, 1), speed: [3, 7] }, 60);
}
