// One step is velocity Verlet with constraints. Half of the forces act, the velocities are solved so that the move breaks
// no contact or joint, and the bodies move. Then the other half acts, and they are solved again for rest or a bounce. So
// falls and slides follow their closed forms, and undoing an overlap leaves no speed behind.

import { multiplyQuats, quatAbout } from "../../math/quat.js";
import { addScaled, lengthOf, normalize, scale, ZERO } from "../../math/vec3.js";
import { checkRotation } from "../checkVectors.js";
import { boundsHold, shiftBounds } from "../geometry/bounds.js";
import { type Body, canMeet, compareBodies, type Joint, limited, NO_ORDERS } from "./body.js";
import { type Contact, RESTING } from "./contact.js";
import { findContacts } from "./findContacts.js";
import { gatherBodies } from "./gatherBodies.js";
import { type JointRow, jointRows } from "./jointRows.js";
import { sweepCollider } from "./queries.js";
import { reportContacts, reportSensors } from "./reportTouches.js";
import { sleepStillBodies } from "./sleeping.js";
import type { Space } from "./space.js";
import { Stacks } from "./stacking.js";

const ROUNDS = 8;
/** Joints are few, and a chain needs more rounds than a pile. */
const JOINT_PASSES = 4;

/** Moves a space on, and gives the bodies that took part. */
export function stepSpace(space: Space, dt: number): Body[] {
  const bodies = gatherBodies(space, dt);
  const dynamic = bodies.filter((body) => body.isDynamic);
  const found: Contact[] = [];
  for (const body of dynamic) findContacts(body, found);
  const contacts = found.filter((contact) => !contact.hidden);
  const joints = jointsOf(dynamic).flatMap((joint) => jointRows(joint, dt));
  const stacks = new Stacks(contacts, space.gravity);

  function solveHalf(solved: readonly Contact[], isSolved: (contact: Contact) => boolean): void {
    for (const body of dynamic) {
      const kept = 1 / (1 + (body.desc.linearDamping * dt) / 2);
      body.velocity = scale(addScaled(body.velocity, body.acceleration, dt / 2), kept);
    }
    stacks.bearWeight(dt / 2, isSolved);
    solveRows(solved, joints);
    stacks.settle(isSolved);
  }

  for (const contact of contacts) contact.aimMove(dt);
  solveHalf(contacts, () => true);
  for (const body of bodies) if (!body.isDynamic) moveKinematic(body, dt);
  for (const body of dynamic) moveDynamic(space, body, dt);

  const touching = new Set(contacts.filter((contact) => contact.impulse > 0 || contact.gapAfter(dt) <= RESTING / 10));
  for (const contact of touching) contact.aimRest();
  for (const joint of joints) joint.aimRest();
  solveHalf([...touching], (contact) => touching.has(contact));

  for (const body of bodies) space.index(body);
  reportContacts(space, bodies, found, dt);
  reportSensors(space, bodies);
  sleepStillBodies(space, bodies, dt);
  for (const body of bodies) {
    body.velocity = limited(body.velocity);
    body.orders = body.orders.target && !body.sleeping ? { stop: true } : NO_ORDERS;
    body.rank = -1;
    body.near = [];
  }
  return bodies;
}

function jointsOf(dynamic: readonly Body[]): Joint[] {
  return [...new Set(dynamic.flatMap((body) => body.joints))].sort(
    (x, y) => compareBodies(x.a, y.a) || compareBodies(x.b, y.b) || x.handle - y.handle,
  );
}

function solveRows(contacts: readonly Contact[], joints: readonly JointRow[]): void {
  for (let round = 0; round < ROUNDS; round++) {
    for (let pass = 0; pass < JOINT_PASSES; pass++) for (const joint of joints) joint.solve();
    for (const contact of contacts) contact.solve();
  }
}

function moveKinematic(body: Body, dt: number): void {
  const { target } = body.orders;
  if (body.spin !== ZERO) {
    const turn = quatAbout(normalize(body.spin), lengthOf(body.spin) * dt);
    body.turnTo(target?.rotation ?? checkRotation("A spinning body's rotation", multiplyQuats(turn, body.rotation)));
  }
  body.moveTo(target?.position ?? limited(addScaled(body.position, body.velocity, dt)));
}

/** Contacts cover the path that a body set out on. One with `ccd` that is knocked off it is swept against static bodies. */
function moveDynamic(space: Space, body: Body, dt: number): void {
  let path = scale(body.velocity, dt);
  if (body.desc.ccd && !body.desc.sensor && !boundsHold(body.reach, shiftBounds(body.bounds, path))) {
    const direction = normalize(path);
    const isWall = (other: Body): boolean =>
      other.desc.kind === "static" && !other.desc.sensor && !body.near.includes(other) && canMeet(body, other);
    const hit = sweepCollider(space.tree, body, direction, lengthOf(path), isWall);
    if (hit) path = scale(direction, hit.distance);
  }
  body.moveTo(limited(addScaled(body.position, path, 1)));
}
