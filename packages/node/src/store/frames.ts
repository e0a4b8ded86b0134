// A frame is:  u32 length | u32 guard | payload | u32 checksum | u8 END
// The guard vouches for the length. It depends on the world's random salt, so a player's text cannot pose as a frame.
// END is not zero, so a whole frame never looks like one that was filled up with zeros.
import { createHash } from "node:crypto";

const HEAD_BYTES = 8;
const FOOT_BYTES = 5;
const END = 0x0a;
const SECTOR_BYTES = 512;

/** How much longer a frame is than its payload. */
export const FRAME_OVERHEAD = HEAD_BYTES + FOOT_BYTES;

const guardOf = (length: number, salt: number): number => (Math.imul(length, 0x9e3779b1) ^ salt) >>> 0;
const checksumOf = (payload: Uint8Array): number => createHash("sha256").update(payload).digest().readUInt32LE(0);

/** Frames the parts as one payload. */
export function encodeFrame(parts: readonly Uint8Array[], salt: number): Buffer {
  const frame = Buffer.concat([new Uint8Array(HEAD_BYTES), ...parts, new Uint8Array(FOOT_BYTES)]);
  const payload = frame.subarray(HEAD_BYTES, -FOOT_BYTES);
  frame.writeUInt32LE(payload.length, 0);
  frame.writeUInt32LE(guardOf(payload.length, salt), 4);
  frame.writeUInt32LE(checksumOf(payload), frame.length - FOOT_BYTES);
  frame[frame.length - 1] = END;
  return frame;
}

/** The payload of the frame at `offset`, or null unless a whole, sound frame is there. */
export function payloadAt(bytes: Buffer, offset: number, salt: number): Buffer | null {
  const end = frameEnd(bytes, offset, salt);
  if (end === null || end > bytes.length || bytes[end - 1] !== END) return null;
  const payload = bytes.subarray(offset + HEAD_BYTES, end - FOOT_BYTES);
  return bytes.readUInt32LE(end - FOOT_BYTES) === checksumOf(payload) ? payload : null;
}

/**
 * Whether the bytes from `offset` on, where no sound frame starts, are what an interrupted append leaves. Each append
 * is one frame and is synced before the next, so a frame that another follows was once whole.
 */
export function isTornTail(file: Buffer, offset: number, salt: number): boolean {
  let end = file.length;
  while (end > offset && file[end - 1] === 0) end--;
  const length = end - offset - FRAME_OVERHEAD;
  if (length <= 0) return true;

  for (let at = offset + 1; at < end; at++) if (payloadAt(file, at, salt)) return false;
  if ((frameEnd(file, offset, salt) ?? end) < end) return false;

  // A last frame of full length is torn only if one of its sectors never arrived. Otherwise it has decayed.
  const fullLength = file.readUInt32LE(offset) === length || file.readUInt32LE(offset + 4) === guardOf(length, salt);
  return !fullLength || hasBlankSector(file, offset, end);
}

function frameEnd(bytes: Buffer, offset: number, salt: number): number | null {
  if (offset + HEAD_BYTES > bytes.length) return null;
  const length = bytes.readUInt32LE(offset);
  return bytes.readUInt32LE(offset + 4) === guardOf(length, salt) ? offset + length + FRAME_OVERHEAD : null;
}

function hasBlankSector(file: Buffer, start: number, end: number): boolean {
  for (let sector = start - (start % SECTOR_BYTES); sector < end; sector += SECTOR_BYTES) {
    if (file.subarray(Math.max(sector, start), sector + SECTOR_BYTES).every((byte) => byte === 0)) return true;
  }
  return false;
}
