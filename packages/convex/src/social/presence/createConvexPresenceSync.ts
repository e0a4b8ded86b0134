import { createWorldStates } from "@jgengine/core/internal";
import {
  createPoseSyncGate,
  type PlayerPose,
  type PoseSyncTuning,
  type PresencePoseRow,
  type PresenceSync,
} from "@jgengine/core/multiplayer";
import {
  type ConvexGameClient,
  type ConvexGameTransportConfig,
  claimOf,
  watchConvexQuery,
} from "../../client/convexGameClient.js";
import { escapeText } from "../../storage/escapeText.js";
import type { ConvexSocialApi, InWorld } from "../socialApi.js";
import { PoseUploader } from "./poseUploader.js";
import { fromListRow, type PresenceListRow, type PresenceSyncResult, toWirePose } from "./presenceRows.js";

type Functions = ConvexSocialApi["presence"];

/**
 * Presence over `createPresenceFunctions`. A session lasts until its last subscription ends. A newer one of the same
 * user takes the player over, and the older waits until that has gone.
 * @capability Show players to each other over Convex
 */
export function createConvexPresenceSync(
  client: ConvexGameClient,
  api: Pick<ConvexSocialApi, "presence">,
  config: ConvexGameTransportConfig,
  tuning?: Partial<PoseSyncTuning>,
): PresenceSync {
  // This throws now for a malformed tuning, and not in the first frame.
  createPoseSyncGate(tuning);
  const at = createWorldStates(
    (serverId) =>
      new WorldPresence(client, api.presence, { serverId: escapeText(serverId), ...claimOf(config) }, tuning),
    (world) => world.isInUse,
  );
  return {
    subscribe: (serverId, onChange) => at(serverId).subscribe(onChange),
    syncPose: (serverId, pose) => void at(serverId).poses.take(pose),
  };
}

/** A client's presence in one world. The server follows a player's pose, and a spectator names its chunk. */
class WorldPresence {
  readonly poses: PoseUploader;
  /** Each starts its subscription again. */
  private readonly watchers = new Set<() => void>();
  private sessionId = newSessionId();
  private viewerChunkKey: string | undefined;

  constructor(
    private readonly client: ConvexGameClient,
    private readonly functions: Functions,
    private readonly inWorld: InWorld,
    tuning: Partial<PoseSyncTuning> | undefined,
  ) {
    this.poses = new PoseUploader(
      (pose) => this.upload(pose),
      () => this.watchers.size > 0,
      tuning,
    );
  }

  get isInUse(): boolean {
    return this.watchers.size > 0 || this.poses.isBusy;
  }

  subscribe(onChange: (rows: PresencePoseRow[]) => void): () => void {
    const toRows = createRowReader();
    let stop: (() => void) | undefined;
    const watch = (): void => {
      const { inWorld, viewerChunkKey } = this;
      stop?.();
      const args = viewerChunkKey === undefined ? inWorld : { ...inWorld, viewerChunkKey };
      stop = watchConvexQuery(this.client, this.functions.list, args, toRows, onChange);
    };
    this.watchers.add(watch);
    watch();
    this.poses.wake();
    return () => {
      if (!this.watchers.delete(watch)) return;
      stop?.();
      if (this.watchers.size > 0) return;
      this.poses.stop();
      // A tab that was displaced and enters again is then the newest.
      this.sessionId = newSessionId();
    };
  }

  private async upload(pose: PlayerPose): Promise<PresenceSyncResult | null> {
    const { inWorld, sessionId } = this;
    const result = await this.client.mutation(this.functions.sync, { ...inWorld, sessionId, pose: toWirePose(pose) });
    if (result && result.viewerChunkKey !== this.viewerChunkKey) {
      this.viewerChunkKey = result.viewerChunkKey;
      for (const watch of this.watchers) watch();
    }
    return result;
  }
}

function newSessionId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Reads one list after another, and gives the same object for a row that has not changed. */
function createRowReader(): (listed: PresenceListRow[]) => PresencePoseRow[] {
  let known = new Map<string, PresencePoseRow>();
  return (listed) => {
    const before = known;
    known = new Map();
    for (const row of listed) {
      const json = JSON.stringify(row);
      known.set(json, before.get(json) ?? fromListRow(row));
    }
    return [...known.values()];
  };
}
