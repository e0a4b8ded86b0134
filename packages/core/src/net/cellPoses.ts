// A client that skipped a cell's moves cannot build on them, so it is next sent the cell's poses outright. Those are
// encoded once in a broadcast for all who need them, and cover what has moved since the longest skip of any client.

import { grown } from "../base/grown.js";
import type { ByteReader } from "../codec/byteReader.js";
import type { ByteWriter } from "../codec/byteWriter.js";
import { Changed, type ChangeSet } from "../state/changeSet.js";
import type { Range } from "./changedRows.js";
import type { OpenCells } from "./openCells.js";
import { channelOf, POSES_CHANNEL } from "./wireFormat.js";

/** x, y, z and yaw, then the last move along x, y and z. Each is sent as a difference from the entity before. */
const FIELDS = 7;

/** The shared part of the byte budget. */
export class CellPoses {
  /** Counts broadcasts. */
  frame = 0;
  /** By slot, the last frame in which it moved. */
  private movedAt = new Float64Array(0);
  private since = 0;
  private readonly encoded = new Map<number, Range>();

  constructor(private readonly cells: OpenCells) {}

  /** Starts a broadcast. `since` is the earliest frame whose moves any client lacks. */
  begin({ slots, masks, count }: ChangeSet, since: number): void {
    this.frame++;
    this.since = since;
    this.encoded.clear();
    this.movedAt = grown(this.movedAt, masks.length);
    for (let i = 0; i < count; i++) if (masks[slots[i]] & Changed.pose) this.movedAt[slots[i]] = this.frame;
  }

  blockOf(cell: number, arena: ByteWriter): Range {
    const block = this.encoded.get(cell) ?? this.write(cell, arena);
    this.encoded.set(cell, block);
    return block;
  }

  private write(cell: number, out: ByteWriter): Range {
    const { strips, shadows } = this.cells;
    const start = out.length;
    const previous = new Int32Array(FIELDS);
    out.u8(POSES_CHANNEL + channelOf(strips.keyOf(cell)));
    this.cells.eachMember(cell, (index, slot) => {
      if (!(this.movedAt[slot] >= this.since)) return;
      out.varint(index + 1);
      for (let field = 0; field < FIELDS; field++) {
        const value = shadows.read(slot, field);
        out.zigzag((value - previous[field]) | 0);
        previous[field] = value;
      }
    });
    out.u8(0);
    return { start, end: out.length };
  }
}

/** Reads the rest of a block of poses. `visit` must not keep its array. */
export function readPoses(input: ByteReader, visit: (index: number, known: Int32Array) => void): void {
  const known = new Int32Array(FIELDS);
  for (let head = input.varint(); head > 0; head = input.varint()) {
    for (let field = 0; field < FIELDS; field++) known[field] += input.zigzag();
    visit(head - 1, known);
  }
}
