// Turns a world's changes into one binary frame per client. All bytes are first written to one arena: what is shared,
// once; then for each client its few own bytes. A frame is a handful of ranges of that arena, copied out.

import { ByteWriter } from "../codec/byteWriter.js";
import { COPY_OVERRUN } from "../codec/copyBytes.js";
import { writeNumber } from "../codec/valueCodec.js";
import { type Clock, type ClockReading, readingAfter } from "../sim/clock.js";
import type { GameEvent } from "../sim/gameEvents.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";
import { ChangeSet } from "../state/changeSet.js";
import type { WorldState } from "../state/worldState.js";
import { ByteBudget } from "./byteBudget.js";
import { CellEncoder } from "./cellEncoder.js";
import { CellPoses } from "./cellPoses.js";
import { ChangedRows } from "./changedRows.js";
import { type EventCursor, EventLog } from "./eventLog.js";
import { ExactAvatarWriter } from "./exactAvatar.js";
import { FilteredEntities } from "./filteredEntities.js";
import { FrameBuffer } from "./frameBuffer.js";
import { writeEntry } from "./fullRecords.js";
import type { Interest } from "./interest.js";
import { NameBook } from "./nameBook.js";
import { OpenCells } from "./openCells.js";
import { writeOwnRows } from "./rowSection.js";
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
const NO_SLOT = -1;

// The ranges at the front of a frame, before its cells.
const HEAD = 0;
const PUBLIC_ROWS = 1;
const OWN_PART = 2;

/** One client's stream of frames. */
export interface Watch {
  /** Whether it has been sent everything up to the last broadcast. */
  isCurrent(): boolean;
  close(): void;
}

/** What a replicator is told of its world. */
export interface ReplicatorOptions {
  /** Names this boot of the world, and goes out with each baseline. */
  readonly epoch: string;
  readonly budgetBytesPerSecond?: number;
}

/** The host's end of binary replication. */
export class Replicator {
  private readonly changes: ChangeSet;
  private readonly names = new NameBook();
  private readonly cells: OpenCells;
  private readonly encoder: CellEncoder;
  private readonly rows: ChangedRows;
  private readonly events = new EventLog();
  /** Only under a byte budget. */
  private readonly poses: CellPoses | undefined;
  /** Only in a game with a filter. */
  private readonly filtered: FilteredEntities | undefined;
  private readonly frame = new FrameBuffer();
  private readonly avatars = new ExactAvatarWriter();
  private readonly watchers = new Set<Watcher>();
  private readonly freeIndexes: number[] = [];
  private arena = new ByteWriter(ARENA_BYTES);
  private audienceVersion: number;
  private reading: ClockReading;

  // What the frames of one broadcast share.
  private steps = 0;
  /** The users who ran a command since the last, and whether it moved anything. */
  private readonly senders = new Map<string, boolean>();

  constructor(
    private readonly state: WorldState,
    private readonly clock: Clock,
    private readonly interest: Interest,
    private readonly options: ReplicatorOptions,
  ) {
    this.changes = state.track(new ChangeSet(true));
    const hasBudget = options.budgetBytesPerSecond !== undefined;
    this.cells = new OpenCells(state, interest, this.names);
    this.encoder = new CellEncoder(state, interest, this.names, this.cells, hasBudget);
    this.poses = hasBudget ? new CellPoses(this.cells) : undefined;
    this.filtered = state.filter && new FilteredEntities(state, state.filter, interest, this.changes);
    this.rows = new ChangedRows(state, clock, this.names);
    this.audienceVersion = state.audienceVersion;
    this.reading = clock.read();
  }

  /** Adds a client. Its baseline goes out with the next broadcast, and with it the events after `heard`. */
  watch(viewer: SnapshotViewer, sink: FrameSink, heard?: EventCursor): Watch {
    const { cells, encoder, poses, events, options } = this;
    const index = this.freeIndexes.pop() ?? this.watchers.size;
    const budget =
      poses && new ByteBudget(options.budgetBytesPerSecond as number, encoder.moves, poses, cells.views, index);
    const watcher = new Watcher(viewer, sink, cells, encoder.blocks, this.interest, index, budget);
    watcher.eventSeq = !heard ? events.seq : heard.epoch === options.epoch ? Math.min(heard.seq, events.seq) : 0;
    this.watchers.add(watcher);
    return {
      isCurrent: () => watcher.isCurrent,
      close: () => {
        if (!this.watchers.delete(watcher)) return;
        watcher.reset();
        this.freeIndexes.push(watcher.index);
      },
    };
  }

  /** Has a committed event go out with the next broadcast. */
  publish(event: GameEvent): void {
    this.events.add(event);
  }

  /** Has a user's next frame hold back no row, and if their command `moved` anything, no move. */
  answer(userId: string, moved: boolean): void {
    this.senders.set(userId, moved || this.senders.get(userId) === true);
  }

