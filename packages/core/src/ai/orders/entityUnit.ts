import { groundDistance, type Vec3 } from "../../math/vec3.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import { STATE } from "../../state/worldState.js";
import type { AiContext } from "../aiContext.js";
import { stand } from "../behaviors/entityBehaviors.js";
import type { NavAgents } from "../nav/agents/agentTypes.js";
import type { OrderUnit } from "./orderKinds.js";

/** How ordered entities fight. */
export interface OrderCombat<C> {
  /** The metres within which a unit goes after an enemy. */
  readonly sight: number;
  /** The metres within which it attacks. */
  readonly range: number;
  /** It is not asked about hidden or dead entities. */
  isEnemy(ctx: C, id: string, other: string): boolean;
  /** Called in each step that the nearest enemy is in range. Pace it with a cooldown, or scale it by `dt`. */
  attack(ctx: C, id: string, target: string, dt: number): void;
}

/** How ordered entities move and fight. */
export interface UnitConfig<C> {
  /** Metres per second, for an entity with no `walkSpeed`. Defaults to 3.5. */
  readonly speed?: number;
  /** Has them find paths and avoid each other. Without it they go straight, and slide along what is in the way. */
  readonly agents?: NavAgents;
  /** Without it, nobody fights. */
  readonly combat?: OrderCombat<C>;
}

/** An entity, as its orders see it. */
export interface EntityUnit<C> extends OrderUnit {
  readonly ctx: C;
  readonly id: string;
}

/** A unit that gains less than this share of its stride is blocked. */
const LEAST_GAIN = 0.05;
const ARRIVED = 1e-3;
/** A chase plans again only once its quarry has moved this many metres, or half the range if that is less. */
const REPLAN_METRES = 1;

/** Makes the unit of an entity, for one step. */
export function entityUnit<C extends AiContext>(ctx: C, entity: SceneEntity, config: UnitConfig<C>): EntityUnit<C> {
  const { id, position } = entity;
  const { agents, combat } = config;
  const entities = ctx.scene.entity;
  const speed = entity.movement.walkSpeed ?? config.speed ?? 3.5;

  function walk(goal: Vec3, dt: number, stopDistance: number): ReturnType<OrderUnit["moveToward"]> {
    const end = entities.moveTowardCommit(id, goal, { speed, dt, stopDistance, face: true }) ?? position;
    const left = groundDistance(end, goal);
    if (left <= stopDistance + ARRIVED) return "arrived";
    return groundDistance(position, goal) - left < LEAST_GAIN * speed * dt ? "blocked" : "moving";
  }

  function moveToward(goal: Vec3, dt: number, stopDistance: number): ReturnType<OrderUnit["moveToward"]> {
    if (!agents) return walk(goal, dt, stopDistance);
    const { status, goal: former } = agents.state(ctx, id);
    const isSame = former?.every((value, axis) => value === goal[axis]);
    if (isSame && status !== "planning" && status !== "moving") return status === "arrived" ? "arrived" : "blocked";
    if (!isSame && speed > 0) agents.moveTo(ctx, id, goal, { speed, stopDistance });
    return "moving";
  }

  function halt(): void {
    agents?.stop(ctx, id);
    stand(ctx[STATE], id);
  }

  function engage(dt: number, chase: boolean): boolean {
    if (!combat) return false;
    const isFoe = (other: string): boolean =>
      !entities.get(other)?.hidden && !entities.isDead(other) && combat.isEnemy(ctx, id, other);
    const target = entities.inRadius(id, chase ? combat.sight : combat.range).find(isFoe);
    if (target === undefined) return false;
    if ((entities.distance(id, target) as number) <= combat.range) {
      halt();
      combat.attack(ctx, id, target, dt);
      return true;
    }
    const place = (entities.get(target) as SceneEntity).position;
    const former = agents?.state(ctx, id).goal;
    const isNear = former && groundDistance(former, place) < Math.min(REPLAN_METRES, combat.range / 2);
    moveToward(isNear ? former : place, dt, 0);
    return true;
  }

  return { ctx, id, moveToward, halt, engage };
}
