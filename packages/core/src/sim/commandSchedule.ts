import { MinHeap } from "../base/minHeap.js";
import { nextCount } from "../state/counters.js";
import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";
import { TIME_EPSILON } from "./simLoop.js";

/** A command that waits for a moment of game time. */
export interface ScheduledCommand {
  readonly serial: number;
  readonly at: number;
  readonly command: string;
  readonly input?: unknown;
  /** The actor that it runs as, if one scheduled it. */
  readonly userId: string | null;
}

const keyOf = (serial: number): string => `timer-${serial}`;

/** The saved timers of `time.schedule`. The queue is derived from the table, and may hold rows that have since gone. */
export class CommandSchedule {
  private readonly table: Table<ScheduledCommand>;
  private readonly queue = new MinHeap<ScheduledCommand>((a, b) => a.at - b.at || a.serial - b.serial);

  constructor(private readonly state: WorldState) {
    this.table = state.table({ name: "timers", visibility: "nobody" });
    this.table.onAssign = (_, row) => {
      if (this.queue.size > 2 * this.table.size + 64) this.queue.reset(this.table.entries().map(([, kept]) => kept));
      else if (row) this.queue.push(row);
    };
  }

  add(timer: Omit<ScheduledCommand, "serial">): string {
    return this.state.journal.transact(() => {
      const serial = nextCount(this.state, "timer");
      this.table.set(keyOf(serial), { serial, ...timer });
      return keyOf(serial);
    });
  }

  cancel(id: string): boolean {
    return this.table.delete(id);
  }

  /** Removes and runs what is due, oldest first. A timer that one of them adds waits for the next step. */
  run(now: number, fire: (timer: ScheduledCommand) => void): void {
    const due: ScheduledCommand[] = [];
    while ((this.queue.peek()?.at ?? Infinity) <= now + TIME_EPSILON) due.push(this.queue.pop() as ScheduledCommand);
    for (const timer of due) {
      if (this.table.get(keyOf(timer.serial)) !== timer) continue;
      this.table.delete(keyOf(timer.serial));
      fire(timer);
    }
  }
}
