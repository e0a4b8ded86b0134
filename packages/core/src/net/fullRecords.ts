// The records that say all there is about one thing: an entity that enters a cell, and a placed object.

import type { ByteReader } from "../codec/byteReader.js";
import type { ByteWriter } from "../codec/byteWriter.js";
import { readNumber, readValue, writeNumber, writeValue } from "../codec/valueCodec.js";
import type { EntityTable } from "../state/entityTable.js";
import { DEFAULT_MOVEMENT, ROLES, type StatLimits, type Traits } from "../state/entityTraits.js";
import type { EntityMovement, SceneObject } from "../state/sceneTypes.js";
import { type NameBook, readName, spellName } from "./nameBook.js";
import type { Shadows } from "./shadows.js";
import {
  HAS_DATA,
  HAS_STATS,
  HAS_STRIDE,
  HAS_TILT,
  IS_HIDDEN,
  quantizeAngle,
  quantizeLength,
  ROLE_MASK,
} from "./wireFormat.js";

/** An ENTER record, decoded. Poses are in the wire's steps. */
export interface Entry {
  readonly id: string;
  readonly traits: Traits;
  /** x, y, z and yaw, then the last move along x, y and z, which a NUDGE builds on. */
  readonly known: Int32Array;
  readonly pitch: number;
  readonly roll: number;
  readonly stats: readonly number[];
}

/**
 * Writes the body of an ENTER record, and with `shadows` the entity's last move. A hidden entity goes only to its owner,
 * so its names are not taught.
 */
export function writeEntry(
  out: ByteWriter,
  names: Pick<NameBook, "write">,
  entities: EntityTable,
  slot: number,
  shadows?: Shadows,
): void {
  const strideX = shadows?.strideOf(slot, 0) ?? 0;
  const strideY = shadows?.strideOf(slot, 1) ?? 0;
  const strideZ = shadows?.strideOf(slot, 2) ?? 0;
  const { name, role, hidden, movement, meta, body, stats } = entities.traitsAt(slot);
  const pitch = quantizeAngle(entities.tilt.read(slot, 0));
  const roll = quantizeAngle(entities.tilt.read(slot, 1));
  const flags =
    ROLES.indexOf(role) |
    (hidden ? IS_HIDDEN : 0) |
    (strideX | strideY | strideZ ? HAS_STRIDE : 0) |
    (pitch | roll ? HAS_TILT : 0) |
    (movement !== DEFAULT_MOVEMENT || meta !== null || body !== undefined ? HAS_DATA : 0) |
    (stats.length > 0 ? HAS_STATS : 0);
  out.string(entities.idAt(slot));
  if (hidden) spellName(out, name);
  else names.write(out, name);
  out.u8(flags);
  const pose = entities.pose.data;
  for (let axis = 0; axis < 3; axis++) out.zigzag(quantizeLength(pose[4 * slot + axis]));
  out.zigzag(quantizeAngle(pose[4 * slot + 3]));
  if (flags & HAS_STRIDE) {
    out.zigzag(strideX);
    out.zigzag(strideY);
    out.zigzag(strideZ);
  }
  if (flags & HAS_TILT) {
    out.zigzag(pitch);
    out.zigzag(roll);
  }
  if (flags & HAS_DATA) {
    writeValue(out, body === undefined ? movement : { ...movement, body });
    writeValue(out, meta);
  }
  if (flags & HAS_STATS) out.varint(stats.length);
  for (let index = 0; index < stats.length; index++) {
    const { id, max, min } = stats[index];
    if (hidden) spellName(out, id);
    else names.write(out, id);
    writeNumber(out, max);
    writeNumber(out, min);
    writeNumber(out, entities.stat(slot, index));
  }
}

/** Reads what `writeEntry` wrote. */
export function readEntry(input: ByteReader, names: readonly string[]): Entry {
  const id = input.string();
  const name = readName(input, names);
  const flags = input.u8();
  const role = ROLES[flags & ROLE_MASK];
  if (role === undefined) throw new RangeError(`Unknown role ${flags & ROLE_MASK}.`);
  const known = new Int32Array(7);
  for (let field = 0; field < (flags & HAS_STRIDE ? 7 : 4); field++) known[field] = input.zigzag();
  const pitch = flags & HAS_TILT ? input.zigzag() : 0;
  const roll = flags & HAS_TILT ? input.zigzag() : 0;
  const data = flags & HAS_DATA ? (readValue(input) as EntityMovement & Pick<Traits, "body">) : undefined;
  const { body, ...rest } = data ?? {};
  const movement = data ? Object.freeze(rest) : DEFAULT_MOVEMENT;
  const meta = flags & HAS_DATA ? readValue(input) : null;
  const limits: StatLimits[] = [];
  const stats: number[] = [];
  for (let left = flags & HAS_STATS ? input.count() : 0; left > 0; left--) {
    limits.push({ id: readName(input, names), max: readNumber(input), min: readNumber(input) });
    stats.push(readNumber(input));
  }
  const traits: Traits = { name, role, movement, hidden: (flags & IS_HIDDEN) !== 0, meta, body, stats: limits };
  return { id, traits, known, pitch, roll, stats };
}

/** In place of 1, says that an object's slots follow its state. */
const HOLDS_ITEMS = 2;

/** Writes the body of an OBJECT record: the object as it now is in this cell, or that it is not here any more. */
export function writeObject(out: ByteWriter, names: NameBook, id: string, object: SceneObject | undefined): void {
  out.string(id);
  out.u8(object ? (object.slots ? HOLDS_ITEMS : 1) : 0);
  if (!object) return;
  names.write(out, object.catalogId);
  for (const coordinate of object.position) writeNumber(out, coordinate);
  writeNumber(out, object.rotationY);
  writeValue(out, object.state);
  if (object.slots) writeValue(out, object.slots);
}

/** Reads what `writeObject` wrote. */
export function readObject(input: ByteReader, names: readonly string[]): [string, SceneObject | undefined] {
  const instanceId = input.string();
  const presence = input.u8();
  if (presence === 0) return [instanceId, undefined];
  const catalogId = readName(input, names);
  const position = Object.freeze([readNumber(input), readNumber(input), readNumber(input)] as const);
  const rotationY = readNumber(input);
  const state = readValue(input) as SceneObject["state"];
  const slots = presence === HOLDS_ITEMS && { slots: readValue(input) as SceneObject["slots"] };
  return [instanceId, Object.freeze({ instanceId, catalogId, position, rotationY, ...(state && { state }), ...slots })];
}
