import type { Vec3 } from "../../math/vec3.js";
import { avatarOf } from "../../net/captureView.js";
import { KEPT_EVENTS, type ReceivedEvent } from "../../net/eventLog.js";
import type { Interest } from "../../net/interest.js";
import type { GameEvent } from "../../sim/gameEvents.js";
import type { Table } from "../../state/table.js";
import type { WorldState } from "../../state/worldState.js";
import { hostTable } from "../hostRows.js";

interface KeptEvent {
  readonly event: ReceivedEvent;
  readonly atMs: number;
  /** Absent if it is for everyone. */
  readonly to?: readonly string[];
}

/** The characters of JSON that the events of earlier calls may take. */
const KEPT_LENGTH = 128 * 1024;

/** Where a member sees from. */
export function viewpointOf(state: WorldState, userId: string): Vec3 {
  const slot = state.entities.slots.get(avatarOf(state, { userId }) as string);
  return slot === undefined ? [0, 0, 0] : state.entities.positionAt(slot);
}

/** A stateless world's latest events. They are saved, since each viewer's query comes later, and may miss a call. */
export class KeptEvents {
  private readonly table: Table<KeptEvent>;
  private readonly count: Table<number>;
  private readonly added: KeptEvent[] = [];

  constructor(
    private readonly state: WorldState,
    private readonly interest: Interest,
    private readonly nowMs: number,
  ) {
    this.table = hostTable(state, "events");
    this.count = hostTable(state, "eventCount");
  }

  /** The number of the newest. */
  get seq(): number {
    return (this.count.get("") ?? 0) + this.added.length;
  }

  /** Notes an event for those of `members` who may hear it from where they are now. */
  add({ name, payload, to, near }: GameEvent, members: readonly string[]): void {
    const hearers = members.filter((userId) => (!to || to.includes(userId)) && (!near || this.sees(userId, near)));
    if (hearers.length === 0) return;
    const event = { seq: this.seq + 1, name, ...(payload !== undefined && { payload }) } as ReceivedEvent;
    this.added.push({ event, atMs: this.nowMs, ...((to || near) && { to: hearers }) });
  }

  /** Writes this call's events, and drops earlier ones that are older than `keepMs` or too many. */
  store(keepMs: number): void {
    const { table, seq } = this;
    let room = KEPT_LENGTH;
    for (const kept of this.inOrder().reverse()) {
      room -= JSON.stringify(kept).length;
      const isOld = kept.atMs <= this.nowMs - keepMs || kept.event.seq <= seq - KEPT_EVENTS;
      if (room < 0 || isOld) table.delete(`${kept.event.seq}`);
    }
    if (this.added.length > 0) this.count.put("", seq);
    for (const kept of this.added.splice(0)) table.put(`${kept.event.seq}`, kept);
  }

  /** The stored events for a user, after number `since`. */
  heardBy(userId: string, since: number): ReceivedEvent[] {
    return this.inOrder().flatMap(({ event, to }) => (event.seq > since && (!to || to.includes(userId)) ? event : []));
  }

  private inOrder(): KeptEvent[] {
    return this.table
      .entries()
      .map(([, kept]) => kept)
      .sort((a, b) => a.event.seq - b.event.seq);
  }

  private sees(userId: string, point: Vec3): boolean {
    const { interest } = this;
    const [x, , z] = viewpointOf(this.state, userId);
    return interest.sees(interest.keyAt(x, z), interest.shapeAt(x, z), interest.keyAt(point[0], point[2]));
  }
}
