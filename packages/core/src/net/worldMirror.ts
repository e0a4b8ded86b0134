import type { SnapshotViewer, WorldSnapshot } from "../sim/worldSnapshot.js";
import { checkWorldDiff } from "./checkWorldDiff.js";
import { applyWorldDiff, type WorldDiff } from "./worldReplication.js";

/** What a client is given to catch up: the whole of what it may see, or what changed since its revision. */
export type HostedWorldSync =
  { kind: "baseline"; revision: number; snapshot: WorldSnapshot } | { kind: "diff"; diff: WorldDiff };

/** Keeps a context in step with a host through the JSON API. */
export interface WorldMirror {
  applyBaseline(revision: number, snapshot: WorldSnapshot): void;
  /** Ignores a diff that is no newer than the mirror, and throws if a baseline or a diff before it is missing. */
  applyDiff(diff: WorldDiff): void;
  /** Zero before the first baseline. */
  revision(): number;
}

/** Makes a mirror. It hydrates `ctx` with a whole snapshot for each diff, so sockets use the binary frames instead. */
export function createWorldMirror(ctx: { hydrate(snapshot: WorldSnapshot): void }): WorldMirror {
  let held: WorldSnapshot | undefined;
  let heldRevision = 0;

  function applyBaseline(revision: number, snapshot: WorldSnapshot): void {
    ctx.hydrate(snapshot);
    held = snapshot;
    heldRevision = revision;
  }

  return {
    applyBaseline,
    applyDiff(diff) {
      checkWorldDiff(diff);
      if (!held) throw new Error(`The diff to revision ${diff.revision} came before any baseline.`);
      if ((diff.baseRevision ?? 0) > heldRevision) {
        throw new Error(`The diff builds on revision ${diff.baseRevision}, but the mirror holds ${heldRevision}.`);
      }
      if (diff.revision > heldRevision) applyBaseline(diff.revision, applyWorldDiff(held, diff));
    },
    revision: () => heldRevision,
  };
}

/** Revisions that were never saved are used again after a restart, so they mean something only to their own session. */
const sessionOfMirror = new WeakMap<WorldMirror, object>();

/** Brings a mirror up to date from a session in the same process. Without a viewer, it gets what is public. */
export function pullWorld(
  session: { sync(sinceRevision: number | null, viewer?: SnapshotViewer): HostedWorldSync },
  mirror: WorldMirror,
  viewer?: SnapshotViewer,
): void {
  const isOfAnother = (sessionOfMirror.get(mirror) ?? session) !== session;
  sessionOfMirror.set(mirror, session);
  const sync = session.sync(isOfAnother ? null : mirror.revision(), viewer);
  if (sync.kind === "baseline") mirror.applyBaseline(sync.revision, sync.snapshot);
  else mirror.applyDiff(sync.diff);
}
