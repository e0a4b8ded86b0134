import type { ByteReader } from "../codec/byteReader.js";
import type { ByteWriter } from "../codec/byteWriter.js";
import { readNumber, readValue, writeNumber, writeValue } from "../codec/valueCodec.js";
import type { GameEvent } from "../sim/gameEvents.js";
import type { FrameBuffer } from "./frameBuffer.js";
import { EVENT_CHANNEL } from "./wireFormat.js";

/** How far a client has heard: the number of an event, within one boot of a world. */
export interface EventCursor {
  readonly epoch: string;
  readonly seq: number;
}

/** An event as a client gets it. */
export interface ReceivedEvent extends Pick<GameEvent, "name" | "payload"> {
  readonly seq: number;
}

interface Entry {
  readonly event: GameEvent;
  /** Where it is in the arena, if `frame` is this one. */
  frame: number;
  start: number;
  end: number;
}

/** A client that was cut off or behind is still sent this many of the events that it missed. */
export const KEPT_EVENTS = 1024;
/** The most events that wait for one frame. One more drops the older half. */
const MAX_WAITING = 200_000;

/** A world's latest events, numbered from 1. Each is encoded once for all the frames of a broadcast. */
export class EventLog {
  /** The number of the newest. */
  seq = 0;
  private readonly entries: Entry[] = [];
  private frame = 0;

  add(event: GameEvent): void {
    if (event.to?.length === 0) return;
    if (this.entries.length >= MAX_WAITING) this.entries.splice(0, MAX_WAITING / 2);
    this.entries.push({ event, frame: -1, start: 0, end: 0 });
    this.seq++;
  }

  /** Adds to a frame the events after number `since` that its client may hear. */
  addTo(frame: FrameBuffer, arena: ByteWriter, since: number, client: { mayHear(event: GameEvent): boolean }): void {
    const { entries } = this;
    const beforeFirst = this.seq - entries.length;
    for (let at = Math.max(0, since - beforeFirst); at < entries.length; at++) {
      const entry = entries[at];
      if (!client.mayHear(entry.event)) continue;
      if (entry.frame !== this.frame) {
        entry.frame = this.frame;
        entry.start = arena.length;
        arena.u8(EVENT_CHANNEL);
        writeNumber(arena, beforeFirst + at + 1);
        arena.string(entry.event.name);
        writeValue(arena, entry.event.payload);
        entry.end = arena.length;
      }
      frame.add(entry.start, entry.end);
    }
  }

  endBroadcast(): void {
    this.frame++;
    if (this.entries.length > KEPT_EVENTS) this.entries.splice(0, this.entries.length - KEPT_EVENTS);
  }
}

/** Reads the rest of a block on the event channel. */
export function readEvent(input: ByteReader): ReceivedEvent {
  return { seq: readNumber(input), name: input.string(), payload: readValue(input) };
}
