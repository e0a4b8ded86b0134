import { checkNumber, checkOptions } from "../base/checkOptions.js";
import { type ErrorReporter, messageOf } from "../base/errors.js";
import { describeValue, getOwn } from "../codec/plainValue.js";
import { defineGame, type GameDefinition } from "../game/defineGame.js";
import type { GameContext } from "../game/gameContextTypes.js";
import { createContextSimSnapshot } from "../game/simSnapshot.js";
import { checkInputFrame } from "../input/inputFrame.js";
import type { GameContextContent } from "../state/content.js";
import { applyWrites } from "./directWrites.js";
import { RecordableSimulation } from "./recordableSimulation.js";
import { FORMAT, type Header, type Line, MAGIC, parseLine, readLines, type Start } from "./recordingLines.js";
import { type DigestMoves, TableDigests } from "./tableDigests.js";

/** What to replay, and under which rules. */
export interface ReplayOptions {
  readonly game: GameDefinition;
  /** Lookups that take the place of the game's own, as the host had them. */
  readonly content?: GameContextContent;
  /** Text, whole or in pieces, such as `createReadStream(path, "utf8")`. A recording's parts may follow each other. */
  readonly recording: string | Iterable<string> | AsyncIterable<string>;
  /** Stops once this tick's step is taken. */
  readonly untilTick?: number;
  /** Hears of game code that throws, as the host did. Defaults to the console. */
  readonly onError?: ErrorReporter;
}

interface Replayed {
  /** The world where the replay ended. */
  readonly ctx: GameContext;
  readonly tick: number;
  /** The number of steps replayed. */
  readonly ticks: number;
  readonly hash: string;
  /** What the recording's start could not bring back, which may be why it differs. */
  readonly warnings: readonly string[];
}

/**
 * A replay that agreed with its recording, the first place where it did not, or why it could not be read. A recording
 * is `cut-off` if its host died or is still writing it.
 */
export type ReplayResult =
  | (Replayed & { readonly ok: true; readonly ending: "complete" | "cut-off" | "stopped" })
  | (Replayed & {
      readonly ok: false;
      readonly reason: "diverged";
      readonly detail: string;
      /** The first of `tables`. Null if only a hash of the whole world differs. */
      readonly table: string | null;
      /** All that differ at `tick`, by name. */
      readonly tables: readonly string[];
    })
  | { readonly ok: false; readonly reason: Unreadable; readonly detail: string };

type Unreadable = "not-a-recording" | "newer-recording" | "damaged-recording" | "wrong-game" | "wrong-version";

/**
 * Runs a recording through a game's rules, and compares every tick. It holds one piece of the text at a time.
 * @capability Reproduce a bug from a recording
 */
export async function replayRecording(options: ReplayOptions): Promise<ReplayResult> {
  checkOptions("replayRecording", options, ["game", "content", "recording", "untilTick", "onError"]);
  checkNumber("untilTick", options.untilTick ?? 0, 0);
  const { game, recording } = options;
  if (!game) throw new TypeError("replayRecording needs the game that was recorded.");
  if (!recording && recording !== "") throw new TypeError("replayRecording needs a recording, as text.");
  const replay = new Replay({ ...options, game: defineGame(game) });
  try {
    for await (const { texts, isTorn } of readLines(recording)) {
      for (const text of texts) {
        const result = replay.read(text, isTorn);
        if (result) return result;
      }
    }
    return replay.finish();
  } finally {
    replay.close();
  }
}

const refused = (reason: Unreadable, detail: string): ReplayResult => ({ ok: false, reason, detail });
const NO_HEADER = `Its first line does not start with ["${MAGIC}". Give the text of a recording, not its path.`;

class Replay {
  private world: { readonly simulation: RecordableSimulation; readonly digests: TableDigests } | undefined;
  private header: Header | undefined;
  private lastKind: Line[0] | undefined;
  private lineNumber = 0;
  private ticks = 0;
  private readonly warnings: string[] = [];

  constructor(private readonly options: ReplayOptions) {}

  /** Gives a result if the replay ends at this line. */
  read(text: string, isTorn: boolean): ReplayResult | undefined {
    this.lineNumber++;
    if (text === "") return undefined;
    let line: Line;
    try {
      line = parseLine(text);
    } catch (error) {
      if (!this.header) return refused("not-a-recording", NO_HEADER);
      if (!isTorn) return this.damaged(messageOf(error));
      this.lastKind = undefined;
      return undefined;
    }
    const expected = !this.header || this.lastKind === "end" ? MAGIC : this.lastKind === MAGIC ? "start" : undefined;
    if (expected ? line[0] !== expected : line[0] === MAGIC || line[0] === "start") {
      return this.header
        ? this.damaged(`"${line[0]}" cannot follow "${this.lastKind}".`)
        : refused("not-a-recording", NO_HEADER);
    }
    this.lastKind = line[0];
    if (line[0] === MAGIC) return this.open(line[1]);
    // Outside the `try`: a game that cannot boot is no fault of the recording.
    const isFirst = !this.world && line[0] === "start";
    const simulation = line[0] === "start" && isFirst ? this.boot(line[1]) : this.world?.simulation;
    try {
      return this.apply(simulation as RecordableSimulation, line) ?? (isFirst ? this.stopIfThere() : undefined);
    } catch (error) {
      return this.damaged(messageOf(error));
    }
  }

