// A player's own avatar reaches them exactly. They already have its quantized pose from its cell, and the true doubles
// share their high bytes with that, so only the low bytes of the two XORed are sent.

import { grown } from "../base/grown.js";
import type { ByteReader } from "../codec/byteReader.js";
import type { ByteWriter } from "../codec/byteWriter.js";
import { readNumber, writeNumber } from "../codec/valueCodec.js";
import type { EntityTable } from "../state/entityTable.js";
import { quantizeAngle, quantizeLength, STEPS_PER_METRE, STEPS_PER_RADIAN } from "./wireFormat.js";

// What follows the pose: nothing as it is unchanged, nothing as velocity is the move over `dt`, or velocity and tilt.
const NO_AVATAR = 0;
const POSE_ONLY = 1;
const DERIVED_VELOCITY = 2;
const FULL_MOTION = 3;

const VELOCITY = 4;
const TILT = 7;
const FIELDS = 9;
const RESIDUE_BYTES = [0, 5, 6, 8];

const scratch = new DataView(new ArrayBuffer(16));

/** What each client knows exactly of its avatar: a row of x, y, z and yaw, velocity, then pitch and roll. */
export class ExactAvatarWriter {
  private known = new Float64Array(0);

  /** Makes a client's next `write` send everything. It must come before their first. */
  forget(client: number): void {
    this.known = grown(this.known, (client + 1) * FIELDS);
    this.known[client * FIELDS + TILT] = NaN;
  }

  /** Writes what a client lacks, and gives the mode for the frame's first byte: zero if nothing was written. */
  write(out: ByteWriter, client: number, entities: EntityTable, slot: number, dt: number): number {
    const { known } = this;
    const { velocity, tilt } = entities;
    const pose = entities.pose.data;
    const row = client * FIELDS;
    let moved = pose[4 * slot + 3] !== known[row + 3];
    let steady = tilt.read(slot, 0) === known[row + TILT] && tilt.read(slot, 1) === known[row + TILT + 1];
    let derived = steady;
    for (let axis = 0; axis < 3; axis++) {
      const speed = velocity.read(slot, axis);
      moved ||= pose[4 * slot + axis] !== known[row + axis];
      steady &&= speed === known[row + VELOCITY + axis];
      derived &&= speed === (pose[4 * slot + axis] - known[row + axis]) / dt;
      known[row + axis] = pose[4 * slot + axis];
      known[row + VELOCITY + axis] = speed;
    }
    if (steady && !moved) return NO_AVATAR;
    known[row + 3] = pose[4 * slot + 3];
    this.writePose(out, row);
    if (steady || derived) return steady ? POSE_ONLY : DERIVED_VELOCITY;
    known[row + TILT] = tilt.read(slot, 0);
    known[row + TILT + 1] = tilt.read(slot, 1);
    for (let field = VELOCITY; field < FIELDS; field++) writeNumber(out, known[row + field]);
    return FULL_MOTION;
  }

  private writePose(out: ByteWriter, row: number): void {
    out.reserve(33);
    const { bytes, view } = out;
    const lengthsAt = out.length;
    let at = lengthsAt + 1;
    let lengths = 0;
    for (let field = 0; field < 4; field++) {
      const value = this.known[row + field];
      const near = field < 3 ? quantizeLength(value) / STEPS_PER_METRE : quantizeAngle(value) / STEPS_PER_RADIAN;
      scratch.setFloat64(0, value, true);
      scratch.setFloat64(8, near, true);
      const low = scratch.getInt32(0, true) ^ scratch.getInt32(8, true);
      const high = scratch.getInt32(4, true) ^ scratch.getInt32(12, true);
      const code = (low | high) === 0 ? 0 : high >>> 8 === 0 ? 1 : high >>> 16 === 0 ? 2 : 3;
      view.setInt32(at, low, true);
      view.setInt32(at + 4, high, true);
      at += RESIDUE_BYTES[code];
      lengths |= code << (2 * field);
    }
    bytes[lengthsAt] = lengths;
    out.length = at;
  }
}

/** The client's copy of its row. */
export class ExactAvatarReader {
  private readonly known = new Float64Array(FIELDS).fill(NaN);

  /** Reads a section. Gives a function to call with the avatar's quantized pose, once the frame's cells are applied. */
  read(input: ByteReader, mode: number, dt: number): (quantized: Int32Array) => void {
    const { known } = this;
    const lengths = input.u8();
    const residues = [0, 1, 2, 3].map((field) =>
      Array.from({ length: RESIDUE_BYTES[(lengths >> (2 * field)) & 3] }, () => input.u8()),
    );
    if (mode === FULL_MOTION) for (let field = VELOCITY; field < FIELDS; field++) known[field] = readNumber(input);
    return (quantized) => {
      for (const [field, residue] of residues.entries()) {
        scratch.setFloat64(0, quantized[field] / (field < 3 ? STEPS_PER_METRE : STEPS_PER_RADIAN), true);
        for (const [at, byte] of residue.entries()) scratch.setUint8(at, scratch.getUint8(at) ^ byte);
        const value = scratch.getFloat64(0, true);
        if (mode === DERIVED_VELOCITY && field < 3) known[VELOCITY + field] = (value - known[field]) / dt;
        known[field] = value;
      }
    };
  }

  /** Writes the known values to a mirror's entity. */
  applyTo(entities: EntityTable, slot: number): void {
    const [x, y, z, yaw, vx, vy, vz, pitch, roll] = this.known;
    if (!this.known.every(Number.isFinite)) throw new RangeError("The avatar's exact pose is missing or not finite.");
    entities.setPose(slot, x, y, z, yaw);
    entities.setVelocity(slot, vx, vy, vz);
    entities.setTilt(slot, pitch, roll);
  }
}
