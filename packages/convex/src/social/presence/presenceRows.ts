// The forms of a pose: on the wire, in a document, and in a game's own functions.

import { exactJson, findPoseFault } from "@jgengine/core/internal";
import type { PlayerPose, WsAppearance } from "@jgengine/core/multiplayer";
import type { PresenceResidentRow } from "@jgengine/core/multiplayer/presenceContract";
import type { JGDoc } from "../../tables/jgengineTables.js";
import { unescapeFields } from "../texts.js";

/** A pose as `sync` takes it. Its appearance is JSON, since a tag may have any name. */
export type WirePose = Omit<PlayerPose, "appearance"> & { appearance?: string };

/** One member's pose, as `list` gives it. */
export type PresenceListRow = {
  userId: string;
  sessionId?: string;
  kind?: string;
  label?: string;
  position: { x: number; y: number; z: number };
  rotationY: number;
  rotationPitch: number;
  lastSeenAt: number;
  /** The tags, as JSON. */
  appearance?: string;
};

/** What `sync` gives. */
export type PresenceSyncResult = {
  /** What the server holds, after its speed limits. */
  pose: { x: number; y: number; z: number; rotationY: number; rotationPitch: number };
  lastSeenAt: number;
  /** A newer session has taken over, so nothing was written. */
  displaced: boolean;
  /** It came too soon after the last, so nothing was written. */
  throttled?: true;
  /** Set for a spectator, who has no pose: the chunk to give to `list`. */
  viewerChunkKey?: string;
};

/** An actor who is present in a world. */
export interface WorldPresenceRecord extends PresenceResidentRow, Omit<PresenceListRow, "userId" | "appearance"> {
  readonly serverId: string;
  readonly homeGameId: string;
  readonly kind: string;
  readonly chunkKey: string;
  readonly appearance?: WsAppearance;
}

/** A pose as `sync` takes it. */
export function toWirePose({ appearance, ...pose }: PlayerPose): WirePose {
  return { ...pose, ...(appearance && { appearance: exactJson(appearance) }) };
}

/** A row as game code sees it. A damaged appearance is left out, so that one player's row hides nobody. */
export function fromListRow<TRow extends { appearance?: string }>({
  appearance,
  ...row
}: TRow): Omit<TRow, "appearance"> & { appearance?: WsAppearance } {
  const tags = appearance === undefined ? undefined : readAppearance(appearance);
  return { ...unescapeFields(row), ...(tags && { appearance: tags }) };
}

function readAppearance(json: string): WsAppearance | undefined {
  try {
    const appearance: WsAppearance = JSON.parse(json);
    return findPoseFault({ x: 0, y: 0, z: 0, rotationY: 0, appearance }) ? undefined : appearance;
  } catch {
    return undefined;
  }
}

/** What others may see of a document. */
export function toListRow(doc: JGDoc<"jgPoses">): PresenceListRow {
  const { userId, sessionId, kind, label, position, rotationY, rotationPitch, lastSeenAt, appearance } = doc;
  return { userId, sessionId, kind, label, position, rotationY, rotationPitch, lastSeenAt, appearance };
}

/** A document as a game's own functions see it. */
export function toRecord(doc: JGDoc<"jgPoses">): WorldPresenceRecord {
  const { serverId, homeGameId, kind, chunkKey, ownerActorId } = doc;
  const { userId: actorExternalId, ...row } = toListRow(doc);
  return fromListRow({ ...row, actorExternalId, serverId, homeGameId, kind, chunkKey, ownerActorId });
}

/** The answer to a `sync` that leaves this document. */
export function toSyncResult({ position, rotationY, rotationPitch, lastSeenAt }: JGDoc<"jgPoses">): PresenceSyncResult {
  return { pose: { ...position, rotationY, rotationPitch }, lastSeenAt, displaced: false };
}
