import { checkCallback, checkNumber, checkOptions } from "../base/checkOptions.js";
import { freezeValue, MAX_WRAPPED_DEPTH } from "../codec/plainValue.js";
import type { GameContext } from "../game/gameContextTypes.js";
import { createContextSimSnapshot } from "../game/simSnapshot.js";
import { captureWrites } from "./directWrites.js";
import { type Call, RecordableSimulation, type Tap } from "./recordableSimulation.js";
import { FORMAT, formatLine, isLine, type Line, MAGIC } from "./recordingLines.js";
import { TableDigests } from "./tableDigests.js";

/** Where a recording goes. */
export interface RecordingOptions {
  /** Takes one line of ASCII, with its line feed. If it throws, that goes to `onError`, and the recording ends there. */
  write(line: string, part: number): void;
  /** Called once, after the last line. */
  close?(): void;
  /** After this many bytes beyond its snapshot, `part` counts up from 1. Each part replays alone. Defaults to one part. */
  readonly partBytes?: number;
  /** The steps between two hashes of the whole world, each of which costs in proportion to it. Defaults to 1,000. */
  readonly hashEveryTicks?: number;
}

/** A recording that is being made. */
export interface WorldRecording {
  /** Writes the last line. Closing the world's session does so too. */
  stop(): void;
}

type Runner = { context(): GameContext };

/**
 * Records a hosted runner or session from now on, for `replayRecording`. A recording holds all of the world's secrets,
 * and all that its players send.
 * @capability Record a run in a test
 */
export function recordWorld(world: Runner | { runner(): Runner }, options: RecordingOptions): WorldRecording {
  checkOptions("recordWorld", options, ["write", "close", "partBytes", "hashEveryTicks"]);
  checkCallback("recordWorld's write", options.write);
  checkNumber("partBytes", options.partBytes ?? 1, 1);
  checkNumber("hashEveryTicks", options.hashEveryTicks ?? 1, 1);
  const simulation = RecordableSimulation.of(("runner" in world ? world.runner() : world).context?.());
  if (!simulation) throw new TypeError("recordWorld takes a hosted runner or session.");
  if (simulation.tap) throw new Error("This world is being recorded already. Stop that recording first.");
  if (simulation.isBusy || simulation.state.journal.inTransaction) {
    throw new Error("A recording cannot start inside a step, command or hook. Start it once that has returned.");
  }
  const recorder = new Recorder(simulation, options);
  return { stop: () => recorder.stop() };
}

class Recorder implements Tap {
  private readonly digests: TableDigests;
  private readonly unsubscribe: () => void;
  /**
   * Whether the next commit is the work of a call that is recorded. A host runs a call inside a transaction of its own,
   * so the commit and its listeners may come after the call has returned.
   */
  private inCall = false;
  private status: "recording" | "stopping" | "closed" = "recording";
  private part = 0;
  private partBytes = 0;
  private unhashedSteps = 0;

  constructor(
    private readonly simulation: RecordableSimulation,
    private readonly options: RecordingOptions,
  ) {
    this.digests = new TableDigests(simulation.state);
    this.unsubscribe = simulation.state.journal.subscribe(() => {
      if (!simulation.isBusy) this.settle();
    });
    simulation.tap = this;
    this.guard(() => this.startPart());
  }

  around<T>(call: Call, work: () => T): T {
    this.settle();
    // Before the call, which may change its arguments.
    const text = call[0] === "step" ? undefined : formatCall(call);
    this.inCall = call[0] === "step" || text !== undefined;
    try {
      const result = work();
      if (text !== undefined) this.guard(() => this.write(text));
      return result;
    } finally {
      if (call[0] === "step") this.guard(() => this.endStep(call[1]));
      this.settle();
    }
  }

  stop(): void {
    if (this.status === "recording") this.status = "stopping";
    if (!this.simulation.isBusy) this.settle();
  }

  /** Accounts for what has been committed, unless more of it is to come. */
  private settle(): void {
    const { state, ctx } = this.simulation;
    if (state.journal.inTransaction) return;
    this.guard(() => {
      const writes =
        this.inCall || this.digests.changes.isEmpty ? undefined : captureWrites(state, this.digests.changes);
      if (writes) this.add(["writes", writes]);
      this.inCall = false;
      this.digests.fold();
      if (this.status !== "stopping") return;
      this.add(["end", ctx.sim.hash(), this.digests.take()]);
      this.close();
    });
  }

  private endStep(seconds: number): void {
    const { sim } = this.simulation.ctx;
    const { partBytes = Infinity, hashEveryTicks = 1000 } = this.options;
    this.add(["step", seconds, sim.tick(), this.digests.take()]);
    if (this.partBytes >= partBytes) {
      const hash = sim.hash();
      this.add(["end", hash, {}]);
      this.startPart(hash);
    } else if (++this.unhashedSteps >= hashEveryTicks) {
      this.unhashedSteps = 0;
      this.add(["hash", sim.hash()]);
    }
  }

  private startPart(hash = this.simulation.ctx.sim.hash()): void {
    const { ctx, definition, bootSeed: seed, player, inputs, rewinder, timers } = this.simulation;
    const { sim, ...games } = createContextSimSnapshot(ctx).capture();
    const snapshot = { sim, ...freezeValue(games, "A snapshot contributor's data", MAX_WRAPPED_DEPTH) };
    const host = player ? { userId: player.userId, isNew: player.isNew ?? true } : null;
    const [queued, past, callbacks] = [inputs.queued(), rewinder.snapshot(), timers.countCallbacks()];
    const built = { version: definition.version, ...(definition.scene && { scene: definition.scene.digest }) };
    this.add([MAGIC, { format: FORMAT, game: definition.name, ...built, part: ++this.part }]);
    this.add(["start", { seed, host, snapshot, queued, past, callbacks, hash }]);
    this.partBytes = this.unhashedSteps = 0;
    // A replay builds its backend from the snapshot, and runs agree only if this world does the same.
    this.simulation.physics?.release();
  }

  private add(line: Line): void {
    this.write(formatLine(line));
  }

  private write(text: string): void {
    this.partBytes += text.length;
    this.options.write(text, this.part);
  }

  /** A recording that fails ends, and its world goes on. */
  private guard(work: () => void): void {
    try {
      if (this.status !== "closed") work();
    } catch (error) {
      this.close();
      this.simulation.state.journal.report(error, "recording");
    }
  }

  private close(): void {
    if (this.status === "closed") return;
    this.status = "closed";
    this.simulation.tap = undefined;
    this.unsubscribe();
    this.digests.close();
    try {
      this.options.close?.();
    } catch (error) {
      this.simulation.state.journal.report(error, "closing the recording");
    }
  }
}

/** Undefined for a call with an argument that is not plain data, such as a Map. Its writes are recorded in its place. */
function formatCall(call: Exclude<Call, readonly ["step", number]>): string | undefined {
  if (!isLine(call)) return undefined;
  if (call[0] === "input") return formatLine(call);
  const given = (request: object): object =>
    Object.fromEntries(Object.entries(request).filter(([, v]) => v !== undefined));
  try {
    return formatLine(
      freezeValue(call[0] === "command" ? [call[0], call[1], call[2], given(call[3])] : call, "", MAX_WRAPPED_DEPTH),
    );
  } catch {
    return undefined;
  }
}
