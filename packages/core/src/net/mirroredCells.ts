// The client's side of cells. Each channel holds the entities of one cell by index, and the ids of its objects. What
// leaves a cell is only removed when the frame ends, because it may enter another in the same frame.

import type { ByteReader } from "../codec/byteReader.js";
import { readNumber } from "../codec/valueCodec.js";
import type { WorldState } from "../state/worldState.js";
import { readPoses } from "./cellPoses.js";
import { type ReceivedEvent, readEvent } from "./eventLog.js";
import { readEntry, readObject } from "./fullRecords.js";
import {
  CLEAR,
  ENTER,
  EVENT_CHANNEL,
  INDEX_SHIFT,
  LAST_RECORD,
  LEAVE,
  NUDGE,
  OBJECT,
  OP_MASK,
  POSES_CHANNEL,
  STATS,
  STEPS_PER_METRE,
  STEPS_PER_RADIAN,
  TILT,
} from "./wireFormat.js";

/** An entity in a channel. */
export interface Member {
  readonly id: string;
  readonly slot: number;
  /** Its quantized x, y, z and yaw, then its last move along x, y and z. */
  readonly known: Int32Array;
}

interface Channel {
  readonly members: Map<number, Member>;
  readonly objects: Set<string>;
}

/** What a frame's blocks held, besides changes. */
export interface BlockExtras {
  readonly events: readonly ReceivedEvent[];
  /** The entities whose poses came late, after moves that the byte budget had skipped. */
  readonly late: ReadonlySet<string>;
}

/** Applies cell blocks to a mirror. */
export class MirroredCells {
  private readonly channels = new Map<number, Channel>();
  /** By id, the member that an entity last entered as. */
  readonly members = new Map<string, Member>();
  private readonly objectHomes = new Map<string, Channel>();
  private readonly departed = new Set<Member>();
  private readonly departedObjects: string[] = [];

  constructor(private readonly state: WorldState) {}

  /** Empties every channel, as a baseline does. */
  clearAll(): void {
    for (const channel of this.channels.values()) this.clear(channel);
  }

  /** Reads blocks to the end of a frame, then removes what left and entered nowhere. */
  apply(input: ByteReader, names: readonly string[]): BlockExtras {
    const events: ReceivedEvent[] = [];
    const late = new Set<string>();
    while (input.remaining > 0) {
      const number = input.u8();
      if (number === EVENT_CHANNEL) events.push(readEvent(input));
      else if (number >= POSES_CHANNEL) this.applyPoses(input, this.channelAt(number - POSES_CHANNEL), late);
      else this.applyRecords(input, names, this.channelAt(number));
    }
    this.removeDeparted();
    return { events, late };
  }

  private channelAt(number: number): Channel {
    const channel = this.channels.get(number) ?? { members: new Map(), objects: new Set() };
    this.channels.set(number, channel);
    return channel;
  }

  private applyPoses(input: ByteReader, channel: Channel, late: Set<string>): void {
    readPoses(input, (index, known) => {
      const member = memberAt(channel, index);
      member.known.set(known);
      this.show(member);
      late.add(member.id);
    });
  }

  private applyRecords(input: ByteReader, names: readonly string[], channel: Channel): void {
    for (let head = 0; (head & LAST_RECORD) === 0; ) {
      head = input.varint();
      this.applyRecord(input, names, channel, head & OP_MASK, head >>> INDEX_SHIFT);
    }
  }

  private removeDeparted(): void {
    for (const member of this.departed) {
      if (this.members.get(member.id) !== member) continue;
      this.members.delete(member.id);
      this.state.entities.remove(member.slot);
    }
    this.departed.clear();
    for (const id of this.departedObjects.splice(0)) {
      if (this.objectHomes.get(id)?.objects.has(id)) continue;
      this.objectHomes.delete(id);
      this.state.objects.delete(id);
    }
  }

  private applyRecord(input: ByteReader, names: readonly string[], channel: Channel, op: number, index: number): void {
    if (op === CLEAR) this.clear(channel);
    else if (op === OBJECT) this.place(input, names, channel);
    else if (op === ENTER) this.enter(input, names, channel, index);
    else {
      const member = memberAt(channel, index);
      if (op !== LEAVE) this.update(input, member, op);
      else {
        channel.members.delete(index);
        this.departed.add(member);
      }
    }
  }

  private update(input: ByteReader, member: Member, op: number): void {
    const { entities } = this.state;
    const { slot, known } = member;
    if (op === STATS) {
      const { length } = entities.traitsAt(slot).stats;
      for (let stat = 0; stat < length; stat++) entities.setStat(slot, stat, readNumber(input));
      return;
    }
    if (op === TILT) {
      entities.setTilt(slot, input.zigzag() / STEPS_PER_RADIAN, input.zigzag() / STEPS_PER_RADIAN);
      return;
    }
    if (op === NUDGE) {
      const first = input.u8();
      const second = input.u8();
      known[4] += (first >> 4) - 8;
      known[5] += (second >> 6) - 2;
      known[6] += (first & 15) - 8;
      known[3] += (second & 63) - 32;
    } else {
      for (let axis = 0; axis < 3; axis++) known[4 + axis] = input.zigzag();
      known[3] += input.zigzag();
    }
    for (let axis = 0; axis < 3; axis++) known[axis] += known[4 + axis];
    this.show(member);
  }

  private enter(input: ByteReader, names: readonly string[], channel: Channel, index: number): void {
    const { entities } = this.state;
    const { id, traits, known, pitch, roll, stats } = readEntry(input, names);
    if (channel.members.has(index)) throw new RangeError(`Two entities entered a cell as its entity ${index}.`);
    const [x, y, z, yaw] = known;
    const slot =
      entities.slots.get(id) ??
      entities.add(id, traits, x / STEPS_PER_METRE, y / STEPS_PER_METRE, z / STEPS_PER_METRE, yaw / STEPS_PER_RADIAN);
    const member: Member = { id, slot, known };
    channel.members.set(index, member);
    this.members.set(id, member);
    entities.setTraits(slot, traits);
    entities.setTilt(slot, pitch / STEPS_PER_RADIAN, roll / STEPS_PER_RADIAN);
    for (const [stat, value] of stats.entries()) entities.setStat(slot, stat, value);
    this.show(member);
  }

  private place(input: ByteReader, names: readonly string[], channel: Channel): void {
    const [id, object] = readObject(input, names);
    if (object) {
      channel.objects.add(id);
      this.objectHomes.set(id, channel);
      this.state.objects.put(id, object);
    } else if (channel.objects.delete(id)) this.departedObjects.push(id);
  }

  private show({ slot, known }: Member): void {
    const x = known[0] / STEPS_PER_METRE;
    const y = known[1] / STEPS_PER_METRE;
    const z = known[2] / STEPS_PER_METRE;
    this.state.entities.setPose(slot, x, y, z, known[3] / STEPS_PER_RADIAN);
  }

  private clear({ members, objects }: Channel): void {
    for (const member of members.values()) this.departed.add(member);
    for (const id of objects) this.departedObjects.push(id);
    members.clear();
    objects.clear();
  }
}

function memberAt(channel: Channel, index: number): Member {
  const member = channel.members.get(index);
  if (!member) throw new RangeError(`A record names entity ${index} of a cell that has none.`);
  return member;
}
