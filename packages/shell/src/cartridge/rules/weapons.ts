import { atan2, cos, distanceBetween, lerp, type Vec3 } from "@jgengine/core";
import { getOwn, TIME_EPSILON } from "@jgengine/core/internal";
import { groundDistance } from "@jgengine/core/movement/steering";
import { type BoltFx, type CartridgeAbilitySlot, type CartridgeWeapon, HIT_EFFECT, leveled } from "../spec.js";
import { enemiesNear } from "./enemies.js";
import { type Play, playSound, raised } from "./parts.js";
import { bolts, pulses, readyAt } from "./runState.js";

/** Bolts and blades fly this many metres over the ground. */
export const WEAPON_HEIGHT = 0.8;
/** A bolt whose target has gone turns to another within this many metres, or else ends. */
const RETARGET_RADIUS = 5;

type Orbit = Extract<CartridgeWeapon, { kind: "orbit" }>;

const cooldownOf = (weapon: CartridgeWeapon, level: number): number => leveled(weapon.cooldownMs, level) / 1000;

export function bladesOf(weapon: Orbit, level: number): number {
  return Math.floor(leveled(weapon.blades, level));
}

export function weaponSlots({ ctx, spec, run }: Play): CartridgeAbilitySlot[] {
  return Object.entries(spec.weapons).map(([id, weapon]) => {
    const level = run.weaponLevel(id);
    const left = Math.max(0, (getOwn(readyAt.read(ctx), id) ?? 0) - run.playingSeconds);
    return { id, label: weapon.label ?? id, level, cooldownFraction: Math.min(1, left / cooldownOf(weapon, level)) };
  });
}

export function advanceWeapons(play: Play, hero: Vec3, dt: number): void {
  const { ctx, run } = play;
  const now = run.playingSeconds;
  if (run.bolts.length > 0) bolts.update(ctx, (all) => all.flatMap((bolt) => fly(play, bolt, dt)));
  const spreading = run.pulses.filter(({ bornAt, durationSeconds }) => now < bornAt + durationSeconds);
  if (spreading.length < run.pulses.length) pulses.write(ctx, spreading);

  for (const [id, weapon] of Object.entries(play.spec.weapons)) {
    const due = getOwn(readyAt.read(ctx), id) ?? now;
    const level = now + TIME_EPSILON < due ? 0 : run.weaponLevel(id);
    if (level === 0 || !fire(play, id, level, hero)) continue;
    // Counted from when it was due, so that the rate does not depend on the length of a step.
    const next = (now - due < dt ? due : now) + cooldownOf(weapon, level);
    readyAt.update(ctx, (times) => ({ ...times, [id]: next }));
  }
}

/** False if it held its fire, for want of a target. */
function fire(play: Play, weaponId: string, level: number, hero: Vec3): boolean {
  const { ctx, run } = play;
  const weapon = play.spec.weapons[weaponId];
  const damage = leveled(weapon.damage, level) * Math.max(0, run.fields.damageMultiplier ?? 1);
  if (weapon.kind === "projectile") {
    const targets = enemiesNear(play, hero, weapon.range).slice(0, Math.floor(leveled(weapon.count ?? 1, level)));
    if (targets.length === 0) return false;
    const from = raised(hero, WEAPON_HEIGHT);
    const fired = targets.map(({ id }) => ({ weaponId, targetId: id, damage, from, position: from }));
    bolts.update(ctx, (all) => [...all, ...fired]);
  } else if (weapon.kind === "orbit") {
    const struck = sweep(play, weapon, level, hero);
    for (const id of struck) hit(play, id, damage);
    if (struck.length === 0) return true;
  } else if (weapon.kind === "pulse") {
    const radius = leveled(weapon.radius, level);
    const near = enemiesNear(play, hero, radius);
    if (near.length === 0) return false;
    for (const { id, position } of near) hit(play, id, damage * (1 - groundDistance(position, hero) / radius));
    const { durationSeconds } = weapon;
    const ring = { weaponId, position: hero, radius, bornAt: run.playingSeconds, durationSeconds };
    pulses.update(ctx, (all) => [...all, ring]);
  } else {
    const { playerId } = run;
    weapon.fire(ctx, run, { weaponId, playerId, level, damage, hit: (id, amount = damage) => hit(play, id, amount) });
  }
  playSound(play, weapon.sound);
  return true;
}

/** The enemies near the arcs that the blades have covered in the last cooldown, so that no speed skips one. */
function sweep(play: Play, weapon: Orbit, level: number, hero: Vec3): string[] {
  const { hitRadius, angularSpeed } = weapon;
  const radius = leveled(weapon.radius, level);
  const spacing = (2 * Math.PI) / bladesOf(weapon, level);
  const swept = angularSpeed * Math.min(cooldownOf(weapon, level), play.run.playingSeconds);
  return enemiesNear(play, hero, radius + hitRadius).flatMap(({ id, position }) => {
    const turn = angularSpeed * play.run.playingSeconds - atan2(position[0] - hero[0], position[2] - hero[2]);
    const behind = ((turn % spacing) + spacing) % spacing;
    const angle = Math.max(0, Math.min(behind - swept, spacing - behind));
    const out = groundDistance(position, hero);
    return out * out + radius * radius - 2 * out * radius * cos(angle) <= hitRadius * hitRadius ? [id] : [];
  });
}

function fly(play: Play, bolt: BoltFx, dt: number): BoltFx[] {
  const { entity } = play.ctx.scene;
  const weapon = getOwn(play.spec.weapons, bolt.weaponId);
  const from = bolt.position;
  const first = entity.get(bolt.targetId);
  const target = first && !entity.isDead(first.id) ? first : enemiesNear(play, from, RETARGET_RADIUS)[0];
  if (!target || weapon?.kind !== "projectile") return [];
  const goal = raised(target.position, WEAPON_HEIGHT);
  const share = (weapon.speed * dt) / distanceBetween(from, goal);
  if (share >= 1) {
    hit(play, target.id, bolt.damage);
    return [];
  }
  const position: Vec3 = [lerp(from[0], goal[0], share), lerp(from[1], goal[1], share), lerp(from[2], goal[2], share)];
  return [{ ...bolt, targetId: target.id, from, position }];
}

function hit({ ctx, run }: Play, to: string, amount: number): void {
  const { entity } = ctx.scene;
  const [result] = entity.effect({ from: run.playerId, to, effect: HIT_EFFECT, amount });
  if (!result || amount < 0.5) return;
  entity.floatText({ instanceId: to, text: String(Math.round(amount)), kind: "damage" });
  if (!result.lethal) entity.hitReaction({ from: run.playerId, to, strength: 0.5 });
}
