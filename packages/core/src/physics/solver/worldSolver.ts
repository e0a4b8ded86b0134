import { add, addScaled, cross, distanceBetween, lengthOf, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import type { BodyHandle, BodyMotion, JointHandle } from "../backendTypes.js";
import type { PhysicsSolver, SolverBody, SolverJoint } from "../solverTypes.js";
import { Body, type Joint, NO_ORDERS, type Orders } from "./body.js";
import { RESTING } from "./contact.js";
import { strainOf } from "./jointRows.js";
import { overlap, raycast, shapecast } from "./queries.js";
import { Space } from "./space.js";
import { stepSpace } from "./stepSpace.js";
import type { SavedTouches } from "./touchBook.js";

/** What the solver was asked for and can only approximate. */
export type Approximation = "rotation" | "spin" | "ball" | "hinge";

interface SavedSpace {
  readonly gravity: Vec3;
  readonly bodies: readonly { handle: BodyHandle; desc: SolverBody; orders: Orders; placed: boolean }[];
  readonly joints: readonly { handle: JointHandle; desc: SolverJoint }[];
  readonly touches: SavedTouches;
}

/** The dependency-free solver. */
export function createWorldSolver(warn: (what: Approximation) => void): PhysicsSolver {
  let space = new Space();
  let moved: readonly Body[] = [];
  const motion = new Float64Array(13);
  const bodyOf = (handle: BodyHandle): Body => space.bodies.get(handle) as Body;

  function warnOfSpin(body: Body, spin: Vec3): void {
    if (!body.desc.lockRotation && lengthOf(spin) > 1e-9) warn("spin");
  }

  function setSpeeds(body: Body, { velocity, angularVelocity, sleeping }: Partial<BodyMotion>): void {
    if (velocity) body.velocity = velocity;
    if (angularVelocity && body.isDynamic) warnOfSpin(body, angularVelocity);
    else if (angularVelocity) body.spin = lengthOf(angularVelocity) > 0 ? angularVelocity : ZERO;
    if (sleeping) space.sleep(body);
    else space.wake(body);
  }

  function addBody(handle: BodyHandle, desc: SolverBody): Body {
    const body = new Body(handle, desc);
    space.add(body);
    setSpeeds(body, desc);
    return body;
  }

  function addJoint(handle: JointHandle, desc: SolverJoint): Joint {
    const joint = { handle, desc, a: bodyOf(desc.bodyA), b: bodyOf(desc.bodyB) };
    space.joints.set(handle, joint);
    joint.a.joints.push(joint);
    joint.b.joints.push(joint);
    return joint;
  }

  function pushed(handle: BodyHandle, push: Vec3, point: Vec3 | undefined): Body {
    const body = bodyOf(handle);
    if (point) warnOfSpin(body, cross(subtract(point, body.position), push));
    space.wake(body);
    return body;
  }

  return {
    setGravity(gravity) {
      if (distanceBetween(gravity, space.gravity) === 0) return;
      space.gravity = gravity;
      for (const body of space.bodies.values()) if (body.isDynamic) space.wake(body);
    },
    addBody(handle, desc) {
      if (desc.kind === "dynamic" && !desc.lockRotation) warn("rotation");
      addBody(handle, desc);
    },
    removeBody: (handle) => space.remove(bodyOf(handle)),
    body: (handle) => bodyOf(handle).motion(),
    setMotion(handle, change) {
      const body = bodyOf(handle);
      const { position = body.position, rotation = body.rotation } = change;
      if (distanceBetween(position, body.position) > 0 || rotation.some((part, i) => part !== body.rotation[i])) {
        space.wakeAround(body);
        if (change.rotation) body.turnTo(rotation);
        body.moveTo(position);
        space.index(body);
        space.placed.add(body);
        if (!change.sleeping) space.wakeAround(body);
      }
      if (body.orders.stop && (change.velocity || change.angularVelocity)) {
        space.sleep(body);
        body.orders = { target: body.orders.target };
      }
      if (change.sleeping) body.orders = NO_ORDERS;
      else if (change.position) body.orders = { ...body.orders, target: undefined };
      setSpeeds(body, change);
    },
    moveKinematic(handle, position, rotation) {
      const body = bodyOf(handle);
      body.orders = { ...body.orders, target: { position, rotation: rotation ?? null } };
      space.wake(body);
    },
    applyImpulse(handle, impulse, point) {
      const body = pushed(handle, impulse, point);
      body.velocity = addScaled(body.velocity, impulse, body.inverseMass);
    },
    applyForce(handle, force, point) {
      const body = pushed(handle, force, point);
      body.orders = { force: add(body.orders.force ?? ZERO, force) };
    },
    applyTorque: (handle, torque) => warnOfSpin(pushed(handle, ZERO, undefined), torque),
    addJoint(handle, desc) {
      if (desc.kind === "ball" || desc.kind === "hinge") warn(desc.kind);
      const joint = addJoint(handle, desc);
      // A joint that holds already wakes nobody, so a world that is rebuilt from a save sleeps on.
      if (strainOf(joint) > RESTING) for (const body of [joint.a, joint.b]) if (body.isDynamic) space.wake(body);
    },
    removeJoint(handle) {
      const joint = space.joints.get(handle) as Joint;
      space.joints.delete(handle);
      for (const body of [joint.a, joint.b]) {
        body.joints.splice(body.joints.indexOf(joint), 1);
        if (body.isDynamic) space.wake(body);
      }
    },
    step(dt) {
      moved = stepSpace(space, dt);
      return space.touches.takeEvents();
    },
    eachMoved(visit) {
      for (const body of moved) {
        if (!body.leaf) continue;
        motion.set(body.position, 0);
        motion.set(body.rotation, 3);
        motion[7] = body.vx;
        motion[8] = body.vy;
        motion[9] = body.vz;
        motion.set(body.spin, 10);
        visit(body.handle, motion, body.sleeping);
      }
    },
    raycast: (query) => raycast(space.tree, query),
    shapecast: (query) => shapecast(space.tree, query),
    overlap: (query) => overlap(space.tree, query),
    snapshot: (): SavedSpace => ({
      gravity: space.gravity,
      bodies: Array.from(space.bodies.values(), (body) => ({
        handle: body.handle,
        desc: { ...body.desc, ...body.motion() },
        orders: body.orders,
        placed: space.placed.has(body),
      })),
      joints: Array.from(space.joints.values(), ({ handle, desc }) => ({ handle, desc })),
      touches: space.touches.save(),
    }),
    restore(data) {
      const saved = data as SavedSpace;
      const before = space;
      space = new Space();
      try {
        space.gravity = saved.gravity;
        for (const { handle, desc, orders, placed } of saved.bodies) {
          addBody(handle, desc).orders = orders;
          if (!placed) space.placed.delete(bodyOf(handle));
        }
        for (const { handle, desc } of saved.joints) addJoint(handle, desc);
        space.touches.load(saved.touches, bodyOf);
      } catch (cause) {
        space = before;
        throw new TypeError("restore was given a damaged snapshot, and changed nothing.", { cause });
      }
      moved = [];
    },
  };
}
