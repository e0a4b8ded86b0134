import { ByteReader } from "../codec/byteReader.js";
import { ByteWriter } from "../codec/byteWriter.js";
import { readNumber } from "../codec/valueCodec.js";
import { type Clock, readingAfter } from "../sim/clock.js";
import type { WorldState } from "../state/worldState.js";
import type { EventCursor } from "./eventLog.js";
import { ExactAvatarReader } from "./exactAvatar.js";
import { type BlockExtras, MirroredCells } from "./mirroredCells.js";
import { MAX_NAMES } from "./nameBook.js";
import { applyRows } from "./rowSection.js";
import { AVATAR_SHIFT, FULL_CLOCK, HAS_NAMES, HAS_ROWS, IS_BASELINE, PART, STEPS_MASK } from "./wireFormat.js";

const MAX_FRAME_BYTES = 256 * 1024 * 1024;

/** What a frame turned out to be. */
export interface FrameInfo extends BlockExtras {
  readonly isBaseline: boolean;
  /** The steps that the world took since the frame before, and the game seconds that they were. */
  readonly steps: number;
  readonly seconds: number;
  /** The entity whose motion the frame gave exactly, if the viewer can have one. */
  readonly avatarId: string | undefined;
}

/** The client's end of binary replication. */
export class FrameDecoder {
  /** The boot of the world that the last frame came from, and the last of its events that is accounted for. */
  heard: EventCursor | undefined;
  private cells: MirroredCells;
  private readonly avatar = new ExactAvatarReader();
  private names: string[] = [];
  private userId = "";
  private isPlayer = false;
  private parts: ByteWriter | undefined;
  private inStep = false;
  private damaged = false;

  /** `onFrame` runs inside each frame's transaction, when all of the frame has been written. */
  constructor(
    private readonly state: WorldState,
    private readonly clock: Clock,
    private readonly onFrame: (frame: FrameInfo) => void,
  ) {
    this.cells = new MirroredCells(state);
  }

  /** Takes nothing but a baseline from now on. Call it when the connection changes. */
  expectBaseline(): void {
    this.inStep = false;
    this.parts = undefined;
  }

  /**
   * Applies one message atomically, and gives whether it completed a frame. A frame that cannot be read throws, and
   * leaves the mirror as it was and waiting for a baseline.
   */
  apply(message: Uint8Array): boolean {
    const { journal } = this.state;
    try {
      const frame = message[0] >= PART ? this.gather(message) : message;
      if (frame === undefined) return false;
      journal.transact(() => {
        journal.readOnly = false;
        try {
          this.onFrame(this.read(new ByteReader(frame)));
        } finally {
          journal.readOnly = true;
        }
      });
      return true;
    } catch (error) {
      this.expectBaseline();
      this.damaged = true;
      throw error;
    }
  }

  private gather(part: Uint8Array): Uint8Array | undefined {
    const parts = this.parts ?? new ByteWriter();
    if (parts.length + part.length - 1 > MAX_FRAME_BYTES)
      throw new RangeError(`A frame is over ${MAX_FRAME_BYTES} bytes.`);
    parts.reserve(part.length);
    parts.bytes.set(part.subarray(1), parts.length);
    parts.length += part.length - 1;
    this.parts = part[0] === PART ? parts : undefined;
    return this.parts ? undefined : parts.bytes.subarray(0, parts.length);
  }

  private read(input: ByteReader): FrameInfo {
    const { state, clock } = this;
    const flags = input.u8();
    const isBaseline = (flags & IS_BASELINE) !== 0;
    const heard = isBaseline ? this.startOver(input) : this.heard;
    if (!this.inStep || !heard) throw new RangeError("A frame of changes came before its baseline.");

    const before = clock.read();
    const reading =
      (flags & STEPS_MASK) === FULL_CLOCK
        ? { tick: readNumber(input), time: readNumber(input), dt: readNumber(input) }
        : readingAfter(before, flags & STEPS_MASK, before.dt);
    clock.set(reading);
    for (let left = flags & HAS_NAMES ? input.count() : 0; left > 0; left--) this.names.push(input.string());
    if (this.names.length > MAX_NAMES) throw new RangeError(`The host sent more than ${MAX_NAMES} names.`);
    if (flags & HAS_ROWS) applyRows(input, this.names, state, this.userId);
    const mode = (flags >> AVATAR_SHIFT) & 3;
    const refine = mode === 0 ? undefined : this.avatar.read(input, mode, reading.dt);
    const { events, late } = this.cells.apply(input, this.names);

    const avatarId = this.isPlayer ? state.bodyOf(this.userId) : undefined;
    const own = avatarId === undefined ? undefined : this.cells.members.get(avatarId);
    if (own) {
      refine?.(own.known);
      this.avatar.applyTo(state.entities, own.slot);
    }
    const steps = isBaseline ? 0 : Math.max(0, reading.tick - before.tick);
    const seq = events.at(-1)?.seq ?? 0;
    this.heard = seq > heard.seq ? { epoch: heard.epoch, seq } : heard;
    return { isBaseline, steps, seconds: steps && reading.time - before.time, avatarId, events, late };
  }

  private startOver(input: ByteReader): EventCursor {
    const { entities, objects, tables } = this.state;
    const heard = { epoch: input.string(), seq: readNumber(input) };
    this.userId = input.string();
    this.isPlayer = input.u8() === 1;
    this.names = [];
    this.inStep = true;
    // After a frame that failed halfway, the channels no longer say what the mirror holds.
    if (this.damaged) {
      this.cells = new MirroredCells(this.state);
      for (const slot of [...entities.slots.values()]) entities.remove(slot);
    }
    this.cells.clearAll();
    for (const table of tables.values()) {
      if (table !== objects || this.damaged) for (const key of table.keys()) table.delete(key);
    }
    this.damaged = false;
    return heard;
  }
}
