// Rapier puts whole islands of touching bodies to sleep. One body that is marked as asleep in a waking island is still
// stepped, but feels no contact or joint, and falls through the ground. These functions keep that from happening.

import type { EventQueue, RigidBody } from "@dimforge/rapier3d-compat";
import type { ContactEvent } from "@jgengine/core/physics/physicsBackend";
import { STILL } from "./convert.js";
import { drainContacts } from "./drainContacts.js";
import type { Entry, Space } from "./space.js";

/** In seconds. After a step of 0, no body can be put to sleep safely. */
const INSTANT = 1e-6;

/** Puts a dynamic body to sleep. */
export function lull(space: Space, entry: Entry): void {
  entry.body.sleep();
  space.lulled.add(entry);
}

/**
 * A new contact wakes its bodies, so a pile that is added asleep would not stay so. This makes its contacts first, in a
 * step of an instant, which would also use up any travel of a kinematic body.
 */
export function settleNewSleepers(space: Space, queue: EventQueue): ContactEvent[] {
  if (space.placed.size === 0) return [];
  const sleepers = [...space.placed.keys()].filter(({ facts, body }) => facts.kind === "dynamic" && body.isSleeping());
  if (sleepers.length === 0) return [];
  const all = [...sleepers, ...[...space.lulled].filter(({ body }) => body.isSleeping())];
  const { world } = space;
  const { gravity } = world;
  for (const { body } of all) body.wakeUp();
  world.gravity = STILL;
  space.step(INSTANT, queue);
  world.gravity = gravity;
  for (const entry of all) lull(space, entry);
  return drainContacts(space, queue);
}

/** Before a step, wakes the bodies that were put to sleep in an island which is awake. */
export function wakeBesideWakers(space: Space): void {
  const open = [...space.lulled];
  for (let entry = open.pop(); entry; entry = open.pop()) {
    if (!entry.body.isSleeping()) continue;
    const partners = partnersOf(space, entry);
    if (partners.every(({ body }) => body.isSleeping())) continue;
    entry.body.wakeUp();
    open.push(...partners.filter((partner) => space.lulled.has(partner)));
  }
}

/** After a step, wakes any that it moved all the same. */
export function wakeStepped({ lulled, steps }: Space): void {
  if (lulled.size === 0) return;
  for (const { body, awakeIn } of lulled) if (awakeIn === steps) body.wakeUp();
  lulled.clear();
}

/** The dynamic bodies that one touches or is joined to. */
function partnersOf(space: Space, { body, collider }: Entry): Entry[] {
  const { world } = space;
  const near: (typeof collider)[] = [];
  const joints: number[] = [];
  const partners: (RigidBody | null | undefined)[] = [];
  world.contactPairsWith(collider, (other) => void near.push(other));
  world.impulseJoints.forEachJointHandleAttachedToRigidBody(body.handle, (joint) => void joints.push(joint));
  for (const other of near.filter(Boolean)) {
    world.contactPair(collider, other, (manifold) => {
      if (manifold.numSolverContacts() > 0) partners.push(other.parent());
    });
  }
  for (const joint of joints.map((handle) => world.getImpulseJoint(handle)))
    partners.push(joint?.body1(), joint?.body2());
  return partners.flatMap((partner) => {
    const entry = partner && partner !== body ? space.ofBody(partner.handle) : undefined;
    return entry?.facts.kind === "dynamic" ? [entry] : [];
  });
}
