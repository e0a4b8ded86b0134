// A client's frame is a list of ranges of the arena, which are copied into a slab just before they are sent. Fresh memory
// costs more than the copying, so the next frame takes the same bytes of the slab unless a sink has kept them.

import { grown } from "../base/grown.js";
import { ByteWriter } from "../codec/byteWriter.js";
import { COPY_OVERRUN, copyBytes } from "../codec/copyBytes.js";
import { LAST_PART, PART, PART_BYTES } from "./wireFormat.js";

const SLAB_BYTES = 64 * 1024;

// A frame in `ranges`: its size, the index after its last range, and then each range's start and end.
const END = 1;
const FIRST_RANGE = 2;

/** Gathers the frames of one broadcast, one after another. */
export class FrameBuffer {
  /** The bytes that were added since `begin`. */
  size = 0;
  private ranges = new Int32Array(64);
  private frame = 0;
  private rangeEnd = 0;
  private slab = new ByteWriter(0);
  private slabBuffer = this.slab.bytes.buffer;

  /** Starts a frame, with `reserved` ranges at its front that `set` must fill in. */
  begin(reserved: number): void {
    this.frame = this.rangeEnd;
    this.rangeEnd += FIRST_RANGE + 2 * reserved;
    if (this.rangeEnd > this.ranges.length) this.ranges = grown(this.ranges, 2 * this.rangeEnd);
    this.size = 0;
  }

  set(range: number, start: number, end: number): void {
    this.put(this.frame + FIRST_RANGE + 2 * range, start, end);
  }

  add(start: number, end: number): void {
    const at = this.rangeEnd;
    if (at + 2 > this.ranges.length) this.ranges = grown(this.ranges, 2 * at);
    this.put(at, start, end);
    this.rangeEnd = at + 2;
  }

  /** Ends a frame, and gives the number by which `copy` knows it. */
  finish(): number {
    const { ranges, frame } = this;
    ranges[frame] = this.size;
    ranges[frame + END] = this.rangeEnd;
    return frame;
  }

  /** Gives a frame's bytes, which last until the next call unless they are kept. `arena` needs COPY_OVERRUN spare. */
  copy(frame: number, arena: ByteWriter): Uint8Array {
    const { ranges } = this;
    const size = ranges[frame];
    if (this.slab.length + size + COPY_OVERRUN > this.slab.bytes.length)
      this.replaceSlab(Math.max(size + COPY_OVERRUN, SLAB_BYTES));
    const { slab } = this;
    for (let at = frame + FIRST_RANGE, end = ranges[frame + END], to = slab.length; at < end; at += 2)
      to = copyBytes(arena, ranges[at], ranges[at + 1], slab, to);
    return new Uint8Array(this.slabBuffer, slab.length, size);
  }

  /** Leaves the last copy as it is for good. */
  keep(copy: Uint8Array): void {
    this.slab.length += copy.length;
  }

  /** Ends a broadcast. */
  clear(): void {
    this.rangeEnd = 0;
    if (this.slab.bytes.length > PART_BYTES) this.replaceSlab(0);
  }

  private put(at: number, start: number, end: number): void {
    this.ranges[at] = start;
    this.ranges[at + 1] = end;
    this.size += end - start;
  }

  private replaceSlab(capacity: number): void {
    this.slab = new ByteWriter(capacity);
    this.slabBuffer = this.slab.bytes.buffer;
  }
}

/** Cuts a long frame into messages of at most `PART_BYTES` and a marker. */
export function splitFrame(frame: Uint8Array): Uint8Array[] {
  const parts: Uint8Array[] = [];
  for (let at = 0; at < frame.length; at += PART_BYTES) {
    const body = frame.subarray(at, at + PART_BYTES);
    const part = new Uint8Array(body.length + 1);
    part[0] = at + PART_BYTES < frame.length ? PART : LAST_PART;
    part.set(body, 1);
    parts.push(part);
  }
  return parts;
}
