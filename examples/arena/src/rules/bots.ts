import { atan2, defineSystem, distanceBetween, type GameContext, lerpAngle, type Vec3 } from "@jgengine/core";
import { enlist, eyesOf, feetOf, isAlive, respawn } from "./fighters.js";
import { WAYPOINTS } from "./level.js";
import { mayReturn } from "./rounds.js";
import { land, trace } from "./shooting.js";

export const BOT_NAMES = ["Ember", "Volt", "Moss", "Orchid", "Frost"] as const;

const SPEED = 4.6;
const SIGHT = 30;
const DAMAGE = 14;
const TURN_RATE = 9;
const LONGEST_LEG = 16;
const REACTION_SECONDS = 0.6;
const SHOT_SECONDS = 0.55;
/** A bot aims where its target was this long ago, so keeping on the move is a defence. */
const AIM_LAG_SECONDS = 0.07;
/** In radians, to either side. */
const AIM_ERROR = 0.05;

/** A bot's thoughts, which are kept on its blackboard. Times are game seconds. */
interface Mind {
  readonly goal: Vec3;
  readonly givesUpAt: number;
  readonly target: string | null;
  readonly firesAt: number;
}

const BLANK: Mind = { goal: [0, 0, 0], givesUpAt: 0, target: null, firesAt: 0 };
const idOf = (name: string): string => `bot-${name}`;
const between = (from: Vec3, to: Vec3): Vec3 => [to[0] - from[0], to[1] - from[1], to[2] - from[2]];

export function enlistBots(ctx: GameContext): void {
  for (const name of BOT_NAMES) enlist(ctx, idOf(name), name, name);
}

function pickGoal(ctx: GameContext, feet: Vec3): Vec3 {
  const origin: Vec3 = [feet[0], feet[1] + 0.3, feet[2]];
  const open = WAYPOINTS.filter((point) => {
    const maxDistance = distanceBetween(feet, point);
    if (maxDistance < 2 || maxDistance > LONGEST_LEG) return false;
    return !ctx.scene.object.raycast({ origin, direction: between(feet, point), maxDistance });
  });
  return open[Math.floor(ctx.rng() * open.length)] ?? feet;
}

function fire(ctx: GameContext, id: string, target: string): void {
  const eyes = eyesOf(ctx, id);
  const feet = feetOf(ctx, target);
  const velocity = ctx.scene.entity.get(target)?.velocity ?? [0, 0, 0];
  const spread = AIM_ERROR * distanceBetween(eyes, feet);
  const guess = (axis: number): number => feet[axis] - velocity[axis] * AIM_LAG_SECONDS + (2 * ctx.rng() - 1) * spread;
  land(ctx, trace(ctx, id, between(eyes, [guess(0), guess(1) + 1, guess(2)])), DAMAGE);
}

/** A bot roams from waypoint to waypoint, and on the way shoots at one whom it can see. */
function think(ctx: GameContext, id: string, dt: number): void {
  const { entity } = ctx.scene;
  const now = ctx.time.now();
  const feet = feetOf(ctx, id);
  const before = entity.blackboard.get<Mind>(id, "mind") ?? BLANK;
  let mind = before;

  if (now >= mind.givesUpAt || distanceBetween(feet, mind.goal) < 0.5) {
    const goal = pickGoal(ctx, feet);
    mind = { ...mind, goal, givesUpAt: now + distanceBetween(feet, goal) / SPEED + 0.3 };
  }
  const sees = (other: string): boolean => isAlive(ctx, other) && entity.hasLineOfSight(id, other);
  if (mind.target === null || !sees(mind.target)) {
    const [target = null] = entity.inRadius(id, SIGHT, sees);
    if (target !== mind.target) mind = { ...mind, target, firesAt: now + REACTION_SECONDS };
  } else if (now >= mind.firesAt) {
    fire(ctx, id, mind.target);
    mind = { ...mind, firesAt: now + SHOT_SECONDS * (0.7 + 0.6 * ctx.rng()) };
  }
  if (mind !== before) entity.blackboard.set(id, "mind", mind);

  const [x, , z] = between(feet, mind.target === null ? mind.goal : feetOf(ctx, mind.target));
  entity.setPose(id, { rotationY: lerpAngle(entity.get(id)?.rotationY ?? 0, atan2(x, z), TURN_RATE * dt) });
  entity.moveTowardCommit(id, mind.goal, { speed: SPEED, dt });
}

export const bots = defineSystem({
  id: "bots",
  update(ctx, dt) {
    for (const id of BOT_NAMES.map(idOf)) {
      if (isAlive(ctx, id)) think(ctx, id, dt);
      else if (mayReturn(ctx, id)) {
        ctx.scene.entity.blackboard.delete(id, "mind");
        respawn(ctx, id);
      }
    }
  },
});
