// A client's frame is a list of ranges of the arena, copied into a slab that many frames share. Fresh memory costs more
// than the copying, so a slab is used again, but only from the end of the last frame that a sink has kept.

import { grown } from "../base/grown.js";
import { ByteWriter } from "../codec/byteWriter.js";
import { COPY_OVERRUN, copyBytes } from "../codec/copyBytes.js";
import { clamp } from "../math/scalar.js";
import { LAST_PART, PART, PART_BYTES } from "./wireFormat.js";

const SLAB_BYTES = 64 * 1024;
const MAX_SLAB_BYTES = 2 * 1024 * 1024;

/** Gathers one frame at a time. */
export class FrameBuffer {
  /** The bytes that were added since `begin`. */
  size = 0;
  private ranges = new Int32Array(64);
  private rangeEnd = 0;
  private slab = new ByteWriter(0);
  private slabBuffer = this.slab.bytes.buffer;
  private keptUpTo = 0;
  private bytesSinceRecycle = 0;

  /** Starts a frame, with `reserved` ranges at its front that `set` fills in later. */
  begin(reserved: number): void {
    this.rangeEnd = 2 * reserved;
    for (let at = 0; at < this.rangeEnd; at++) this.ranges[at] = 0;
    this.size = 0;
  }

  set(range: number, start: number, end: number): void {
    this.ranges[2 * range] = start;
    this.ranges[2 * range + 1] = end;
    this.size += end - start;
  }

  add(start: number, end: number): void {
    if (start === end) return;
    if (this.rangeEnd === this.ranges.length) this.ranges = grown(this.ranges, 2 * this.rangeEnd);
    this.set(this.rangeEnd >> 1, start, end);
    this.rangeEnd += 2;
  }

  finish(arena: ByteWriter): Uint8Array {
    const { ranges, rangeEnd, size } = this;
    if (this.slab.length + size + COPY_OVERRUN > this.slab.bytes.length) {
      this.replaceSlab(Math.max(size + COPY_OVERRUN, clamp(2 * this.bytesSinceRecycle, SLAB_BYTES, MAX_SLAB_BYTES)));
    }
    this.bytesSinceRecycle += size;
    arena.reserve(COPY_OVERRUN);
    const { slab } = this;
    const start = slab.length;
    for (let at = 0, to = start; at < rangeEnd; at += 2) to = copyBytes(arena, ranges[at], ranges[at + 1], slab, to);
    slab.length += size;
    return new Uint8Array(this.slabBuffer, start, size);
  }

  /** Ends a broadcast. Unless a sink has kept a frame of it, the next one writes over it. */
  recycle(anyKept: boolean): void {
    if (anyKept) this.keptUpTo = this.slab.length;
    else this.slab.length = this.keptUpTo;
    if (this.slab.bytes.length > MAX_SLAB_BYTES) this.replaceSlab(0);
    this.bytesSinceRecycle = 0;
  }

  private replaceSlab(capacity: number): void {
    this.slab = new ByteWriter(capacity);
    this.slabBuffer = this.slab.bytes.buffer;
    this.keptUpTo = 0;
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
