import { checkOptions } from "../base/checkOptions.js";
import type { Outcome } from "../base/result.js";
import type { GameContextOptions } from "../game/contextOptions.js";
import type { GameContext } from "../game/gameContextTypes.js";
import { checkInputFrame, type InputFrame, readInputFrame } from "../input/inputFrame.js";
import { captureView } from "../net/captureView.js";
import { DiffLog } from "../net/diffLog.js";
import { Interest } from "../net/interest.js";
import type { HostedWorldSync } from "../net/worldMirror.js";
import { diffSnapshots, type WorldDiff } from "../net/worldReplication.js";
import { RecordableSimulation } from "../replay/recordableSimulation.js";
import { type CommandResult, rejected } from "../sim/commandRegistry.js";
import type { SnapshotViewer, WorldSnapshot } from "../sim/worldSnapshot.js";
import { isStreamed } from "../world/streaming/streamTables.js";
import { ChunkPager, type ChunkSource, recallFarChunks } from "./chunkPager.js";

/** A command by this name is taken as an input frame, for transports that carry only commands. */
export const INPUT_COMMAND = "engine.input";

/** How a hosted world starts. */
export interface HostedGameRunnerOptions extends Omit<GameContextOptions, "player" | "save"> {
  /** The local player of a host that also plays. They still have to `join`. */
  readonly host?: GameContextOptions["player"];
  /** Saved state, which replaces what `onInit` wrote. */
  readonly restore?: WorldSnapshot;
  /** The revision to count on from. Defaults to 1. */
  readonly revision?: number;
}

/** An authoritative world with any number of players, stepped by its caller. It neither saves nor sends. */
export interface HostedGameRunner {
  /**
   * Adds a player and runs `onNewPlayer`, unless they are already in. The world knows who is new: `isNew` can only
   * deny it. It refuses with `id-taken` or `join-failed`.
   */
  join(userId: string, isNew?: boolean): Outcome<{ isNew: boolean }>;
  leave(userId: string): void;
  /** Queues a member's frame for its tick. A malformed one throws. */
  input(userId: string, frame: Partial<InputFrame>): void;
  /** Runs a command as a member, who cannot reach one that is `serverOnly`. */
  command(userId: string, name: string, input?: unknown): CommandResult<GameContext>;
  /** Advances by real seconds, and gives the revision. */
  tick(seconds: number): number;
  /** Rises with each commit. */
  revision(): number;
  /**
   * What a viewer needs who holds a revision that an earlier `sync` gave: a diff, or else a baseline. Under an
   * `aoiRadius`, a viewer always gets baselines. Without a viewer, it covers all that is public.
   */
  sync(sinceRevision: number | null, viewer?: SnapshotViewer): HostedWorldSync;
  /** As `ctx.snapshot`. */
  snapshot(viewer?: SnapshotViewer): WorldSnapshot;
  members(): readonly string[];
  context(): GameContext;
  /** Frees the memory of its physics backend, if it has one. */
  dispose(): void;
}

const OPTIONS = ["definition", "content", "seed", "onError", "host", "restore", "revision"];

/**
 * Starts a hosted world: runs `onInit`, then puts `restore` over it.
 * @capability Test rules with several players and no network
 */
export function createHostedGameRunner(options: HostedGameRunnerOptions): HostedGameRunner {
  return startRunner(options).runner;
}

/** A runner, with the simulation inside it. `far` is where a streamed world's unloaded chunks are kept, if not in memory. */
export function startRunner(
  options: HostedGameRunnerOptions,
  far?: ChunkSource,
): {
  runner: HostedGameRunner;
  simulation: RecordableSimulation;
} {
  checkOptions("createHostedGameRunner", options, OPTIONS);
  const { host, restore, revision: firstRevision = 1, ...rest } = options;
  const simulation = new RecordableSimulation({ ...rest, player: host });
  const migrated = simulation.boot(restore);
  const { ctx, state, interest, roster } = simulation;
  const offset = firstRevision + Number(migrated) - ctx.version();
  const revision = (): number => offset + ctx.version();
  const pager = far && isStreamed(state) ? new ChunkPager(state, far) : undefined;
  if (!far) recallFarChunks(state);
  // Made on first use, so that a host that sends only binary frames pays nothing for it.
  let log: DiffLog | undefined;

  function diffSince(since: number | null, viewer: SnapshotViewer | undefined): WorldDiff | null {
    if (state.filter || (viewer && interest.isLimited))
      return since === revision() ? diffSnapshots({}, {}, since) : null;
    log ??= new DiffLog(state, revision());
    log.reach(revision());
    return since ? log.diffSince(since, viewer) : null;
  }

  const runner: HostedGameRunner = {
    join: (userId, isNew) => simulation.join(userId, isNew),
    leave: (userId) => simulation.leave(userId),
    input: (userId, frame) => simulation.input(userId, checkInputFrame(frame)),
    command(userId, name, input) {
      if (name !== INPUT_COMMAND) return simulation.command(userId, name, input);
      const read = readInputFrame(input);
      if (!read.ok || !roster.has(userId)) return rejected(read.ok ? { reason: "not-a-member" } : read);
      simulation.input(userId, read.frame);
      return { status: "applied", state: ctx };
    },
    tick(seconds) {
      pager?.turn();
      ctx.sim.advance(seconds);
      return revision();
    },
    revision,
    sync(sinceRevision, viewer) {
      const diff = diffSince(sinceRevision, viewer);
      if (diff) return { kind: "diff", diff };
      const snapshot = captureView(state, viewer ? interest : new Interest(), viewer);
      return { kind: "baseline", revision: revision(), snapshot };
    },
    snapshot: ctx.snapshot,
    members: () => roster.ids(),
    context: () => ctx,
    dispose() {
      pager?.close();
      simulation.physics?.release();
    },
  };
  return { runner, simulation };
}
