// What passes between a world's rows and its stepped backend in each step: pushes go in, and motion comes out.

import { scale, ZERO } from "../../math/vec3.js";
import type { BodyHandle, PhysicsBackend } from "../../physics/backendTypes.js";
import { type BodyRows, type Push, sameNumbers } from "./bodyRows.js";
import type { LiveBody } from "./liveBody.js";

/** Gives a body its pushes for one substep. Impulses act in the first alone. */
export function applyPushes(
  backend: PhysicsBackend,
  handle: BodyHandle,
  pushes: readonly Push[],
  isFirst: boolean,
): void {
  for (const { kind, by, at } of pushes) {
    if (kind === "force") backend.applyForce(handle, by, at);
    else if (kind === "torque") backend.applyTorque(handle, by);
    else if (isFirst) {
      backend.applyImpulse(handle, by, at);
      backend.applyImpulse(handle, scale(by, -1));
    }
  }
}

/** Writes what a step did to its entities. `note` hears of each that sleeps, or did. */
export function writeMoved(
  backend: PhysicsBackend,
  rows: BodyRows,
  moved: readonly LiveBody[],
  note: (id: string) => void,
): void {
  // Adding an offset back may round, and a backend that is built from a save starts from that sum.
  const canMatch = backend.capabilities.deterministic && !backend.capabilities.rotation;
  let isPutBack = false;
  for (const live of moved) {
    const fits = live.write(rows);
    if (live.sleeping || live.isNoted) note(live.id);
    if (fits && (!canMatch || live.body.offset === ZERO)) continue;
    const motion = rows.motionOf(live.id, live.body);
    if (fits && sameNumbers(motion.position, live.motion)) continue;
    backend.setMotion(live.handle, motion);
    live.assume(motion, live.pose);
    isPutBack = canMatch;
  }
  if (isPutBack) for (const live of moved) if (live.sleeping) backend.setMotion(live.handle, { sleeping: true });
}
