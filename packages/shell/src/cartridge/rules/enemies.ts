import { atan2, cos, type SceneEntity, sin, type Vec3 } from "@jgengine/core";
import { TIME_EPSILON } from "@jgengine/core/internal";
import { groundDistance, seek, separation } from "@jgengine/core/movement/steering";
import { grounded } from "@jgengine/core/scene";
import { HIT_EFFECT } from "../spec.js";
import { dropGem } from "./gems.js";
import { type Play, playSound, raised } from "./parts.js";
import { status } from "./runState.js";

/** Chasers keep this many metres from each other, so that a horde does not become one body. */
const ELBOW_ROOM = 1.3;
const NEXT_CONTACT = "cartridge.nextContact";

/** Every entity of a declared kind of enemy, whoever spawned it. */
function enemiesOf({ ctx, spec }: Play): SceneEntity[] {
  return ctx.scene.entity.list().filter(({ name }) => Object.hasOwn(spec.enemies, name));
}

/** The living enemies within a radius, nearest first. */
export function enemiesNear({ ctx, spec }: Play, centre: Vec3 | string, radius: number): SceneEntity[] {
  const { entity } = ctx.scene;
  return entity
    .inRadius(centre, radius)
    .map((id) => entity.get(id) as SceneEntity)
    .filter(({ id, name }) => Object.hasOwn(spec.enemies, name) && !entity.isDead(id));
}

export function spawnEnemies(play: Play, hero: Vec3, dt: number): void {
  const { ctx, dice, run, director } = play;
  const { placement } = play.spec.spawning;
  const onRing = (radius: number, angle: number): Vec3 =>
    grounded(ctx, hero[0] + sin(angle) * radius, hero[2] + cos(angle) * radius);
  for (const { entryId } of director.advance(dice, dt, { alive: enemiesOf(play).length, players: 1 })) {
    const position =
      placement.kind === "ring" ? onRing(placement.radius, dice.rng() * 2 * Math.PI) : placement.position(ctx, run);
    ctx.scene.entity.spawn(entryId, { position });
  }
}

export function advanceEnemies(play: Play, hero: Vec3, dt: number): void {
  const { contactRadius } = play.spec.combat;
  for (const enemy of enemiesOf(play)) {
    if (play.ctx.scene.entity.isDead(enemy.id)) continue;
    const isChaser = play.spec.enemies[enemy.name].behavior !== "none" && !enemy.movement?.frozen;
    const position = isChaser ? chase(play, enemy, hero, dt) : enemy.position;
    if (groundDistance(position, hero) <= contactRadius) strike(play, enemy);
  }
}

function chase(play: Play, { id, name, position, movement }: SceneEntity, hero: Vec3, dt: number): Vec3 {
  const speed = movement?.walkSpeed ?? play.spec.enemies[name].walkSpeed;
  const gap = groundDistance(position, hero) - 0.8 * play.spec.combat.contactRadius;
  const toward = seek(position, hero, Math.max(0, Math.min(speed, gap / dt)));
  const neighbours = enemiesNear(play, id, ELBOW_ROOM).map((other) => other.position);
  const apart = separation(position, neighbours, ELBOW_ROOM, 2 * speed);
  const goal: Vec3 = [
    position[0] + (toward[0] + apart[0]) * dt,
    position[1],
    position[2] + (toward[2] + apart[2]) * dt,
  ];
  const { entity } = play.ctx.scene;
  const reached = entity.moveTowardCommit(id, goal, { speed, dt }) ?? position;
  entity.setPose(id, { rotationY: atan2(hero[0] - reached[0], hero[2] - reached[2]) });
  return reached;
}

function strike(play: Play, { id, name }: SceneEntity): void {
  const { ctx, run, spec } = play;
  const { entity } = ctx.scene;
  const { damage, intervalSeconds } = spec.enemies[name].contact;
  if (damage === 0 || run.playingSeconds + TIME_EPSILON < (entity.blackboard.get<number>(id, NEXT_CONTACT) ?? 0))
    return;
  entity.blackboard.set(id, NEXT_CONTACT, run.playingSeconds + intervalSeconds);
  if (entity.effect({ from: id, to: run.playerId, effect: HIT_EFFECT, amount: damage }).length === 0) return;
  entity.hitReaction({ from: id, to: run.playerId, strength: 0.4 });
  status.update(ctx, (now) => ({ ...now, lastHitBy: name }));
  playSound(play, spec.sounds?.hurt);
}

/** Counts each dead enemy as a kill, whatever killed it, and leaves a gem in its place. */
export function reapEnemies(play: Play): void {
  const { ctx, spec, run } = play;
  const dead = enemiesOf(play).filter(({ id }) => ctx.scene.entity.isDead(id));
  if (dead.length === 0) return;
  for (const { id, name, position } of dead) {
    const { xp, color = "#ffd9a0" } = spec.enemies[name];
    ctx.scene.entity.despawn(id);
    ctx.particles.burst({ preset: "sparks", position: raised(position, 0.6), color, size: [0.3, 0.05] }, 14);
    if (xp > 0) dropGem(play, position, xp);
  }
  status.update(ctx, (now) => ({ ...now, kills: now.kills + dead.length }));
  play.leaderboard?.add(ctx, run.playerId, dead.length);
  playSound(play, spec.sounds?.kill);
}
