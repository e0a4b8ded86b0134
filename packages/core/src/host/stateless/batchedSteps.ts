import type { Simulation } from "../../game/simulation.js";
import { checkInputFrame, type InputFrame } from "../../input/inputFrame.js";
import type { Table } from "../../state/table.js";
import { isHolding } from "../client/inputSender.js";
import { hostTable } from "../hostRows.js";
import { type ArrivedInput, HOLD_MS, type StatelessRules } from "./statelessTypes.js";

/** Step number `n` is due `n / hz` seconds after `startMs`. Counting from one moment lets no rounding add up. */
interface Pace {
  readonly startMs: number;
  readonly hz: number;
  /** Those that were taken or lost. */
  readonly steps: number;
}

/** The most frames of one player that wait from one call to the next. */
const MAX_WAITING_FRAMES = 32;

/** Gives a rebuilt world the steps that it is owed, each with the input that a running host would have had by then. */
export class BatchedSteps {
  private readonly pace: Table<Pace>;
  private readonly waiting: Table<readonly InputFrame[]>;
  /** For each player who holds a control, when it is let go unless another frame comes. */
  private readonly heldUntil: Table<number>;

  constructor(
    private readonly simulation: Simulation,
    private readonly rules: StatelessRules,
    private readonly nowMs: number,
  ) {
    this.pace = hostTable(simulation.state, "pace");
    this.waiting = hostTable(simulation.state, "waitingInput");
    this.heldUntil = hostTable(simulation.state, "heldUntil");
    for (const [userId, frames] of this.waiting.entries()) {
      for (const frame of frames) simulation.input(userId, checkInputFrame(frame));
    }
  }

  get isRunning(): boolean {
    return this.pace.has("");
  }

  /** `inputs` are in the order of their arrival. */
  catchUp(inputs: readonly ArrivedInput[]): void {
    const { simulation, heldUntil, nowMs } = this;
    const { hz, maxSteps } = this.rules;
    let next = 0;
    const takeInputsBefore = (ms: number): void => {
      for (; next < inputs.length && inputs[next].atMs < ms; next++) {
        const { userId, frame, atMs } = inputs[next];
        simulation.input(userId, frame, true);
        heldUntil.put(userId, isHolding(frame) ? atMs + HOLD_MS : undefined);
      }
    };
    const pace = this.pace.get("");
    if (pace && pace.hz !== hz) this.pace.put("", { startMs: nowMs, hz, steps: 0 });
    else if (pace) {
      const due = Math.floor(((nowMs - pace.startMs) * hz) / 1000);
      for (let step = Math.max(pace.steps, due - maxSteps) + 1; step <= due; step++) {
        const stepMs = pace.startMs + (step * 1000) / hz;
        takeInputsBefore(stepMs);
        this.releaseSilent(stepMs);
        simulation.step(1 / hz);
      }
      if (due > pace.steps) this.pace.put("", { ...pace, steps: due });
    }
    takeInputsBefore(Infinity);
  }

  /** Writes the frames that still wait. Time starts once the world has enough members, and stops when it has none. */
  store(): void {
    const { roster, inputs } = this.simulation;
    const { hz, minPlayersToStart } = this.rules;
    const count = roster.ids().length;
    if (count === 0) this.pace.delete("");
    else if (!this.isRunning && count >= minPlayersToStart) this.pace.put("", { startMs: this.nowMs, hz, steps: 0 });
    for (const userId of this.heldUntil.keys()) if (!roster.has(userId)) this.heldUntil.delete(userId);
    const queued = new Map(inputs.queued());
    for (const userId of this.waiting.keys()) if (!queued.has(userId)) this.waiting.delete(userId);
    for (const [userId, frames] of queued) this.waiting.put(userId, frames.slice(-MAX_WAITING_FRAMES));
  }

  private releaseSilent(ms: number): void {
    for (const [userId, untilMs] of this.heldUntil.entries()) {
      if (untilMs >= ms) continue;
      this.simulation.release(userId);
      this.heldUntil.delete(userId);
    }
  }
}
