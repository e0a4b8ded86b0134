// The chassis is a set of balls, which sweep the same at any rotation and on any backend. Each that would meet something
// in a substep becomes a contact, which lets it close the gap and go no further. What is swept is a little smaller than
// the ball, so that a shallow overlap is still measured, and pushed out of.

import { clamp } from "../../math/scalar.js";
import { add, addScaled, cross, dot, lengthOf, normalize, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import type { BodyHandle, PhysicsHit, PhysicsQueries, QueryFilter } from "../../physics/backendTypes.js";
import type { Chassis, Lever } from "./chassis.js";
import { Nearby } from "./nearby.js";
import type { VehicleImpact, VehicleStepOptions } from "./vehicleTypes.js";

/** A body that has been met. The backend leaves it where it was, so how it gives way within the step is kept here. */
interface Obstacle {
  readonly inverseMass: number;
  velocity: Vec3;
  shift: Vec3;
  impact?: VehicleImpact;
}

interface Contact {
  readonly ball: number;
  readonly hit: PhysicsHit;
  readonly obstacle: Obstacle;
  readonly gap: number;
  readonly closing: number;
  readonly out: Lever;
  readonly rubs: readonly Lever[];
}

/** The share of a ball's radius that is not swept. */
const MARGIN = 0.2;
/** A surface whose normal rises less than this is a wall. */
const WALL = 0.3;
/** A ball that ends a substep within this many metres of a surface has struck it. */
const TOUCH = 0.02;
/** An overlap of these metres is left alone, as a backend may measure no finer. */
const SLOP = 0.01;
/** In m/s. */
const DEFLECTION = 1;
const FRICTION = 0.3;
/** In m/s: the fastest that it is pushed out of an overlap, and the slowest impact that bounces. */
const PUSH_OUT = 1.5;
const LEAST_BOUNCE = 1;

/** What a vehicle's chassis runs into during one step. */
export class Bumpers {
  private contacts: Contact[] = [];
  private lookedAt: Pick<Chassis, "velocity" | "spin"> | undefined;
  private readonly nearby: Nearby;
  private inward: Vec3 = [0, -1, 0];
  private readonly obstacles = new Map<BodyHandle, Obstacle>();

  constructor(
    private readonly chassis: Chassis,
    private readonly queries: PhysicsQueries,
    filter: QueryFilter,
    private readonly options: VehicleStepOptions,
    private readonly seconds: number,
  ) {
    this.nearby = new Nearby(chassis, queries, filter, options);
  }

  get impacts(): VehicleImpact[] {
    return [...[...this.obstacles.values()].flatMap(({ impact }) => impact ?? []), ...this.nearby.kicks];
  }

  /** Whether the chassis is about to touch anything. */
  get hasContacts(): boolean {
    return this.contacts.length > 0;
  }

  /** Looks along the way that each ball is now going, and gives whether that found a new contact. */
  look(): boolean {
    const { chassis } = this;
    // Sweeps are most of a step's cost, so they are repeated only after a real deflection.
    if (this.lookedAt && chassis.differsFrom(this.lookedAt, DEFLECTION)) this.lookedAt = undefined;
    if (this.lookedAt) return false;
    this.lookedAt = { velocity: chassis.velocity, spin: chassis.spin };
    if (!this.nearby.hasObstacles(this.seconds)) return false;
    const known = this.contacts.length;
    const centres = chassis.build.balls.map((local) => add(chassis.centre, chassis.turned(local)));
    for (const [ball, centre] of centres.entries()) this.sweep(ball, centre, normalize(chassis.velocityAt(centre)));
    // A ball that skims a surface would find it late, so each also looks straight at the last one that was met.
    for (const [ball, centre] of centres.entries())
      if (!this.touches(ball, scale(this.inward, -1))) this.sweep(ball, centre, this.inward);
    return this.contacts.length > known;
  }

  /** One round of the solver. */
  solve(): void {
    for (const contact of this.contacts) {
      const { gap, obstacle, out, rubs } = contact;
      this.hold(contact, gap > 0 ? -gap / this.seconds : clamp((-0.2 * (gap + SLOP)) / this.seconds, 0, PUSH_OUT));
      const limit = FRICTION * out.impulse;
      for (const rub of rubs) {
        const sliding = this.chassis.speedAlong(rub) - dot(obstacle.velocity, rub.way);
        this.chassis.push(rub, clamp(rub.impulse - sliding / rub.give, -limit, limit));
      }
    }
  }

  /** Ends a substep, once the chassis has moved: what it reached, it now stops at or bounces off. */
  finish(rounds: number): void {
    const { chassis, seconds } = this;
    for (const obstacle of this.obstacles.values())
      obstacle.shift = addScaled(obstacle.shift, obstacle.velocity, seconds);
    const struck = this.contacts.filter(
      ({ closing, gap }) => closing > LEAST_BOUNCE && closing * seconds > gap - TOUCH,
    );
    for (let round = 0; round < rounds; round++) {
      for (const contact of struck) this.hold(contact, chassis.build.config.restitution * contact.closing);
    }
    for (const { hit, obstacle, closing, out } of this.contacts) {
      if (out.impulse === 0) continue;
      const { impact } = obstacle;
      const { body, point, normal } = hit;
      const hardest = impact && impact.speed >= closing ? impact : { body, point, normal, speed: Math.max(closing, 0) };
      obstacle.impact = { ...hardest, impulse: (impact?.impulse ?? 0) + out.impulse };
    }
    this.contacts = [];
    this.lookedAt = undefined;
  }

  private touches(ball: number, normal: Vec3): boolean {
    return this.contacts.some((contact) => contact.ball === ball && dot(contact.hit.normal, normal) > 0.99);
  }

  private sweep(ball: number, position: Vec3, direction: Vec3): void {
    if (lengthOf(direction) === 0) return;
    const { chassis } = this;
    const { radius } = chassis.build;
    const margin = MARGIN * radius;
    const shape = { kind: "sphere", radius: radius - margin } as const;
    const maxDistance = Math.max(0, dot(chassis.velocityAt(position), direction)) * this.seconds + 2 * margin;
    const found = this.queries.shapecast({ ...this.nearby.filter, shape, position, direction, maxDistance });
    const hit = found?.distance === 0 ? this.wayOut(found) : found;
    if (!hit || this.touches(ball, hit.normal)) return;
    const { normal } = hit;
    const obstacle = this.obstacleOf(hit.body);
    const surface = addScaled(position, normal, -radius);
    // A wall pushes at the height of the centre of mass, or each crash would be a somersault.
    const point: Vec3 = Math.abs(normal[1]) < WALL ? [surface[0], chassis.centre[1], surface[2]] : surface;
    const across = normalize(cross(normal, Math.abs(normal[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0]));
    this.inward = scale(normal, -1);
    this.contacts.push({
      ball,
      hit,
      obstacle,
      gap: -hit.distance * dot(direction, normal) - margin - dot(obstacle.shift, normal),
      closing: dot(subtract(obstacle.velocity, chassis.velocityAt(point)), normal),
      out: chassis.leverAt(point, normal),
      rubs: obstacle.inverseMass > 0 ? [] : [across, cross(normal, across)].map((way) => chassis.leverAt(point, way)),
    });
  }

  /** Deep in a body that gives way, all balls leave it by one way. Their own normals would fight, and fling both. */
  private wayOut(hit: PhysicsHit): PhysicsHit {
    const other = this.obstacleOf(hit.body).inverseMass > 0 && this.queries.body(hit.body);
    if (!other) return hit;
    const [x, , z] = subtract(this.chassis.centre, other.position);
    return { ...hit, normal: x * x + z * z > 1e-6 ? normalize([x, 0, z]) : this.chassis.turned([1, 0, 0]) };
  }

  /** Pushes a contact until it parts at no less than a speed. */
  private hold({ obstacle, out }: Contact, least: number): void {
    const parting = this.chassis.speedAlong(out) - dot(obstacle.velocity, out.way);
    const total = Math.max(0, out.impulse + (least - parting) / (out.give + obstacle.inverseMass));
    obstacle.velocity = addScaled(obstacle.velocity, out.way, (out.impulse - total) * obstacle.inverseMass);
    this.chassis.push(out, total);
  }

  private obstacleOf(body: BodyHandle): Obstacle {
    const obstacle = this.obstacles.get(body) ?? {
      inverseMass: 1 / (this.options.massOf?.(body) ?? Infinity),
      velocity: this.queries.body(body)?.velocity ?? ZERO,
      shift: ZERO,
    };
    this.obstacles.set(body, obstacle);
    return obstacle;
  }
}
