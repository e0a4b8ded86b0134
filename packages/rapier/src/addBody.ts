import type { BodyHandle, SolverBody } from "@jgengine/core/physics/physicsBackend";
import { reachOf, toRotation, toShape, toVector } from "./convert.js";
import type { Entry, Space } from "./space.js";

/** Adds a body and its collider. A shape that Rapier refuses throws, and leaves nothing behind. */
export function addBody(space: Space, handle: BodyHandle, given: SolverBody): Entry {
  const { rapier, world } = space;
  const { kind, layers, sensor, lockRotation, shape } = given;
  const { Fixed, Dynamic, KinematicVelocityBased } = rapier.RigidBodyType;
  const locked = lockRotation && kind === "dynamic";
  const desc = new rapier.RigidBodyDesc({ static: Fixed, dynamic: Dynamic, kinematic: KinematicVelocityBased }[kind])
    .setTranslation(...given.position)
    .setRotation(toRotation(given.rotation))
    .setLinvel(...given.velocity)
    .setCcdEnabled(given.ccd);
  if (locked) desc.lockRotations();
  else desc.setAngvel(toVector(given.angularVelocity));
  if (kind === "dynamic") {
    desc.setLinearDamping(given.linearDamping).setAngularDamping(given.angularDamping);
    desc.setGravityScale(given.gravityScale).setSleeping(given.sleeping);
  }

  const colliderDesc = new rapier.ColliderDesc(toShape(rapier, shape))
    .setFriction(given.friction)
    .setRestitution(given.restitution)
    .setSensor(sensor)
    .setCollisionGroups(((layers << 16) | given.mask) >>> 0);
  if (kind === "dynamic") colliderDesc.setMass(given.mass);
  else colliderDesc.setDensity(0);
  if (given.contacts) colliderDesc.setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS);
  if (sensor) colliderDesc.setActiveCollisionTypes(rapier.ActiveCollisionTypes.ALL);

  const body = world.createRigidBody(desc);
  try {
    const facts = { handle, kind, layers, sensor, lockRotation: locked, reach: reachOf(shape) };
    const entry = space.enter(facts, body, world.createCollider(colliderDesc, body));
    space.placed.set(entry, given.position);
    return entry;
  } catch (cause) {
    world.removeRigidBody(body);
    throw new RangeError(`body.shape is a ${shape.kind} that Rapier cannot use: it is too thin or has no area.`, {
      cause,
    });
  }
}
