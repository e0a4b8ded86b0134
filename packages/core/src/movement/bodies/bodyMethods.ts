import { anglesOf } from "../../math/quat.js";
import { addScaled, type Vec3, ZERO } from "../../math/vec3.js";
import type { BodyMotion } from "../../physics/backendTypes.js";
import { checkMotion } from "../../physics/checkBody.js";
import { checkVector } from "../../physics/checkVectors.js";
import { checkPosition } from "../../state/checkPosition.js";
import type { EntityBody } from "../../state/sceneTypes.js";
import { writeEntity } from "../../state/writeEntity.js";
import { type BodyRows, type Push, sameNumbers } from "./bodyRows.js";
import { checkEntityBody } from "./checkEntityBody.js";
import type { JointRows } from "./jointRows.js";
import type { GameContextPhysics } from "./physicsTypes.js";

type BodyMethods = Omit<GameContextPhysics, "raycast" | "shapecast" | "overlap" | "queries" | "onContact" | "gravity">;

/** The most pushes that may wait for one body. Those through its centre, and torques, add up and count as one. */
const MAX_PUSHES = 256;

/** Makes the methods of `ctx.physics` that read and write rows. None of them touches a backend. */
export function createBodyMethods(rows: BodyRows, joints: JointRows): BodyMethods {
  const { state, bodies } = rows;
  const { entities, journal } = state;
  const named = (id: string): string => `entity ${JSON.stringify(id)}`;

  function setBody(id: string, body: EntityBody | null): boolean {
    writeEntity(state, { ...entities.view(rows.slotOf(id)), body });
    rows.sleeps.delete(id);
    return true;
  }

  function removeBody(id: string): boolean {
    joints.removeAllOf(id);
    rows.spins.delete(id);
    rows.pushes.delete(id);
    entities.setVelocity(rows.slotOf(id), 0, 0, 0);
    return setBody(id, null);
  }

  function setMotion(id: string, motion: Partial<BodyMotion>): boolean {
    const kind = bodies.get(id)?.properties.kind;
    const { position, rotation, velocity, angularVelocity, sleeping } = checkMotion(
      `${named(id)}: motion`,
      motion,
      "dynamic",
    );
    if (kind === undefined) return false;
    if (kind !== "dynamic" && [velocity, angularVelocity].some((speed) => speed && !sameNumbers(speed, ZERO)))
      throw new TypeError(`The body of ${named(id)} is ${kind}, so it takes no velocity. Move it with setPose.`);
    const slot = rows.slotOf(id);
    const [x, y, z, ...turn] = rows.poseOf(id);
    const [pitch, yaw, roll] = rotation ? anglesOf(rotation) : [turn[1], turn[0], turn[2]];
    entities.setPose(slot, ...checkPosition(named(id), position ?? [x, y, z]), yaw);
    entities.setTilt(slot, pitch, roll);
    const sleeps = sleeping && kind === "dynamic";
    if (sleeps || velocity) entities.setVelocity(slot, ...((!sleeps && velocity) || ZERO));
    if (sleeps || angularVelocity) rows.setSpin(id, ...((!sleeps && angularVelocity) || ZERO));
    if (sleeps) rows.sleeps.set(id, rows.poseOf(id));
    else rows.sleeps.delete(id);
    return true;
  }

  function push(id: string, what: "impulse" | "force" | "torque", given: Vec3, point?: Vec3): boolean {
    const by = checkVector(`${named(id)}: ${what}`, given);
    const at = point === undefined ? point : checkVector(`${named(id)}: point`, point);
    const properties = bodies.get(id)?.properties;
    if (properties?.kind !== "dynamic") return properties !== undefined;
    rows.sleeps.delete(id);
    if (what === "impulse") {
      const slot = rows.slotOf(id);
      const velocity = addScaled(entities.view(slot).velocity, by, 1 / properties.mass);
      entities.setVelocity(slot, ...checkVector(`${named(id)}: velocity after the impulse`, velocity));
      if (at) queue(id, { kind: "turn", by, at });
    } else queue(id, at ? { kind: what, by, at } : { kind: what, by });
    return true;
  }

  function queue(id: string, next: Push): void {
    const waiting = rows.pushes.get(id) ?? [];
    const like = next.at ? undefined : waiting.find(({ kind, at }) => kind === next.kind && !at);
    const merged = like
      ? { ...next, by: checkVector(`${named(id)}: total ${next.kind}`, addScaled(like.by, next.by, 1)) }
      : next;
    const pushes = [...waiting.filter((other) => other !== like), merged];
    if (pushes.length > MAX_PUSHES)
      throw new RangeError(
        `More than ${MAX_PUSHES} pushes at points of ${named(id)} wait for one step. Add them up first.`,
      );
    rows.pushes.set(id, pushes);
  }

  return {
    addBody(id, body) {
      checkEntityBody(`${named(id)}: body`, body);
      return entities.slots.has(id) && journal.transact(() => setBody(id, body));
    },
    removeBody: (id) => bodies.has(id) && journal.transact(() => removeBody(id)),
    body(id) {
      const body = bodies.get(id);
      return body ? rows.motionOf(id, { ...body, offset: ZERO }) : null;
    },
    properties(id) {
      const body = bodies.get(id);
      return body ? { ...body.properties, offset: body.offset } : null;
    },
    setMotion: (id, motion) => journal.transact(() => setMotion(id, motion)),
    applyImpulse: (id, impulse, point) => journal.transact(() => push(id, "impulse", impulse, point)),
    applyForce: (id, force, point) => journal.transact(() => push(id, "force", force, point)),
    applyTorque: (id, torque) => journal.transact(() => push(id, "torque", torque)),
    addJoint: (joint) => journal.transact(() => joints.add(joint)),
    removeJoint: (id) => journal.transact(() => joints.remove(id)),
    joint: (id) => joints.table.get(id) ?? null,
    jointsOf: (id) => joints.of(id),
  };
}
