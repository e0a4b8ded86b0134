import { checkCallbacks, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { type Outcome, refuse } from "../../base/result.js";
import { namedEntries } from "../../codec/namedEntries.js";
import { atan2 } from "../../math/trig.js";
import { add, lengthOf, normalize, scale, type Vec3 } from "../../math/vec3.js";
import { TIME_EPSILON } from "../../sim/simLoop.js";
import type { System } from "../../sim/systems.js";
import { isPosition } from "../../state/checkPosition.js";
import { ENTITY_PREFIX, STATE } from "../../state/worldState.js";
import { partTable } from "../partContext.js";
import { systemGuard } from "../systemGuard.js";
import type { CombatContext } from "./combatContext.js";
import { audienceAt } from "./cues.js";
import { type Impact, sweep } from "./sweep.js";

/** The end of one projectile's flight. */
export interface ProjectileHit extends Impact {
  readonly projectileId: string;
  readonly kind: string;
  readonly from: string | null;
}

/** A kind of projectile. In flight it is an entity of that kind, which clients see like any other. */
export interface ProjectileDefinition<C> {
  /** Metres per second. */
  readonly speed: number;
  /** Metres per second squared along Y, so that -9.8 makes it fall. Defaults to 0. */
  readonly gravity?: number;
  /** Game seconds, after which it vanishes. Defaults to 5. */
  readonly lifetimeSeconds?: number;
  /** Metres by which it may miss an entity that has no `colliders`, and yet hit. Defaults to 0. */
  readonly radius?: number;
  /** It hits only the entities that can receive this effect, and flies through the rest. Defaults to `"damage"`. */
  readonly effect?: string;
  /** How much of the effect a hit deals. By default none, which leaves it to `onHit`. */
  readonly amount?: number;
  /** Narrows whom it hits, to spare friends. It never hits its shooter. */
  hits?(ctx: C, id: string, from: string | null): boolean;
  onHit?(ctx: C, hit: ProjectileHit): void;
}

/** How a projectile starts. */
export interface ProjectileShot {
  /** The shooter, who is credited with what it kills. */
  readonly from?: string;
  /** Defaults to 1.5 m above the shooter's position. Never take it from a client. */
  readonly origin?: Vec3;
  /** Of any length but zero. It may come straight from a client. */
  readonly direction: Vec3;
}

/** A game's projectiles. It holds no state. */
export interface Projectiles<C> {
  /** For the game's `systems`. */
  readonly system: System<C>;
  /** Gives the id of its entity, or refuses with `unknown-projectile`, `invalid-direction` or `unknown-entity`. */
  fire(ctx: C, kind: string, shot: ProjectileShot): Outcome<{ id: string }>;
}

/** What a projectile's entity does not say, and clients need not know. */
interface Flight {
  readonly from: string | null;
  readonly endsAt: number;
}

const KEYS = ["speed", "gravity", "lifetimeSeconds", "radius", "effect", "amount", "hits", "onHit"];
const MUZZLE: Vec3 = [0, 1.5, 0];

/** Makes what `defineProjectiles` gives, for any context. */
export function createProjectiles<C extends CombatContext>(
  definitions: Readonly<Record<string, ProjectileDefinition<C>>>,
): Projectiles<C> {
  const byKind = new Map(namedEntries("What defineProjectiles takes", definitions));
  for (const [kind, definition] of byKind) checkProjectile(`defineProjectiles: ${kind}`, definition);
  const guard = systemGuard("defineProjectiles");
  const flightsOf = partTable<Flight>(`${ENTITY_PREFIX}projectiles`, "nobody");

  /** Moves one projectile on, and gives whether it is still in flight. */
  function fly(ctx: C, id: string, { from, endsAt }: Flight, dt: number): boolean {
    const { entity } = ctx.scene;
    const projectile = entity.get(id);
    const definition = projectile && byKind.get(projectile.name);
    if (!definition) return false;
    const { gravity = 0, radius = 0, effect = "damage", amount, hits } = definition;
    const { name: kind, position, velocity } = projectile;
    // Its mean velocity over the step, so that it keeps to the same parabola at any rate.
    const next = add(position, scale(add(velocity, [0, (gravity * dt) / 2, 0]), dt));
    if (!isPosition(next)) return false;
    const isTarget = (other: string): boolean =>
      other !== from && other !== id && entity.canReceive(other, effect) && (hits?.(ctx, other, from) ?? true);
    const impact = sweep(ctx, position, next, radius, isTarget);
    if (!impact) {
      entity.update(id, { position: next, velocity: add(velocity, [0, gravity * dt, 0]) });
      return ctx.time.now() < endsAt - TIME_EPSILON;
    }
    const hit: ProjectileHit = { ...impact, projectileId: id, kind, from };
    const victim = impact.surface === "entity" ? impact.instanceId : undefined;
    ctx.game.events.emit("projectile.hit", hit, audienceAt(entity, hit.point, victim));
    if (victim !== undefined && amount !== undefined)
      entity.effect({ to: victim, from: from ?? undefined, effect, amount });
    definition.onHit?.(ctx, hit);
    return false;
  }

  return {
    system: {
      id: "projectiles",
      create: guard.create,
      update(ctx, dt) {
        for (const [id, flight] of dt > 0 ? flightsOf(ctx).entries() : []) {
          let isFlying = false;
          // By itself, so that one whose `onHit` throws neither stops the others nor hits for ever.
          ctx[STATE].journal.attempt("a projectile", () => {
            isFlying = fly(ctx, id, flight, dt);
          });
          if (!isFlying) ctx.scene.entity.despawn(id);
        }
      },
    },
    fire(ctx, kind, shot) {
      guard.require(ctx);
      checkOptions("projectiles.fire", shot, ["from", "origin", "direction"]);
      const { entity } = ctx.scene;
      const { from = null, direction } = shot;
      const definition = byKind.get(kind);
      if (!definition) return refuse("unknown-projectile");
      if (!isPosition(direction) || lengthOf(direction) < 1e-9) return refuse("invalid-direction");
      const shooter = from === null ? null : entity.get(from);
      const position = shot.origin ?? (shooter && add(shooter.position, MUZZLE));
      if (!position) return refuse("unknown-entity");
      const velocity = scale(normalize(direction), definition.speed);
      return ctx[STATE].journal.transact(() => {
        const id = entity.spawn(kind, { position, rotationY: atan2(velocity[0], velocity[2]) });
        entity.update(id, { velocity });
        flightsOf(ctx).set(id, { from, endsAt: ctx.time.now() + (definition.lifetimeSeconds ?? 5) });
        return { ok: true, id };
      });
    },
  };
}

function checkProjectile<C>(path: string, definition: ProjectileDefinition<C>): void {
  checkOptions(path, definition, KEYS);
  checkNumber(`${path}.speed`, definition.speed, 0.001, 10_000);
  checkNumber(`${path}.gravity`, definition.gravity ?? 0, -1000, 1000);
  checkNumber(`${path}.lifetimeSeconds`, definition.lifetimeSeconds ?? 5, 0.001, 600);
  checkNumber(`${path}.radius`, definition.radius ?? 0, 0, 100);
  checkNumber(`${path}.amount`, definition.amount ?? 0, 0);
  checkString(`${path}.effect`, definition.effect ?? "");
  checkCallbacks(`${path}.`, definition, ["hits", "onHit"]);
}