  close(): void {
    this.world?.simulation.physics?.release();
  }

  finish(): ReplayResult {
    if (!this.header) return refused("not-a-recording", "It is empty.");
    if (!this.world) return refused("damaged-recording", "It is cut off before the end of its snapshot.");
    return { ok: true, ending: this.lastKind === "end" ? "complete" : "cut-off", ...this.replayed() };
  }

  private open(header: Header): ReplayResult | undefined {
    const { name, version } = this.options.game;
    const former = this.header;
    this.header = header;
    if (header.format > FORMAT) {
      return refused("newer-recording", `It has format ${header.format}, and this release reads up to ${FORMAT}.`);
    }
    if (header.format !== FORMAT) return this.damaged(`Its format is ${describeValue(header.format)}.`);
    if (header.game !== name) return refused("wrong-game", `It is of ${describeValue(header.game)}, not of "${name}".`);
    if (header.version !== version) {
      return refused(
        "wrong-version",
        `It is of version ${header.version} of "${name}", and this is version ${version}.`,
      );
    }
    if (header.scene !== this.options.game.scene?.digest)
      return refused("wrong-version", `It was made with another scene document than this "${name}" has.`);
    const follows = !former || header.part === former.part + 1;
    return follows ? undefined : this.damaged(`Part ${header.part} cannot follow part ${former.part}.`);
  }

  private boot({ seed, host }: Start): RecordableSimulation {
    const { game: definition, content, onError } = this.options;
    const simulation = new RecordableSimulation({ definition, content, onError, seed, player: host ?? undefined });
    simulation.boot();
    return simulation;
  }

  private apply(
    simulation: RecordableSimulation,
    line: Exclude<Line, readonly [typeof MAGIC, Header]>,
  ): ReplayResult | undefined {
    switch (line[0]) {
      case "start":
        simulation.physics?.release();
        // A later part goes on from the world as it is, which still has its callback timers.
        return this.world ? this.compareHash(line[1].hash) : void this.start(simulation, line[1]);
      case "step":
        try {
          simulation.step(line[1]);
        } catch (error) {
          simulation.state.journal.report(error, "a step");
        }
        this.ticks++;
        return this.compareMoves(line[3]) ?? this.stopIfThere();
      case "writes":
        return void applyWrites(simulation.state, line[1]);
      case "hash":
        return this.compareHash(line[1]);
      case "end":
        return this.compareMoves(line[2]) ?? this.compareHash(line[1]);
      default:
        return void simulation.repeat(line);
    }
  }

  private start(simulation: RecordableSimulation, { snapshot, queued, past, callbacks, hash }: Start): void {
    const registry = createContextSimSnapshot(simulation.ctx);
    registry.restore(snapshot);
    if (simulation.ctx.sim.hash() !== hash) throw new Error("Its snapshot does not match its hash.");
    simulation.rewinder.restore(past);
    for (const [userId, frames] of queued) for (const frame of frames) simulation.input(userId, checkInputFrame(frame));
    this.world = { simulation, digests: new TableDigests(simulation.state) };

    const rebuilt = simulation.timers.countCallbacks();
    if (rebuilt !== callbacks) {
      this.warnings.push(
        `Callbacks of time.after and time.every cannot be recorded: ${callbacks} were waiting at the start, and ` +
          `booting the game made ${rebuilt}. Replay from the world's boot, or use time.schedule.`,
      );
    }
    for (const id of Object.keys(snapshot).filter((each) => !registry.ids().includes(each))) {
      this.warnings.push(`The snapshot has a part for "${id}", which booting the game did not register.`);
    }
  }

  private compareMoves(recorded: DigestMoves): ReplayResult | undefined {
    const moves = this.world?.digests.take() ?? {};
    const differs = (table: string): boolean => getOwn(moves, table) !== getOwn(recorded, table);
    const tables = [...Object.keys(moves), ...Object.keys(recorded)].filter(differs);
    return tables.length === 0 ? undefined : this.diverged([...new Set(tables)].sort());
  }

  private compareHash(recorded: string): ReplayResult | undefined {
    return this.ctx.sim.hash() === recorded ? undefined : this.diverged([]);
  }

  private stopIfThere(): ReplayResult | undefined {
    const isThere = this.ctx.sim.tick() >= (this.options.untilTick ?? Infinity);
    return isThere ? { ok: true, ending: "stopped", ...this.replayed() } : undefined;
  }

  private diverged(tables: string[]): ReplayResult {
    const replayed = this.replayed();
    const what = tables.length > 0 ? tables.map((table) => JSON.stringify(table)).join(", ") : "the world's hash";
    const found = `The replay differs from the recording at tick ${replayed.tick} (line ${this.lineNumber}), in ${what}.`;
    const detail = [found, ...this.warnings].join(" ");
    return { ok: false, reason: "diverged", detail, table: tables[0] ?? null, tables, ...replayed };
  }

  private damaged(problem: string): ReplayResult {
    return refused("damaged-recording", `Line ${this.lineNumber}: ${problem}`);
  }

  private get ctx(): GameContext {
    return this.world?.simulation.ctx as GameContext;
  }

  private replayed(): Replayed {
    const { ctx, ticks, warnings } = this;
    return { ctx, tick: ctx.sim.tick(), ticks, hash: ctx.sim.hash(), warnings };
  }
}
