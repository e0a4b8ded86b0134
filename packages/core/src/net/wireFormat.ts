// The constants of a binary world frame, which docs/protocol.md describes in full.

import { wrapAngle } from "../math/scalar.js";
import { columnOf, rowOf } from "./cellKey.js";
import { VIEW_SPAN } from "./interest.js";

// A frame's first byte.
export const STEPS_MASK = 3;
/** In place of a count of steps: the clock follows in full. */
export const FULL_CLOCK = 3;
export const HAS_NAMES = 4;
export const HAS_ROWS = 8;
export const AVATAR_SHIFT = 4;
export const IS_BASELINE = 64;
/** First bytes of the parts of a frame that is too long for one message. */
export const PART = 128;
export const LAST_PART = 129;
export const PART_BYTES = 256 * 1024;

// A record starts with a varint: its entity's index in the cell, a bit that ends the block, and an operation.
export const CLEAR = 0;
export const ENTER = 1;
export const LEAVE = 2;
export const NUDGE = 3;
export const MOVE = 4;
export const STATS = 5;
export const TILT = 6;
export const OBJECT = 7;
export const OP_MASK = 7;
export const LAST_RECORD = 8;
export const INDEX_SHIFT = 4;

// The flags of an ENTER record, above three bits of role.
export const ROLE_MASK = 7;
export const IS_HIDDEN = 8;
export const HAS_STRIDE = 16;
export const HAS_TILT = 32;
export const HAS_DATA = 64;
export const HAS_STATS = 128;

/** Positions go in steps of 1/128 m, and so are never off by more than 1/256 m. */
export const STEPS_PER_METRE = 128;
/** Angles go in steps of 1/256 rad, and so are never off by as much as 0.002. */
export const STEPS_PER_RADIAN = 256;
const MAX_UNWRAPPED_ANGLE = 1e6;

/** The channel for a player's own avatar while it is hidden. Cells have the ones below. */
export const PRIVATE_CHANNEL = VIEW_SPAN * VIEW_SPAN;
/** Each block on this channel is one event. */
export const EVENT_CHANNEL = PRIVATE_CHANNEL + 1;
/** The channel for the entities that a game's filter lets this client see. */
export const FILTERED_CHANNEL = EVENT_CHANNEL + 1;
/** Added to a cell's channel, for a block that gives poses outright. */
export const POSES_CHANNEL = 128;

/** The one byte that names a cell to a client. No two cells of one view share it. */
export function channelOf(key: number): number {
  return (rowOf(key) % VIEW_SPAN) * VIEW_SPAN + (columnOf(key) % VIEW_SPAN);
}

export function quantizeLength(metres: number): number {
  return Math.floor(metres * STEPS_PER_METRE + 0.5) | 0;
}

export function quantizeAngle(radians: number): number {
  const angle = Math.abs(radians) < MAX_UNWRAPPED_ANGLE ? radians : wrapAngle(radians);
  return Math.floor(angle * STEPS_PER_RADIAN + 0.5) | 0;
}
