import type { Collider, EventQueue, RigidBody, World } from "@dimforge/rapier3d-compat";
import type { Vec3 } from "@jgengine/core";
import type { BodyHandle, BodyKind, JointHandle } from "@jgengine/core/physics/physicsBackend";
import { fromVector } from "./convert.js";
import type { Rapier } from "./loadRapier.js";

/** What is known of a body without asking Rapier. */
export interface BodyFacts {
  readonly handle: BodyHandle;
  readonly kind: BodyKind;
  readonly layers: number;
  readonly sensor: boolean;
  readonly lockRotation: boolean;
  /** The radius of a sphere about its position that holds it. */
  readonly reach: number;
}

/** One body, with its one collider. */
export interface Entry {
  readonly facts: BodyFacts;
  readonly body: RigidBody;
  readonly collider: Collider;
  /** The last step in which it was awake. */
  awakeIn: number;
  isGone: boolean;
}

/** A space between two steps. */
export interface SavedSpace {
  readonly bytes: Uint8Array;
  readonly steps: number;
  readonly bodies: readonly (readonly [
    facts: BodyFacts,
    body: number,
    isPlaced: boolean,
    isForced: boolean,
    isLulled: boolean,
  ])[];
  readonly joints: readonly (readonly [JointHandle, number])[];
  readonly removed: readonly (readonly [number, BodyFacts])[];
}

const bits = new DataView(new ArrayBuffer(8));

/** Rapier packs an index and a generation into the bits of a handle, which makes it slow as the key of a map. */
function indexOf(handle: number): number {
  bits.setFloat64(0, handle, true);
  return bits.getUint32(0, true);
}

/** A Rapier world, and its bodies and joints by our handles and by its own. */
export class Space {
  readonly world: World;
  readonly entries = new Map<BodyHandle, Entry>();
  private readonly byIndex: (Entry | undefined)[] = [];
  readonly byCollider = new Map<number, Entry>();
  readonly joints: Map<JointHandle, number>;
  /** The bodies that were added or teleported since the last step, and where to. Rapier's index lacks these. */
  readonly placed: Map<Entry, Vec3> = new Map();
  /** The bodies whose forces end with the next step. */
  readonly forced = new Set<Entry>();
  /** The bodies that were put to sleep since the last step. */
  readonly lulled = new Set<Entry>();
  /** By collider, the bodies that were removed since the last step, whose contacts end in the next. */
  readonly removed: Map<number, BodyFacts>;
  steps: number;

  constructor(
    readonly rapier: Rapier,
    saved?: SavedSpace,
  ) {
    const world = saved ? rapier.World.restoreSnapshot(saved.bytes) : new rapier.World({ x: 0, y: 0, z: 0 });
    if (!world) throw new TypeError("Rapier cannot read this snapshot. It is damaged, or of another build.");
    this.world = world;
    this.steps = saved?.steps ?? 0;
    this.joints = new Map(saved?.joints);
    this.removed = new Map(saved?.removed);
    for (const [facts, handle, isPlaced, isForced, isLulled] of saved?.bodies ?? []) {
      const body = world.getRigidBody(handle);
      const entry = this.enter(facts, body, body.collider(0));
      if (isPlaced) this.placed.set(entry, fromVector(body.translation()));
      if (isForced) this.forced.add(entry);
      if (isLulled) this.lulled.add(entry);
    }
  }

  get(handle: BodyHandle): Entry {
    return this.entries.get(handle) as Entry;
  }

  /** The entry of one of Rapier's bodies. */
  ofBody(handle: number): Entry | undefined {
    return this.byIndex[indexOf(handle)];
  }

  enter(facts: BodyFacts, body: RigidBody, collider: Collider): Entry {
    const entry = { facts, body, collider, awakeIn: 0, isGone: false };
    this.entries.set(facts.handle, entry);
    this.byIndex[indexOf(body.handle)] = entry;
    this.byCollider.set(collider.handle, entry);
    return entry;
  }

  remove(entry: Entry): void {
    const { facts, body, collider } = entry;
    this.entries.delete(facts.handle);
    this.byIndex[indexOf(body.handle)] = undefined;
    entry.isGone = true;
    this.byCollider.delete(collider.handle);
    this.placed.delete(entry);
    this.forced.delete(entry);
    this.lulled.delete(entry);
    if (this.steps > 0) this.removed.set(collider.handle, facts);
    this.world.removeRigidBody(body);
  }

  step(dt: number, queue: EventQueue): void {
    const { world } = this;
    world.timestep = dt;
    // `world.step` would go on to visit every body and collider, asleep or not, in search of soft ones.
    world.physicsPipeline.step(
      world.gravity,
      world.integrationParameters,
      world.islands,
      world.broadPhase,
      world.narrowPhase,
      world.bodies,
      world.colliders,
      world.softBodies,
      world.impulseJoints,
      world.multibodyJoints,
      world.ccdSolver,
      queue,
    );
  }

  save(): SavedSpace {
    return {
      bytes: this.world.takeSnapshot(),
      steps: this.steps,
      bodies: [...this.entries.values()].map((entry) => [
        entry.facts,
        entry.body.handle,
        this.placed.has(entry),
        this.forced.has(entry),
        this.lulled.has(entry),
      ]),
      joints: [...this.joints],
      removed: [...this.removed],
    };
  }
}
