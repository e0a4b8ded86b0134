import { valuesEqual } from "../codec/plainValue.js";
import { type InputFrame, NEUTRAL_INPUT, type Sight } from "../input/inputFrame.js";
import { InputQueue } from "../input/inputQueue.js";
import { type InputInForce, takeFrames } from "../input/takeFrames.js";
import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";
import type { Roster } from "./roster.js";

/** Each player's input: the frames that wait for their tick, and the one in force, which is state. */
export class PlayerInputs {
  private readonly table: Table<InputInForce>;
  private readonly queues = new Map<string, InputQueue>();

  constructor(
    state: WorldState,
    private readonly roster: Roster,
  ) {
    this.table = state.table({ name: "inputs", visibility: "nobody", hashed: false });
    roster.memberTables.push(this.table);
  }

  /** Whether nobody has input in force. */
  get isEmpty(): boolean {
    return this.table.size === 0;
  }

  inForce(userId: string): InputFrame {
    return this.table.get(userId)?.frame ?? NEUTRAL_INPUT;
  }

  /** Queues a checked frame for a member. One that `supersedes` drops those that were queued for later than it. */
  push(userId: string, frame: InputFrame, nextTick: number, supersedes = false): void {
    if (!this.roster.has(userId)) return;
    let queue = this.queues.get(userId);
    if (!queue) {
      queue = new InputQueue();
      this.queues.set(userId, queue);
    }
    if (supersedes) queue.dropAfter(Math.max(frame.tick ?? nextTick, nextTick));
    queue.push(frame, nextTick);
  }

  /** Lets go of all that a player holds or has queued. An action that their next frame still holds is no new press. */
  release(userId: string): void {
    this.queues.delete(userId);
    const row = this.table.get(userId);
    if (!row || row.lapsed) return;
    const { held, look, pointer } = row.next ?? row.frame;
    this.table.set(userId, { frame: { ...NEUTRAL_INPUT, pointer, ...(look && { look }) }, lapsed: held });
  }

  /** Runs `restore`, after which the present members hold what they do now, and not what they did in its snapshot. */
  keepThrough(restore: () => void): void {
    const rows = this.roster.ids().map((userId) => [userId, this.table.get(userId)] as const);
    restore();
    for (const [userId, row] of rows) this.table.put(userId, this.roster.has(userId) ? row : undefined);
  }

  /** Forgets the frames that wait, which belong to a timeline that a restore has left. */
  dropQueued(): void {
    this.queues.clear();
  }

  /** The frames that wait, by user id. */
  queued(): [userId: string, frames: InputFrame[]][] {
    return [...this.queues]
      .filter(([, queue]) => !queue.isEmpty)
      .map(([userId, queue]) => [userId, queue.peek(Infinity)]);
  }

  /** Puts the frames that are due in force, and tells `onPress` of each action that went down. */
  take(tick: number, onPress: (userId: string, action: string, seen: Sight | undefined) => void): void {
    if (this.queues.size === 0 && this.table.size === 0) return;
    for (const userId of this.roster.ids()) {
      const row = this.table.get(userId);
      const due = this.queues.get(userId)?.take(tick) ?? [];
      if (due.length === 0 && !row?.next) continue;
      const { inForce, pressed } = takeFrames(row, due);
      if (!valuesEqual(inForce, row)) this.table.put(userId, inForce);
      if (pressed.size > 0) for (const [action, seen] of pressed) onPress(userId, action, seen);
    }
  }
}
