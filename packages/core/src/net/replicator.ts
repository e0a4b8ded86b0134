// Turns a world's changes into one binary frame per client. All bytes are first written to one arena: what is shared,
// once; then for each client its few own bytes. A frame is a handful of ranges of that arena, copied out.

import { ByteWriter } from "../codec/byteWriter.js";
import { writeNumber } from "../codec/valueCodec.js";
import { type Clock, type ClockReading, readingAfter } from "../sim/clock.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";
import type { ChangeSet } from "../state/changeSet.js";
import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";
import { CellEncoder } from "./cellEncoder.js";
import { ExactAvatarWriter } from "./exactAvatar.js";
import { FrameBuffer } from "./frameBuffer.js";
import { writeEntry } from "./fullRecords.js";
import type { Interest } from "./interest.js";
import { NameBook } from "./nameBook.js";
import { type TableKeys, writeOwnRows, writePublicRows } from "./rowSection.js";
import { type FrameSink, Watcher } from "./watcher.js";
import {
  AVATAR_SHIFT,
  CLEAR,
  ENTER,
  FULL_CLOCK,
  HAS_NAMES,
  HAS_ROWS,
  IS_BASELINE,
  LAST_RECORD,
  PRIVATE_CHANNEL,
} from "./wireFormat.js";

const ARENA_BYTES = 64 * 1024;
const ARENA_BYTES_KEPT = 4 * 1024 * 1024;
const NO_TABLES: readonly Table[] = [];
const NO_SLOT = -1;

// The ranges at the front of a frame, before its cells.
const HEAD = 0;
const PUBLIC_ROWS = 1;
const OWN_PART = 2;

/** One client's stream of frames. */
export interface Watch {
  /** Whether it has been sent everything up to the last broadcast. */
  readonly isCurrent: boolean;
  close(): void;
}

interface Range {
  readonly start: number;
  readonly end: number;
}

/** The host's end of binary replication. */
export class Replicator {
  private readonly changes: ChangeSet;
  private readonly names = new NameBook();
  private readonly cells: CellEncoder;
  private readonly frame = new FrameBuffer();
  private readonly avatars = new ExactAvatarWriter();
  private readonly watchers = new Set<Watcher>();
  private readonly freeIndexes: number[] = [];
  private arena = new ByteWriter(ARENA_BYTES);
  private audienceVersion: number;
  private reading: ClockReading;

  // What the frames of one broadcast share.
  private steps = 0;
  private changedRows: Range = { start: 0, end: 0 };
  private allRows: Range | undefined;
  private readonly changedOwnRows = new Map<string, Table[]>();

  /** `epoch` names this boot of the world, and goes out with each baseline. */
  constructor(
    private readonly state: WorldState,
    private readonly clock: Clock,
    private readonly interest: Interest,
    private readonly epoch: string,
  ) {
    this.changes = state.track();
    this.cells = new CellEncoder(state, interest, this.names);
    this.audienceVersion = state.audienceVersion;
    this.reading = clock.read();
  }

  /** Adds a client. Its baseline goes out with the next broadcast. */
  watch(viewer: SnapshotViewer, sink: FrameSink): Watch {
    const watcher = new Watcher(viewer, sink, this.cells, this.interest, this.freeIndexes.pop() ?? this.watchers.size);
    this.watchers.add(watcher);
    return {
      get isCurrent() {
        return watcher.isCurrent;
      },
      close: () => {
        if (!this.watchers.delete(watcher)) return;
        watcher.reset();
        this.freeIndexes.push(watcher.index);
      },
    };
  }

  /** Sends each client what has been committed since the last broadcast. */
  broadcast(): void {
    if (this.audienceVersion !== this.state.audienceVersion) {
      this.audienceVersion = this.state.audienceVersion;
      for (const watcher of this.watchers) watcher.reset();
    }
    this.encodeShared();
    for (const watcher of this.watchers) if (watcher.keepsUp()) watcher.outgoing = this.assemble(watcher);
    this.changes.clear();
    if (this.arena.bytes.length > ARENA_BYTES_KEPT) this.arena = new ByteWriter(ARENA_BYTES);
    // Sending comes last, so that nothing a sink does can fall between reading the changes and clearing them.
    let anyKept = false;
    for (const watcher of this.watchers) anyKept = watcher.flush() || anyKept;
    this.frame.recycle(anyKept);
  }

  close(): void {
    this.watchers.clear();
    this.state.untrack(this.changes);
  }

  private encodeShared(): void {
    const before = this.reading;
    this.reading = this.clock.read();
    const steps = this.reading.tick - before.tick;
    const regular = steps >= 0 && steps < FULL_CLOCK && this.reading.dt === before.dt;
    this.steps = regular && readingAfter(before, steps, before.dt).time === this.reading.time ? steps : FULL_CLOCK;

    this.arena.length = 0;
    this.cells.encode(this.changes, this.arena);

    const changed: TableKeys[] = [];
    const { changedOwnRows } = this;
    if (changedOwnRows.size > 0) changedOwnRows.clear();
    for (const [table, keys] of this.changes.rows) {
      if (this.isPublic(table)) changed.push([table, [...keys.keys()]]);
      if (table.audience !== "owner") continue;
      for (const key of keys.keys()) changedOwnRows.set(key, [...(changedOwnRows.get(key) ?? []), table]);
    }
    this.changedRows = this.writeRows(changed);
    this.allRows = undefined;
  }

