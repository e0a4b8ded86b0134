import type { EventQueue, RigidBody } from "@dimforge/rapier3d-compat";
import type { Vec3 } from "@jgengine/core";
import type {
  BodyHandle,
  BodyMotion,
  ContactEvent,
  JointHandle,
  PhysicsSolver,
  Quat,
  SolverBody,
  SolverJoint,
} from "@jgengine/core/physics/physicsBackend";
import { addBody } from "./addBody.js";
import { addJoint } from "./addJoint.js";
import { fromRotation, fromVector, STILL, toRotation, toVector } from "./convert.js";
import { drainContacts } from "./drainContacts.js";
import type { Rapier } from "./loadRapier.js";
import { MovedBodies } from "./movedBodies.js";
import { overlap, raycast, shapecast } from "./queries.js";
import { lull, settleNewSleepers, wakeBesideWakers, wakeStepped } from "./sleepers.js";
import { type SavedSpace, Space } from "./space.js";

/** Rapier behind core's solver interface, which has checked all that comes in. */
export class RapierSolver implements PhysicsSolver {
  private space: Space;
  private moved: MovedBodies;
  private readonly queue: EventQueue;
  /** Whether a kinematic body is to travel in the next step. */
  private hasTravels = false;

  constructor(private readonly rapier: Rapier) {
    this.space = new Space(rapier);
    this.moved = new MovedBodies(this.space);
    this.queue = new rapier.EventQueue(true);
  }

  setGravity(gravity: Vec3): void {
    this.space.world.gravity = toVector(gravity);
    for (const { facts } of this.space.entries.values()) if (facts.kind === "dynamic") this.wake(facts.handle);
  }

  addBody(handle: BodyHandle, body: SolverBody): void {
    this.moved.expect(addBody(this.space, handle, body), body.kind === "dynamic" && !body.sleeping);
  }

  removeBody(handle: BodyHandle): void {
    const entry = this.space.get(handle);
    this.moved.expect(entry, false);
    this.space.remove(entry);
  }

  body(handle: BodyHandle): BodyMotion {
    const { body, facts } = this.space.get(handle);
    return {
      position: fromVector(body.translation()),
      rotation: fromRotation(body.rotation()),
      velocity: fromVector(body.linvel()),
      angularVelocity: fromVector(body.angvel()),
      sleeping: facts.kind === "dynamic" && body.isSleeping(),
    };
  }

  setMotion(handle: BodyHandle, motion: Partial<BodyMotion> & { readonly sleeping: boolean }): void {
    const entry = this.space.get(handle);
    const { body, collider, facts } = entry;
    const { position, rotation, velocity, angularVelocity } = motion;
    if (facts.kind === "kinematic" && (velocity || angularVelocity))
      body.setBodyType(this.rapier.RigidBodyType.KinematicVelocityBased, true);
    // A collider follows its body only in a step, and queries cannot wait for one.
    for (const part of [body, collider]) {
      if (position) part.setTranslation(toVector(position), false);
      if (rotation) part.setRotation(toRotation(rotation), false);
    }
    if (position || rotation) this.space.placed.set(entry, position ?? fromVector(body.translation()));
    if (velocity) body.setLinvel(toVector(velocity), false);
    if (angularVelocity) body.setAngvel(facts.lockRotation ? STILL : toVector(angularVelocity), false);
    if (facts.kind === "dynamic") this.moved.expect(entry, !motion.sleeping);
    if (facts.kind === "dynamic" && motion.sleeping) lull(this.space, entry);
    else if (facts.kind !== "static") body.wakeUp();
  }

  moveKinematic(handle: BodyHandle, position: Vec3, rotation: Quat | undefined): void {
    const { body } = this.space.get(handle);
    body.setBodyType(this.rapier.RigidBodyType.KinematicPositionBased, true);
    this.hasTravels = true;
    body.setNextKinematicTranslation(toVector(position));
    if (rotation) body.setNextKinematicRotation(toRotation(rotation));
  }

  applyImpulse(handle: BodyHandle, impulse: Vec3, point: Vec3 | undefined): void {
    if (point) this.wake(handle).applyImpulseAtPoint(toVector(impulse), toVector(point), true);
    else this.wake(handle).applyImpulse(toVector(impulse), true);
  }

  applyForce(handle: BodyHandle, force: Vec3, point: Vec3 | undefined): void {
    this.space.forced.add(this.space.get(handle));
    if (point) this.wake(handle).addForceAtPoint(toVector(force), toVector(point), true);
    else this.wake(handle).addForce(toVector(force), true);
  }

  applyTorque(handle: BodyHandle, torque: Vec3): void {
    this.space.forced.add(this.space.get(handle));
    this.wake(handle).addTorque(toVector(torque), true);
  }

  addJoint(handle: JointHandle, joint: SolverJoint): void {
    this.space.joints.set(handle, addJoint(this.space, joint));
  }

  removeJoint(handle: JointHandle): void {
    const { world, joints } = this.space;
    world.impulseJoints.remove(joints.get(handle) as number, true);
    joints.delete(handle);
  }

  step(dt: number): ContactEvent[] {
    const { space } = this;
    const early = this.hasTravels ? [] : settleNewSleepers(space, this.queue);
    wakeBesideWakers(space);
    space.step(dt, this.queue);
    space.steps++;
    for (const { body } of space.forced) {
      body.resetForces(false);
      body.resetTorques(false);
    }
    this.moved.collect();
    wakeStepped(space);
    const contacts = [...early, ...drainContacts(space, this.queue)];
    this.hasTravels = false;
    for (const since of [space.forced, space.placed, space.removed]) if (since.size > 0) since.clear();
    return contacts;
  }

  readonly eachMoved: PhysicsSolver["eachMoved"] = (visit) => this.moved.each(visit);
  readonly raycast: PhysicsSolver["raycast"] = (query) => raycast(this.space, query);
  readonly shapecast: PhysicsSolver["shapecast"] = (query) => shapecast(this.space, query);
  readonly overlap: PhysicsSolver["overlap"] = (query) => overlap(this.space, query);

  snapshot(): SavedSpace {
    return this.space.save();
  }

  restore(data: unknown): void {
    const restored = new Space(this.rapier, data as SavedSpace);
    free(this.space.world);
    this.space = restored;
    this.moved = new MovedBodies(restored);
  }

  dispose(): void {
    free(this.space.world);
    free(this.queue);
  }

  private wake(handle: BodyHandle): RigidBody {
    const entry = this.space.get(handle);
    this.moved.expect(entry, true);
    entry.body.wakeUp();
    return entry.body;
  }
}

function free(owner: { free(): void }): void {
  try {
    owner.free();
  } catch {
    // What a trapped step had borrowed stays borrowed, and cannot be freed.
  }
}
