import type { EventQueue } from "@dimforge/rapier3d-compat";
import type { Vec3 } from "@jgengine/core";
import { add } from "@jgengine/core/internal";
import type { ContactEvent } from "@jgengine/core/physics/physicsBackend";
import { fromVector } from "./convert.js";
import type { Entry, Space } from "./space.js";

/** The contacts that began or ended in the step just taken. */
export function drainContacts(space: Space, queue: EventQueue): ContactEvent[] {
  const { byCollider, removed } = space;
  const heard: [number, number, boolean][] = [];
  queue.drainCollisionEvents((first, second, started) => void heard.push([first, second, started]));
  return heard.flatMap(([first, second, started]): ContactEvent[] => {
    const [one, other] = [first, second].map((collider) => byCollider.get(collider)?.facts ?? removed.get(collider));
    if (!one || !other) return [];
    const [a, b] = one.handle < other.handle ? [one, other] : [other, one];
    const contact = { bodyA: a.handle, bodyB: b.handle, sensor: a.sensor || b.sensor };
    if (!started) return [{ phase: "end", ...contact }];
    const impact = contact.sensor ? undefined : impactOf(space, space.get(a.handle), space.get(b.handle));
    return [{ phase: "start", ...contact, ...(impact && { impact }) }];
  });
}

function impactOf({ world }: Space, a: Entry, b: Entry): ContactEvent["impact"] {
  let hardest: Omit<NonNullable<ContactEvent["impact"]>, "impulse"> | undefined;
  let most = -1;
  let impulse = 0;
  world.contactPair(a.collider, b.collider, (manifold, flipped) => {
    let sum = 0;
    for (let i = manifold.numContacts() - 1; i >= 0; i--) sum += manifold.contactImpulse(i);
    impulse += sum;
    const count = manifold.numSolverContacts();
    if (count === 0 || sum <= most) return;
    let middle: Vec3 = [0, 0, 0];
    for (let i = 0; i < count; i++) {
      const point = manifold.solverContactPoint(i);
      if (point) middle = add(middle, fromVector(point, 1 / count));
    }
    most = sum;
    hardest = { point: middle, normal: fromVector(manifold.normal(), flipped ? -1 : 1) };
  });
  return hardest && { ...hardest, impulse };
}