  private assemble(watcher: Watcher): Uint8Array | undefined {
    const { arena, frame } = this;
    const { entities } = this.state;
    const slot = this.avatarSlotOf(watcher);
    const x = slot === NO_SLOT ? 0 : entities.pose.data[4 * slot];
    const z = slot === NO_SLOT ? 0 : entities.pose.data[4 * slot + 2];
    frame.begin(OWN_PART + 1);
    watcher.look(x, z, frame, arena);
    const hidden = slot !== NO_SLOT && entities.traitsAt(slot).hidden;
    if (hidden || watcher.holdsHiddenAvatar) this.addHiddenAvatar(watcher, hidden ? slot : NO_SLOT);

    const { userId } = watcher;
    const shared = watcher.isCurrent ? this.changedRows : this.baselineRows();
    const own = watcher.isCurrent ? this.changedOwnRowsOf(userId) : this.ownRowsOf(userId);
    const ownPart = arena.length;
    let flags = watcher.isCurrent ? this.steps : IS_BASELINE | FULL_CLOCK;
    // An empty list of rows is one byte.
    if (shared.end - shared.start > 1 || own.length > 0) {
      flags |= HAS_ROWS;
      frame.set(PUBLIC_ROWS, shared.start, shared.end);
      writeOwnRows(arena, own, userId);
    }
    if (slot === NO_SLOT || !watcher.isCurrent) this.avatars.forget(watcher.index);
    if (slot !== NO_SLOT)
      flags |= this.avatars.write(arena, watcher.index, entities, slot, this.reading.dt) << AVATAR_SHIFT;
    frame.set(OWN_PART, ownPart, arena.length);
    if (flags === 0 && frame.isEmpty) return undefined;

    const head = arena.length;
    this.writeHead(watcher, flags);
    frame.set(HEAD, head, arena.length);
    return frame.finish(arena);
  }

  private writeHead(watcher: Watcher, flags: number): void {
    const { arena, reading } = this;
    const { names } = this.names;
    const teaches = watcher.namesKnown < names.length;
    arena.u8(teaches ? flags | HAS_NAMES : flags);
    if (flags & IS_BASELINE) {
      arena.string(this.epoch);
      arena.string(watcher.userId);
      arena.u8(watcher.avatarId === undefined ? 0 : 1);
    }
    if ((flags & FULL_CLOCK) === FULL_CLOCK) {
      for (const value of [reading.tick, reading.time, reading.dt]) writeNumber(arena, value);
    }
    if (teaches) arena.varint(names.length - watcher.namesKnown);
    while (watcher.namesKnown < names.length) arena.string(names[watcher.namesKnown++]);
  }

  /** A hidden avatar is in no cell, so its owner gets it whole, on a channel of its own, whenever it changes. */
  private addHiddenAvatar(watcher: Watcher, slot: number): void {
    const { arena } = this;
    const hidden = slot !== NO_SLOT;
    if (hidden && watcher.holdsHiddenAvatar && !this.changes.masks[slot]) return;
    const start = arena.length;
    arena.u8(PRIVATE_CHANNEL);
    arena.u8(hidden ? CLEAR : CLEAR | LAST_RECORD);
    if (hidden) {
      arena.u8(ENTER | LAST_RECORD);
      writeEntry(arena, this.names, this.state.entities, slot);
    }
    this.frame.add(start, arena.length);
    watcher.holdsHiddenAvatar = hidden;
  }

  private avatarSlotOf(watcher: Watcher): number {
    const { ids, slots } = this.state.entities;
    if (watcher.avatarId === undefined) return NO_SLOT;
    if (ids[watcher.avatarSlot] === watcher.avatarId) return watcher.avatarSlot;
    const slot = slots.get(watcher.avatarId);
    watcher.avatarSlot = slot ?? 0;
    return slot ?? NO_SLOT;
  }

  private isPublic(table: Table): boolean {
    return table.audience === "all" && table !== this.clock.table;
  }

  private baselineRows(): Range {
    const tables = [...this.state.tables.values()].filter((table) => this.isPublic(table));
    this.allRows ??= this.writeRows(tables.map((table) => [table, table.keys()]));
    return this.allRows;
  }

  private changedOwnRowsOf(userId: string): readonly Table[] {
    return (this.changedOwnRows.size > 0 && this.changedOwnRows.get(userId)) || NO_TABLES;
  }

  private ownRowsOf(userId: string): Table[] {
    return [...this.state.tables.values()].filter((table) => table.audience === "owner" && table.has(userId));
  }

  private writeRows(tables: readonly TableKeys[]): Range {
    const start = this.arena.length;
    writePublicRows(this.arena, this.names, tables);
    return { start, end: this.arena.length };
  }
}
