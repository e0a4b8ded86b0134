import { valuesEqual } from "../codec/plainValue.js";
import { type InputFrame, NEUTRAL_INPUT } from "../input/inputFrame.js";
import { InputQueue } from "../input/inputQueue.js";
import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";
import type { Roster } from "./roster.js";

interface InputRow {
  readonly frame: InputFrame;
  /** What follows in the next step, when `frame` holds a tap that has already ended. */
  readonly next?: InputFrame;
}

/** Each player's input: the frames that wait for their tick, and the one in force, which is state. */
export class PlayerInputs {
  private readonly table: Table<InputRow>;
  private readonly queues = new Map<string, InputQueue>();

  constructor(
    state: WorldState,
    private readonly roster: Roster,
  ) {
    this.table = state.table({ name: "inputs", visibility: "nobody", hashed: false });
    roster.memberTables.push(this.table);
  }

  /** Whether any player has given input. */
  get any(): boolean {
    return this.table.size > 0;
  }

  inForce(userId: string): InputFrame {
    return this.table.get(userId)?.frame ?? NEUTRAL_INPUT;
  }

  /** Queues a checked frame for a member. */
  push(userId: string, frame: InputFrame, nextTick: number): void {
    if (!this.roster.has(userId)) return;
    const queue = this.queues.get(userId) ?? new InputQueue();
    this.queues.set(userId, queue);
    queue.push(frame, nextTick);
  }

  /** Lets go of all that a player holds or has queued. */
  release(userId: string): void {
    this.queues.delete(userId);
    this.table.delete(userId);
  }

  /** Forgets the frames that wait, which belong to a timeline that a restore has left. */
  dropQueued(): void {
    this.queues.clear();
  }

  /**
   * Puts the frames that are due in force, and tells `onPress` of each action that went down. Of several frames the
   * last counts, but an action that any of them pressed is held for this step, so that no tap is lost.
   */
  take(tick: number, onPress: (userId: string, action: string) => void): void {
    if (this.queues.size === 0 && !this.any) return;
    for (const userId of this.roster.ids()) {
      const row = this.table.get(userId);
      const queue = this.queues.get(userId);
      const due = queue?.take(tick) ?? [];
      if (queue?.isEmpty) this.queues.delete(userId);
      if (due.length === 0 && !row?.next) continue;

      let latest = row?.next ?? row?.frame ?? NEUTRAL_INPUT;
      const pressed = new Set<string>();
      for (const { tick: _tick, ...frame } of due) {
        for (const action of frame.held) if (!latest.held.includes(action)) pressed.add(action);
        latest = Object.freeze(frame);
      }
      const taps = [...pressed].filter((action) => !latest.held.includes(action));
      const withTaps = (): InputFrame => Object.freeze({ ...latest, held: Object.freeze([...latest.held, ...taps]) });
      const current: InputRow = taps.length > 0 ? { frame: withTaps(), next: latest } : { frame: latest };
      if (!valuesEqual(current, row)) this.table.put(userId, current);
      for (const action of pressed) onPress(userId, action);
    }
  }
}
