import { checkNumber, checkOptions } from "../../../base/checkOptions.js";
import { lerp, lerpAngle } from "../../../math/scalar.js";
import { createSnapshotBuffer, type SnapshotBuffer } from "../../../net/snapshotBuffer.js";
import type { PresencePoseRow } from "./playerPose.js";
import { DEFAULT_POSE_SYNC_TUNING } from "./poseSyncGate.js";

/** Turns ten poses a second into one for every frame. Both methods take times of one clock, such as `performance.now()`. */
export interface PresenceInterpolator {
  /** Takes what `presenceSync.subscribe` gave. Players who are not among the rows are forgotten. */
  push(rows: readonly PresencePoseRow[], nowMs: number): void;
  /** Where to draw each player. */
  sample(nowMs: number): PresencePoseRow[];
}

/** A longer gap between two poses was a rest, and the move began only just before its end. */
const REST_MS = 400;

/**
 * Makes an interpolator that draws players at least `delayMs` (150) late, and later on a jittery network.
 * @capability Draw other players smoothly in a presence-only game
 */
export function createPresenceInterpolator(options: { readonly delayMs?: number } = {}): PresenceInterpolator {
  checkOptions("createPresenceInterpolator", options, ["delayMs"]);
  const delayMs = checkNumber("delayMs", options.delayMs ?? 150, 0, 1000);
  let tracks = new Map<string, { readonly buffer: SnapshotBuffer<PresencePoseRow>; readonly last: PresencePoseRow }>();

  function follow(row: PresencePoseRow, nowMs: number): SnapshotBuffer<PresencePoseRow> {
    const track = tracks.get(row.userId);
    if (track?.last === row) return track.buffer;
    const gapMs = track ? row.lastSeenAt - track.last.lastSeenAt : -1;
    const buffer =
      track && gapMs >= 0 ? track.buffer : createSnapshotBuffer<PresencePoseRow>({ delayMs, capacity: 64 });
    if (track && gapMs > REST_MS) buffer.push(row.lastSeenAt - DEFAULT_POSE_SYNC_TUNING.minIntervalMs, track.last);
    // A player's first row may be seconds old, so its arrival says nothing of the network.
    buffer.push(row.lastSeenAt, row, gapMs >= 0 ? nowMs : undefined);
    return buffer;
  }

  return {
    push(rows, nowMs) {
      tracks = new Map(rows.map((row) => [row.userId, { buffer: follow(row, nowMs), last: row }]));
    },
    sample: (nowMs) =>
      Array.from(tracks.values(), ({ buffer, last }) => {
        const { before, after, alpha } = buffer.sampleAt(nowMs) ?? { before: last, after: last, alpha: 0 };
        const [from, to] = [before.position, after.position];
        return {
          ...last,
          position: { x: lerp(from.x, to.x, alpha), y: lerp(from.y, to.y, alpha), z: lerp(from.z, to.z, alpha) },
          rotationY: lerpAngle(before.rotationY, after.rotationY, alpha),
          rotationPitch: lerp(before.rotationPitch, after.rotationPitch, alpha),
        };
      }),
  };
}
