import { DEFAULT_POSE_RULES } from "@jgengine/core/host";
import { checkNumber, checkWhole, resolvePoseRules } from "@jgengine/core/internal";
import type { PoseSyncRules } from "@jgengine/core/multiplayer";
import { DEFAULT_CHUNK_SIZE } from "@jgengine/core/runtime/worldChunks";

/** How fast a pose may move on Convex: as on every other host. */
export const DEFAULT_CONVEX_POSE_RULES: PoseSyncRules = DEFAULT_POSE_RULES;

/** How presence is kept. */
export interface WorldPresenceOptions {
  /** The side of a chunk, in metres. A viewer sees nine of them. Defaults to 64. */
  readonly chunkSize?: number;
  /** What it leaves out is as in `DEFAULT_CONVEX_POSE_RULES`. A function gives the rules of each kind of actor. */
  readonly poseRules?: Partial<PoseSyncRules> | ((kind: string) => Partial<PoseSyncRules>);
  /** The least time between two writes of a pose. Defaults to 100, and cannot be less. */
  readonly minIntervalMs?: number;
  /** An actor who has been silent for this long is no longer online, and is reaped. Defaults to 60,000. */
  readonly idleMs?: number;
  /** The most actors that one viewer is given, those of its own chunk first. Defaults to 256. */
  readonly maxNearby?: number;
  /** The least time between two calls of `sync`'s snapshot writer for one actor. Defaults to 30,000. */
  readonly snapshotIntervalMs?: number;
}

/** `WorldPresenceOptions`, with the defaults filled in. */
export interface PresenceRules extends Required<Omit<WorldPresenceOptions, "poseRules">> {
  rulesOf(kind: string): PoseSyncRules;
}

/** The keys of `WorldPresenceOptions`, but for that of snapshots. */
export const PRESENCE_OPTIONS = ["chunkSize", "poseRules", "minIntervalMs", "idleMs", "maxNearby"];

/** Throws if an option is malformed. */
export function resolvePresenceRules(options: WorldPresenceOptions): PresenceRules {
  const { poseRules } = options;
  if (typeof poseRules !== "function") resolvePoseRules(poseRules);
  return {
    chunkSize: checkNumber("chunkSize", options.chunkSize ?? DEFAULT_CHUNK_SIZE, 0.001),
    minIntervalMs: checkNumber("minIntervalMs", options.minIntervalMs ?? 100, 100),
    idleMs: checkNumber("idleMs", options.idleMs ?? 60_000, 1),
    maxNearby: checkWhole("maxNearby", options.maxNearby ?? 256, 1, 1000),
    snapshotIntervalMs: checkNumber("snapshotIntervalMs", options.snapshotIntervalMs ?? 30_000, 0),
    rulesOf: (kind) => resolvePoseRules(typeof poseRules === "function" ? poseRules(kind) : poseRules),
  };
}
