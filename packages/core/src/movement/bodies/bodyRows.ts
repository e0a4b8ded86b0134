// The state of a world's bodies. An entity's own row holds its body, pose and velocity, so these reach whoever sees it.
// The rest is in tables by entity id, which stay on the host.

import type { Pose } from "../../math/pose.js";
import { quatFromAngles, rotate } from "../../math/quat.js";
import { clamp } from "../../math/scalar.js";
import { add, type Vec3, ZERO } from "../../math/vec3.js";
import type { BodyMotion } from "../../physics/backendTypes.js";
import { MAX_QUANTITY } from "../../physics/checkVectors.js";
import type { GameContextContent } from "../../state/content.js";
import type { EntityFollower } from "../../state/entityTable.js";
import type { Traits } from "../../state/entityTraits.js";
import type { EntityBody } from "../../state/sceneTypes.js";
import type { Table } from "../../state/table.js";
import { ENTITY_PREFIX, type WorldState } from "../../state/worldState.js";
import { type CheckedBody, checkEntityBody } from "./checkEntityBody.js";

/** An entity's x, y, z, yaw, pitch and roll. */
export type FullPose = Required<Pose>;

/** A push that waits for the next step. Of an impulse only the turn waits, as its velocity is written at once. */
export interface Push {
  readonly kind: "turn" | "force" | "torque";
  readonly by: Vec3;
  readonly at?: Vec3;
}

/** Whether two lists hold the same numbers. */
export function sameNumbers(a: readonly number[], b: readonly number[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Where a body is whose entity has this pose. */
export function placeOf(pose: FullPose, offset: Vec3): Pick<BodyMotion, "position" | "rotation"> {
  const rotation = quatFromAngles(pose[4], pose[3], pose[5]);
  return { position: add([pose[0], pose[1], pose[2]], rotate(rotation, offset)), rotation };
}

/** Reads bodies from a world's state, and tells of each write or undo that touches one. */
export class BodyRows implements EntityFollower {
  /** Angular velocities, where they are not zero. Each step writes many, and an object freezes faster than an array. */
  readonly spins: Table<{ readonly x: number; readonly y: number; readonly z: number }>;
  /** The pose that a body fell asleep in. It sleeps while it is still there, so a teleport needs no write to wake it. */
  readonly sleeps: Table<FullPose>;
  readonly pushes: Table<readonly Push[]>;
  /** The entities that have a body. */
  readonly bodies = new Map<string, CheckedBody>();
  /** Unset while a step writes its own results. */
  onChange: ((id: string) => void) | undefined;
  /** Hears of the kind of each entity that comes or changes, and with none of one that goes. */
  onRecast: ((id: string, kind: string | undefined) => void) | undefined;

  private readonly hasBody: boolean[] = [];
  private readonly ofKinds = new Map<string, CheckedBody>();
  private readonly own = new WeakMap<EntityBody, CheckedBody>();

  constructor(
    readonly state: WorldState,
    private readonly content: GameContextContent,
  ) {
    this.spins = this.table("spins");
    this.sleeps = this.table("sleeps");
    this.pushes = this.table("pushes");
    state.entities.follower = this;
  }

  recast(slot: number, id: string, traits: Traits | undefined): void {
    const body = traits && this.resolve(id, traits);
    this.onRecast?.(id, traits?.name);
    this.hasBody[slot] = body !== undefined;
    if (body) this.bodies.set(id, body);
    else if (!this.bodies.delete(id)) return;
    this.onChange?.(id);
  }

  moved(slot: number): void {
    const id = this.onChange && this.hasBody[slot] ? this.state.entities.ids[slot] : undefined;
    if (id !== undefined) this.onChange?.(id);
  }

  /** The slot of an entity that is known to be there. */
  slotOf(id: string): number {
    return this.state.entities.slots.get(id) as number;
  }

  poseOf(id: string): FullPose {
    return this.state.entities.transformAt(this.slotOf(id));
  }

  /** The motion of an entity's body, whose position is the entity's moved by `offset`. */
  motionOf(id: string, { offset, properties }: Pick<CheckedBody, "offset" | "properties">): BodyMotion {
    const pose = this.poseOf(id);
    const slot = this.slotOf(id);
    const speed = (axis: number): number =>
      clamp(this.state.entities.velocity.read(slot, axis), -MAX_QUANTITY, MAX_QUANTITY);
    const velocity: Vec3 = properties.kind === "static" ? ZERO : [speed(0), speed(1), speed(2)];
    const isDynamic = properties.kind === "dynamic";
    const spin = isDynamic ? this.spins.get(id) : undefined;
    const sleptAt = isDynamic ? this.sleeps.get(id) : undefined;
    return {
      ...placeOf(pose, offset),
      velocity,
      angularVelocity: spin ? [spin.x, spin.y, spin.z] : ZERO,
      sleeping: sleptAt !== undefined && sameNumbers(sleptAt, pose) && sameNumbers(velocity, ZERO),
    };
  }

  setSpin(id: string, x: number, y: number, z: number): void {
    this.spins.put(id, x === 0 && y === 0 && z === 0 ? undefined : Object.freeze({ x: x + 0, y: y + 0, z: z + 0 }));
  }

  private resolve(id: string, { name, body }: Traits): CheckedBody | undefined {
    if (body === null) return undefined;
    const known = body ? this.own.get(body) : this.ofKinds.get(name);
    if (known) return known;
    const given = body ?? this.content.entityById?.(name)?.body;
    if (given === undefined) return undefined;
    const owner = body ? `entity ${JSON.stringify(id)}` : `kind ${JSON.stringify(name)}`;
    const checked = checkEntityBody(`${owner}: body`, given);
    if (body) this.own.set(body, checked);
    else this.ofKinds.set(name, checked);
    return checked;
  }

  private table<T>(name: string): Table<T> {
    const table = this.state.table<T>({ name: `${ENTITY_PREFIX}physics:${name}`, visibility: "nobody" });
    table.onAssign = (id) => this.onChange?.(id);
    return table;
  }
}
