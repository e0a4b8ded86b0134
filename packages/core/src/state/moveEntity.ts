import { checkNumber, checkOptions } from "../base/checkOptions.js";
import type { Vec3 } from "../math/vec3.js";
import { checkPosition, MAX_COORDINATE } from "./checkPosition.js";
import type { EntityTable } from "./entityTable.js";

/** Where an entity goes. What is left out stays as it is. */
export interface EntityPose {
  position?: Vec3;
  rotationX?: number;
  rotationY?: number;
  rotationZ?: number;
  /** The seconds that the move took. With it, the entity's velocity is worked out from the move. */
  dt?: number;
}

const POSE_KEYS = ["position", "rotationX", "rotationY", "rotationZ", "dt"];
/** A shorter move than this, such as one in a paused step, leaves velocity alone rather than overflow it. */
const MIN_DT = 1e-9;
/** V8 folds a local constant, but reads an imported one at each use. */
const REACH = MAX_COORDINATE;

/**
 * `entity.setPose`. Its checks are spelled out, which also makes it too long for V8 to inline. Inlined into a game's loop,
 * it would leave no budget for `entities.setPose`, whose four numbers would then be boxed.
 */
export function moveEntity(entities: EntityTable, id: string, move: EntityPose): boolean {
  const { position, rotationX, rotationY, rotationZ, dt } = move;
  const slot = entities.slotToMove(id);
  if (slot === undefined) return false;
  const pose = entities.pose.data;
  const at = 4 * slot;
  // Looking for unknown keys costs more than a move, so it is done only where a misspelt one is likely.
  if (position === undefined) checkOptions("setPose", move, POSE_KEYS);
  else if (!(Array.isArray(position) || ArrayBuffer.isView(position)) || position.length !== 3) checkPose(id, move);
  const x = position === undefined ? pose[at] : position[0];
  const y = position === undefined ? pose[at + 1] : position[1];
  const z = position === undefined ? pose[at + 2] : position[2];
  const yaw = rotationY === undefined ? pose[at + 3] : rotationY;
  const areNumbers = typeof x === "number" && typeof y === "number" && typeof z === "number";
  const isNear = areNumbers && Math.abs(x) + Math.abs(y) + Math.abs(z) <= REACH;
  const isTimed = dt !== undefined && dt >= MIN_DT && dt < Infinity;
  if (!isNear || !Number.isFinite(yaw) || (dt !== undefined && !isTimed)) checkPose(id, move);

  if (rotationX !== undefined || rotationZ !== undefined) setTilt(entities, slot, rotationX, rotationZ);
  if (isTimed && position !== undefined) {
    entities.setVelocity(slot, (x - pose[at]) / dt, (y - pose[at + 1]) / dt, (z - pose[at + 2]) / dt);
  }
  entities.setPose(slot, x, y, z, yaw);
  entities.journal.settle();
  return true;
}

function setTilt(
  entities: EntityTable,
  slot: number,
  pitch = entities.tilt.read(slot, 0),
  roll = entities.tilt.read(slot, 1),
): void {
  entities.setTilt(slot, checkNumber("rotationX", pitch), checkNumber("rotationZ", roll));
}

function checkPose(id: string, { position, rotationY = 0, dt }: EntityPose): void {
  const label = `entity ${JSON.stringify(id)}`;
  if (position !== undefined) checkPosition(label, position);
  checkNumber(`rotationY of ${label}`, rotationY);
  checkNumber(`The dt of a move of ${label}`, dt ?? 0, 0);
}
