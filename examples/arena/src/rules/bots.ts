import { atan2, defineSystem, distanceBetween, type GameContext, lerpAngle, type Vec3 } from "@jgengine/core";
import { findCoverPoints, scorePositions } from "@jgengine/core/ai/tactics";
import { createNavMesh, defineNavAgents } from "@jgengine/core/nav/navMesh";
import { EYE_HEIGHT, enlist, eyesOf, feetOf, isAlive, respawn } from "./fighters.js";
import { WAYPOINTS } from "./level.js";
import { NAV_DATA } from "./navData.js";
import { mayReturn } from "./rounds.js";
import { land, trace } from "./shooting.js";

export const BOT_NAMES = ["Ember", "Volt", "Moss", "Orchid", "Frost"] as const;

const SPEED = 4.6;
const SIGHT = 30;
const DAMAGE = 14;
const TURN_RATE = 9;
/** At this health or less, a bot looks for cover. It hides, and is then bold for a while. */
const HURT = 50;
const COVER_RADIUS = 12;
const HIDE_SECONDS = 3.5;
const BOLD_SECONDS = 3;
const REACTION_SECONDS = 0.6;
const SHOT_SECONDS = 0.55;
/** A bot aims where its target was this long ago, so keeping on the move is a defence. */
const AIM_LAG_SECONDS = 0.07;
/** In radians, to either side. */
const AIM_ERROR = 0.05;

/** A bot's thoughts, which are kept on its blackboard. Times are game seconds. */
interface Mind {
  readonly hidesUntil: number;
  readonly target: string | null;
  readonly firesAt: number;
}

const mesh = createNavMesh(JSON.parse(NAV_DATA));
/** Walks the bots. They turn for themselves, to face whom they shoot at. */
export const legs = defineNavAgents({ mesh, speed: SPEED, turnSpeed: 0 });

const BLANK: Mind = { hidesUntil: -BOLD_SECONDS, target: null, firesAt: 0 };
const idOf = (name: string): string => `bot-${name}`;
const between = (from: Vec3, to: Vec3): Vec3 => [to[0] - from[0], to[1] - from[1], to[2] - from[2]];

export function enlistBots(ctx: GameContext): void {
  for (const name of BOT_NAMES) enlist(ctx, idOf(name), name, name);
}

/** The nearest place out of a threat's sight, beside a block. */
function findCover(ctx: GameContext, feet: Vec3, threat: Vec3): Vec3 | undefined {
  const candidates = findCoverPoints(ctx, { mesh, near: feet, radius: COVER_RADIUS, minHeight: EYE_HEIGHT });
  const [best] = scorePositions(ctx, {
    mesh,
    from: feet,
    radius: COVER_RADIUS,
    candidates: candidates.map(({ position }) => position),
    threats: [threat],
    require: ["cover"],
    eyeHeight: EYE_HEIGHT,
  });
  return best?.position;
}

/** A bot that is badly hurt hides for a while from the one it faces. Otherwise it roams from waypoint to waypoint. */
function steer(ctx: GameContext, id: string, mind: Mind): Mind {
  const now = ctx.time.now();
  const isHurt = (ctx.scene.entity.stats.get(id, "health")?.current ?? 0) <= HURT;
  if (isHurt && mind.target !== null && now >= mind.hidesUntil + BOLD_SECONDS) {
    const cover = findCover(ctx, feetOf(ctx, id), feetOf(ctx, mind.target));
    if (cover) legs.moveTo(ctx, id, cover);
    return { ...mind, hidesUntil: cover ? now + HIDE_SECONDS : now };
  }
  const status = legs.status(ctx, id);
  if (now >= mind.hidesUntil && status !== "moving" && status !== "planning") {
    legs.moveTo(ctx, id, WAYPOINTS[Math.floor(ctx.rng() * WAYPOINTS.length)]);
  }
  return mind;
}

function fire(ctx: GameContext, id: string, target: string): void {
  const eyes = eyesOf(ctx, id);
  const feet = feetOf(ctx, target);
  const velocity = ctx.scene.entity.get(target)?.velocity ?? [0, 0, 0];
  const spread = AIM_ERROR * distanceBetween(eyes, feet);
  const guess = (axis: number): number => feet[axis] - velocity[axis] * AIM_LAG_SECONDS + (2 * ctx.rng() - 1) * spread;
  land(ctx, trace(ctx, id, between(eyes, [guess(0), guess(1) + 1, guess(2)])), DAMAGE);
}

/** Wherever a bot is going, it shoots on the way at one whom it can see. */
function think(ctx: GameContext, id: string, dt: number): void {
  const { entity } = ctx.scene;
  const now = ctx.time.now();
  const feet = feetOf(ctx, id);
  const before = { ...BLANK, ...entity.blackboard.get<Mind>(id, "mind") };
  let mind = before;

  const sees = (other: string): boolean => isAlive(ctx, other) && entity.hasLineOfSight(id, other);
  if (mind.target === null || !sees(mind.target)) {
    const [target = null] = entity.inRadius(id, SIGHT, sees);
    if (target !== mind.target) mind = { ...mind, target, firesAt: now + REACTION_SECONDS };
  } else if (now >= mind.firesAt) {
    fire(ctx, id, mind.target);
    mind = { ...mind, firesAt: now + SHOT_SECONDS * (0.7 + 0.6 * ctx.rng()) };
  }
  mind = steer(ctx, id, mind);
  if (mind !== before) entity.blackboard.set(id, "mind", mind);

  const ahead = mind.target === null ? legs.state(ctx, id).path[0] : feetOf(ctx, mind.target);
  if (!ahead) return;
  const [x, , z] = between(feet, ahead);
  entity.setPose(id, { rotationY: lerpAngle(entity.get(id)?.rotationY ?? 0, atan2(x, z), TURN_RATE * dt) });
}

export const bots = defineSystem({
  id: "bots",
  update(ctx, dt) {
    for (const id of BOT_NAMES.map(idOf)) {
      if (isAlive(ctx, id)) think(ctx, id, dt);
      else legs.stop(ctx, id);
      if (!isAlive(ctx, id) && mayReturn(ctx, id)) {
        ctx.scene.entity.blackboard.delete(id, "mind");
        respawn(ctx, id);
      }
    }
  },
});