  /**
   * Sends each client what has been committed since the last broadcast. `seconds` is the real length of the steps
   * since then, by which throttles and budgets go. A broadcast after none holds nothing back. Gives whether any client
   * was too far behind to be sent its frame.
   */
  broadcast(seconds: number): boolean {
    if (this.audienceVersion !== this.state.audienceVersion) {
      this.audienceVersion = this.state.audienceVersion;
      for (const watcher of this.watchers) watcher.reset();
    }
    this.encodeShared(seconds);
    let anyBehind = false;
    for (const watcher of this.watchers) {
      if (watcher.keepsUp()) this.assemble(watcher, seconds);
      else anyBehind = true;
    }
    this.changes.clear();
    this.events.endBroadcast();
    if (this.senders.size > 0) this.senders.clear();
    this.arena.reserve(COPY_OVERRUN);
    // Sending comes last, so that nothing a sink does can fall between reading the changes and clearing them.
    for (const watcher of this.watchers) watcher.flush(this.frame, this.arena);
    this.frame.clear();
    if (this.arena.bytes.length > ARENA_BYTES_KEPT) this.arena = new ByteWriter(ARENA_BYTES);
    return anyBehind;
  }

  close(): void {
    this.watchers.clear();
    this.state.untrack(this.changes);
  }

  private encodeShared(seconds: number): void {
    const before = this.reading;
    this.reading = this.clock.read();
    const steps = this.reading.tick - before.tick;
    const regular = steps >= 0 && steps < FULL_CLOCK && this.reading.dt === before.dt;
    this.steps = regular && readingAfter(before, steps, before.dt).time === this.reading.time ? steps : FULL_CLOCK;

    this.arena.length = 0;
    this.encoder.encode(this.changes, this.arena);
    this.rows.begin(this.changes, seconds);
    this.filtered?.begin();
    if (!this.poses) return;
    let since = Infinity;
    for (const { budget } of this.watchers) since = Math.min(since, budget?.lacksSince ?? since);
    this.poses.begin(this.changes, since);
  }

  private assemble(watcher: Watcher, seconds: number): void {
    const { arena, frame, events } = this;
    const { entities } = this.state;
    const { userId, viewer, budget } = watcher;
    const commandMoved = this.senders.size > 0 ? this.senders.get(userId) : undefined;
    const avatarId = watcher.isPlayer ? this.state.bodyOf(userId) : undefined;
    // Unlike ===, Object.is does not read a string that is compared with itself.
    const switched = !Object.is(avatarId, watcher.avatarId);
    watcher.avatarId = avatarId;
    const slot = this.avatarSlotOf(watcher);
    const x = slot === NO_SLOT ? (viewer.viewpoint?.[0] ?? 0) : entities.pose.data[4 * slot];
    const z = slot === NO_SLOT ? (viewer.viewpoint?.[2] ?? 0) : entities.pose.data[4 * slot + 2];
    frame.begin(OWN_PART + 1);
    budget?.earn(seconds);
    watcher.look(x, z, frame, arena, seconds === 0 || commandMoved === true);
    const hidden = slot !== NO_SLOT && entities.traitsAt(slot).hidden;
    if (hidden || watcher.holdsHiddenAvatar) this.addHiddenAvatar(watcher, hidden ? slot : NO_SLOT, switched);
    if (this.filtered) {
      const start = arena.length;
      this.filtered.write(arena, watcher);
      frame.add(start, arena.length);
    }
    if (watcher.eventSeq < events.seq) events.addTo(frame, arena, watcher.eventSeq, watcher);
    watcher.eventSeq = events.seq;

    const shared = this.rows.publicRows(
      !watcher.isCurrent ? "baseline" : commandMoved === undefined ? "due" : "changed",
      arena,
    );
    const own = this.rows.ownTables(userId, !watcher.isCurrent);
    const ownPart = arena.length;
    let flags = watcher.isCurrent ? this.steps : IS_BASELINE | FULL_CLOCK;
    // An empty list of rows is one byte.
    const hasRows = shared.end - shared.start > 1 || own.length > 0;
    frame.set(PUBLIC_ROWS, shared.start, hasRows ? shared.end : shared.start);
    if (hasRows) {
      flags |= HAS_ROWS;
      writeOwnRows(arena, own, userId);
    }
    if (slot === NO_SLOT || switched || !watcher.isCurrent) this.avatars.forget(watcher.index);
    if (slot !== NO_SLOT)
      flags |= this.avatars.write(arena, watcher.index, entities, slot, this.reading.dt) << AVATAR_SHIFT;
    frame.set(OWN_PART, ownPart, arena.length);
    if (flags === 0 && frame.size === 0) return;

    const head = arena.length;
    this.writeHead(watcher, flags);
    frame.set(HEAD, head, arena.length);
    budget?.pay(frame.size);
    watcher.outgoing = frame.finish();
  }

  private writeHead(watcher: Watcher, flags: number): void {
    const { arena, reading } = this;
    const { names } = this.names;
    const teaches = watcher.namesKnown < names.length;
    arena.u8(teaches ? flags | HAS_NAMES : flags);
    if (flags & IS_BASELINE) {
      arena.string(this.options.epoch);
      writeNumber(arena, this.events.seq);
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
  private addHiddenAvatar(watcher: Watcher, slot: number, switched: boolean): void {
    const { arena } = this;
    const hidden = slot !== NO_SLOT;
    if (hidden && watcher.holdsHiddenAvatar && !switched && !this.changes.masks[slot]) return;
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
    if (Object.is(ids[watcher.avatarSlot], watcher.avatarId)) return watcher.avatarSlot;
    const slot = slots.get(watcher.avatarId);
    watcher.avatarSlot = slot ?? 0;
    return slot ?? NO_SLOT;
  }
}
