// A client's frame is a list of ranges of the arena, copied into a slab that many frames share. A slab is never written
// twice, so a frame stays whole for as long as a socket holds it.

import { grown } from "../base/grown.js";
import { LAST_PART, PART, PART_BYTES } from "./wireFormat.js";

const SLAB_BYTES = 64 * 1024;
/** Below this length, a loop copies faster than a call. */
const SHORT_COPY = 48;

/** Gathers one frame at a time. */
export class FrameBuffer {
  private ranges = new Int32Array(64);
  private rangeEnd = 0;
  private size = 0;
  private slab = new Uint8Array(0);
  private slabBuffer = this.slab.buffer;
  private used = 0;

  /** Whether nothing was added since `begin`. */
  get isEmpty(): boolean {
    return this.size === 0;
  }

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

  finish(arena: Uint8Array): Uint8Array {
    const { ranges, size } = this;
    if (this.used + size > this.slab.length) {
      this.slab = new Uint8Array(Math.max(size, SLAB_BYTES));
      this.slabBuffer = this.slab.buffer;
      this.used = 0;
    }
    const { slab } = this;
    let to = this.used;
    for (let at = 0; at < this.rangeEnd; at += 2) {
      const end = ranges[at + 1];
      let from = ranges[at];
      if (end - from < SHORT_COPY) while (from < end) slab[to++] = arena[from++];
      else {
        slab.set(arena.subarray(from, end), to);
        to += end - from;
      }
    }
    this.used = to;
    return new Uint8Array(this.slabBuffer, to - size, size);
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
