import { checkChoice, checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import { freezeValue } from "../codec/plainValue.js";
import { checkPosition } from "./checkPosition.js";
import { limitsOf, type NamedStat } from "./entityStats.js";
import { DEFAULT_MOVEMENT, ROLES, type StatLimits, type Traits } from "./entityTraits.js";
import { POSES } from "./poses.js";
import type { EntityMovement, SceneEntity } from "./sceneTypes.js";
import type { WorldState } from "./worldState.js";

/**
 * Checks a whole entity and makes the world hold it, writing only the parts that differ. Without `stats`, an entity
 * that is already there keeps its own. The caller opens the transaction.
 */
export function writeEntity(
  { entities }: WorldState,
  entity: SceneEntity,
  stats?: readonly NamedStat[],
  maxSpeed = Infinity,
): void {
  const id = checkString("An entity's id", entity.id);
  const label = `entity ${JSON.stringify(id)}`;
  const [x, y, z] = checkPosition(label, entity.position);
  const [vx, vy, vz] = [0, 1, 2].map((axis) =>
    checkNumber(`The velocity of ${label}`, entity.velocity?.[axis], -maxSpeed, maxSpeed),
  );
  const pitch = checkNumber(`rotationX of ${label}`, entity.rotationX);
  const yaw = checkNumber(`rotationY of ${label}`, entity.rotationY);
  const roll = checkNumber(`rotationZ of ${label}`, entity.rotationZ);

  let slot = entities.slots.get(id);
  const former = slot === undefined ? undefined : entities.traitsAt(slot);
  const traits = checkTraits(label, entity, stats ? limitsOf(stats) : (former?.stats ?? []), former);
  if (slot === undefined) slot = entities.add(id, traits, x, y, z, yaw);
  else {
    entities.setTraits(slot, traits);
    entities.setPose(slot, x, y, z, yaw);
  }
  entities.setVelocity(slot, vx, vy, vz);
  entities.setTilt(slot, pitch, roll);
  for (const [index, { current }] of (stats ?? []).entries()) entities.setStat(slot, index, current);
}

/** Removes an entity and the rows that belong to it. The caller opens the transaction. */
export function removeEntity(state: WorldState, id: string): boolean {
  const slot = state.entities.slots.get(id);
  if (slot === undefined) return false;
  state.entities.remove(slot);
  for (const table of state.entityTables) table.delete(id);
  return true;
}

function checkTraits(label: string, entity: SceneEntity, stats: readonly StatLimits[], former?: Traits): Traits {
  return {
    name: checkString(`The kind of ${label}`, entity.name),
    role: checkChoice(`The role of ${label}`, entity.role, ROLES),
    movement: checkMovement(`The movement of ${label}`, entity.movement),
    hidden: checkChoice(`hidden of ${label}`, entity.hidden, [true, false]),
    meta: former && entity.meta === former.meta ? former.meta : freezeValue(entity.meta, `${label}: meta`),
    body: entity.body === former?.body ? entity.body : entity.body && freezeValue(entity.body, `${label}: body`),
    stats,
  };
}

function checkMovement(label: string, movement: EntityMovement): EntityMovement {
  checkOptions(label, movement, ["walkSpeed", "frozen", "pose"]);
  if (Object.keys(movement).length === 0) return DEFAULT_MOVEMENT;
  checkNumber(`${label}: walkSpeed`, movement.walkSpeed ?? 0, 0);
  checkChoice(`${label}: frozen`, movement.frozen ?? false, [true, false]);
  checkChoice(`${label}: pose`, movement.pose ?? "stand", POSES);
  return freezeValue(movement, label);
}
