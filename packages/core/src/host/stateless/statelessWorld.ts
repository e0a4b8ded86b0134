import { type Outcome, refuse } from "../../base/result.js";
import type { GameContext } from "../../game/gameContextTypes.js";
import type { Simulation } from "../../game/simulation.js";
import { leaderboardOutbox } from "../../gameplay/leaderboardOutbox.js";
import { captureView } from "../../net/captureView.js";
import type { LeaderboardIncrement } from "../../persist/records/hostRecords.js";
import { rowsOfChanges } from "../../persist/rowsOfChanges.js";
import { rowsOfSnapshot, snapshotOfRows } from "../../persist/storedRows.js";
import type { StoredRow } from "../../persist/worldStore.js";
import { captureSave } from "../../sim/captureState.js";
import { outcomeOf } from "../../sim/commands.js";
import type { ChangeSet } from "../../state/changeSet.js";
import { chunkKeyAt } from "../../state/chunks.js";
import type { Table } from "../../state/table.js";
import { hostRows, hostTable } from "../hostRows.js";
import { type OperationId, OperationLedger } from "../operationLedger.js";
import { BatchedSteps } from "./batchedSteps.js";
import { KeptEvents, viewpointOf } from "./keptEvents.js";
import { SEATS, type Seat, seatRefusal } from "./seats.js";
import { statelessSimulation } from "./statelessSimulation.js";
import type { ArrivedInput, StatelessRules, StatelessView } from "./statelessTypes.js";
import { type PageChange, planPages, rowsOfPages, type WorldPage } from "./worldPages.js";

/** Every call reads the ledger, and only the page that has the seat can send a command again. */
const PAGES_PER_USER = 2;
const LEAVERS_KEPT = 256;

/** A live world for the length of one call. Rebuilding it runs `onInit`, as any boot does, but no join or leave hook. */
export class StatelessWorld {
  readonly ctx: GameContext;
  private readonly seats: Table<Seat>;
  private readonly steps: BatchedSteps;
  private readonly events: KeptEvents;
  private readonly ledger: OperationLedger;
  /** Absent if the pages do not hold the world as it booted, as it is new or was migrated. */
  private readonly changes: ChangeSet | undefined;

  constructor(
    private readonly simulation: Simulation,
    private readonly rules: StatelessRules,
    private readonly pages: readonly WorldPage[],
    nowMs: number,
  ) {
    const { state, interest, roster } = simulation;
    const isMigrated = simulation.boot(pages.length > 0 ? snapshotOfRows(rowsOfPages(pages)) : undefined);
    this.changes = pages.length > 0 && !isMigrated ? state.track() : undefined;
    this.ctx = simulation.ctx;
    this.seats = hostTable(state, SEATS);
    this.steps = new BatchedSteps(simulation, rules, nowMs);
    this.events = new KeptEvents(state, interest, nowMs);
    this.ledger = new OperationLedger(
      { rows: (name) => hostRows(state, name), atomically: (work) => state.journal.transact(work) },
      PAGES_PER_USER,
    );
    simulation.onEvent = (event) => this.events.add(event, roster.ids());
  }

  members(): readonly string[] {
    return this.simulation.roster.ids();
  }

  /** Takes the steps that are due by now. `inputs` came since the last call, in this order. */
  catchUp(inputs: readonly ArrivedInput[]): void {
    this.steps.catchUp(inputs);
  }

  /** Seats a page that has sent `sent` commands. It takes the place of any other page of that user. */
  join(userId: string, client: string, sent: number): Outcome<{ isNew: boolean }> {
    const before = this.seats.get(userId);
    const since = this.events.seq;
    const joined = this.simulation.join(userId);
    if (!joined.ok || before?.client === client) return joined;
    this.simulation.release(userId);
    this.seats.put(userId, { client, since, chunk: "" });
    this.ledger.register(userId, client, sent);
    return joined;
  }

  leave(userId: string): void {
    const { roster } = this.simulation;
    if (roster.has(userId)) this.ledger.noteLeave(userId, (other) => roster.has(other), LEAVERS_KEPT);
    this.simulation.leave(userId);
    this.seats.delete(userId);
  }

  /** Has everyone leave, and forgets the time since the last call. It is for a world whose members were sent away. */
  clear(): void {
    for (const userId of this.members()) this.leave(userId);
    this.steps.store();
  }

  /** Runs a member's command, unless that operation has an outcome already. */
  command(userId: string, operation: OperationId, name: string, input: unknown): Outcome {
    if (!this.simulation.roster.has(userId)) return refuse("not-a-member");
    return this.ledger.once(userId, operation, () => outcomeOf(this.simulation.command(userId, name, input)));
  }

  /** What a page may be sent. The world need have only the pages without a chunk, and those of `findViewArea`. */
  view(userId: string, client: string): Outcome<StatelessView> {
    const { state, interest, definition } = this.simulation;
    const seat = this.seats.get(userId);
    if (seat?.client !== client) return seatRefusal(seat);
    return {
      ok: true,
      version: definition.version,
      ...(definition.scene && { scene: definition.scene.digest }),
      snapshot: { ...captureView(state, interest, { userId }) },
      events: this.events.heardBy(userId, seat.since),
      isWaiting: !this.steps.isRunning,
    };
  }

  /** Removes and gives what the game has added to leaderboards. Store it together with the writes of `finish`. */
  takeScores(limit: number): LeaderboardIncrement[] {
    return leaderboardOutbox(this.simulation.state).take(limit);
  }

  /** Ends the call, and gives the writes that save it. A game with `save: "none"` keeps nothing once it is empty. */
  finish(): PageChange[] {
    const { state, roster, definition } = this.simulation;
    const isEmpty = roster.ids().length === 0;
    if (isEmpty && definition.save === "none") return this.pages.map((_page, index) => ({ index }));
    for (const [userId, seat] of this.seats.entries()) {
      const chunk = chunkKeyAt(viewpointOf(state, userId));
      if (chunk !== seat.chunk) this.seats.put(userId, { ...seat, chunk });
    }
    this.steps.store();
    this.events.store(isEmpty ? 0 : this.rules.graceMs);
    return planPages(this.pages, this.changes ? rowsOfChanges(state, this.changes, new Map()) : this.allRows());
  }

  private *allRows(): Generator<StoredRow> {
    for (const row of rowsOfPages(this.pages)) yield { ...row, value: undefined };
    yield* rowsOfSnapshot({ ...captureSave(this.simulation.state) });
  }
}

/**
 * Rebuilds a world from its pages, or from none if it is new, and lends it to `work`. Whatever happens, the world is
 * disposed of afterwards. It throws if the game cannot boot.
 */
export function withStatelessWorld<T>(
  rules: StatelessRules,
  pages: readonly WorldPage[],
  nowMs: number,
  work: (world: StatelessWorld) => T,
): T {
  const simulation = statelessSimulation(rules);
  try {
    return work(new StatelessWorld(simulation, rules, pages, nowMs));
  } finally {
    simulation.physics?.release();
  }
}
