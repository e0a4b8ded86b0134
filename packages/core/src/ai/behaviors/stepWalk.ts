import { cos, sin } from "../../math/trig.js";
import { add, addScaled, groundDistance, normalize, scale, subtract, type Vec3 } from "../../math/vec3.js";
import { leadPoint } from "../../movement/steering.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import type { AiContext } from "../aiContext.js";
import type { WalkBehavior } from "./behaviors.js";

/** How far an entity has come with its behaviour. It changes between legs, and not in each step. */
export interface Walk {
  readonly behavior: WalkBehavior;
  readonly home: Vec3;
  /** Where a wanderer is going. */
  readonly goal: Vec3 | null;
  /** The index of a patrol's next waypoint. */
  readonly leg: number;
  /** The game time until which it rests. */
  readonly restsUntil: number;
}

const DEFAULT_SPEED = 1.5;
/** A wanderer gives up on a goal that a step brings it less than this share of a stride nearer to. */
const LEAST_GAIN = 0.3;
const ARRIVED = 1e-3;

/** Moves an entity for one step. Gives its walk after that, or undefined if the behaviour has ended. */
export function stepWalk(ctx: AiContext, entity: SceneEntity, walk: Walk, dt: number): Walk | undefined {
  const { behavior } = walk;
  const { id, position } = entity;
  const { entity: entities } = ctx.scene;
  const speed = behavior.speed ?? entity.movement.walkSpeed ?? DEFAULT_SPEED;
  const walkTo = (goal: Vec3, stopDistance = 0): Vec3 =>
    entities.moveTowardCommit(id, goal, { speed, dt, stopDistance, face: true }) ?? position;
  const rest = (seconds: number): number => ctx.time.now() + seconds;

  switch (behavior.kind) {
    case "wander": {
      const goal = walk.goal ?? placeNear(walk.home, behavior.radius, ctx.rng);
      const left = groundDistance(walkTo(goal), goal);
      const goesOn = left > ARRIVED && groundDistance(position, goal) - left >= LEAST_GAIN * speed * dt;
      if (goesOn) return walk.goal ? walk : { ...walk, goal };
      return { ...walk, goal: null, restsUntil: rest((behavior.pauseSeconds ?? 2) * (0.5 + ctx.rng())) };
    }
    case "patrol": {
      const { waypoints, loop = true, pauseSeconds = 0 } = behavior;
      if (groundDistance(walkTo(waypoints[walk.leg]), waypoints[walk.leg]) > ARRIVED) return walk;
      const leg = (walk.leg + 1) % waypoints.length;
      return leg > 0 || loop ? { ...walk, leg, restsUntil: rest(pauseSeconds) } : undefined;
    }
    case "pursue": {
      const target = entities.get(behavior.target);
      if (!target) return undefined;
      const { stopDistance = 1 } = behavior;
      const gap = groundDistance(position, target.position) - stopDistance;
      const heading = normalize(subtract(leadPoint(position, speed, target), position));
      walkTo(addScaled(position, heading, Math.max(gap, 0)));
      return walk;
    }
    case "flee": {
      const threat = typeof behavior.from === "string" ? entities.get(behavior.from)?.position : behavior.from;
      if (!threat || groundDistance(position, threat) >= behavior.distance) return undefined;
      const away = normalize([position[0] - threat[0], 0, position[2] - threat[2]]);
      const heading: Vec3 = away[0] || away[2] ? away : [sin(entity.rotationY), 0, cos(entity.rotationY)];
      walkTo(add(position, scale(heading, speed * dt)));
      return walk;
    }
  }
}

function placeNear([x, y, z]: Vec3, radius: number, rng: () => number): Vec3 {
  const [angle, reach] = [2 * Math.PI * rng(), radius * Math.sqrt(rng())];
  return [x + reach * sin(angle), y, z + reach * cos(angle)];
}
