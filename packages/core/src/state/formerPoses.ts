// Reads the poses that writes replaced from the journal's cell entries, for drawing between steps and for rewinding.

import type { Pose } from "../math/pose.js";
import { CELL_WIDTH, type CellLog } from "./cellLog.js";
import { POSE } from "./column.js";
import type { EntityTable } from "./entityTable.js";

/** Visits the replaced poses in a log, newest first. */
export function eachPoseIn(
  { places, values, length }: CellLog,
  visit: (slot: number, x: number, y: number, z: number, yaw: number) => void,
): void {
  for (let entry = length - 1; entry >= 0; entry--) {
    const at = CELL_WIDTH * entry;
    if (places[2 * entry] === POSE)
      visit(places[2 * entry + 1], values[at], values[at + 1], values[at + 2], values[at + 3]);
  }
}

/** Adds a replaced pose to a log. */
export function logPose(log: CellLog, slot: number, pose: Pose): void {
  const at = log.open(POSE, slot);
  log.values.set(pose as number[], at);
}

/** Visits the poses that the open transaction replaced, newest first, so an entity's last visit has its oldest. */
export function eachFormerPose(entities: EntityTable, visit: (id: string, ...pose: Required<Pose>) => void): void {
  const { tilt, journal } = entities;
  const { places, values, length } = journal.cells;
  const tiltedAt = new Map<number, number>();
  for (let entry = length - 1; entry >= 0; entry--) {
    if (places[2 * entry] === tilt.id) tiltedAt.set(places[2 * entry + 1], CELL_WIDTH * entry);
  }
  const visitSlot = (slot: number, x: number, y: number, z: number, yaw: number): void => {
    const id = entities.ids[slot];
    const at = tiltedAt.size > 0 ? tiltedAt.get(slot) : undefined;
    if (id === undefined) return;
    if (at === undefined) visit(id, x, y, z, yaw, tilt.read(slot, 0), tilt.read(slot, 1));
    else visit(id, x, y, z, yaw, values[at], values[at + 1]);
  };
  // One that was level and has only tilted may have just been spawned so.
  for (const [slot, at] of tiltedAt) if (values[at] || values[at + 1]) visitSlot(slot, ...entities.poseAt(slot));
  eachPoseIn(journal.cells, visitSlot);
}
