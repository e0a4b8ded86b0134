import { isPlainObject } from "../../../codec/plainValue.js";
import { isPosition, MAX_COORDINATE } from "../../../state/checkPosition.js";

/** How a player looks to others, such as a skin or an emote: up to 16 tags, with names and texts of 64 characters. */
export type WsAppearance = Record<string, string | number | boolean>;

/** Where a player stands and looks, in metres and radians. */
export interface PlayerPose {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly rotationY: number;
  /** Defaults to 0. */
  readonly rotationPitch?: number;
  /** Without it, the last one that was given stays. */
  readonly appearance?: WsAppearance;
}

/** A player as their host has them, after its speed limits. */
export interface PresencePoseRow {
  readonly userId: string;
  /** The tab or device that moves this player, on a host that tells them apart. */
  readonly sessionId?: string;
  /** The class of actor, such as `player` or `agent`, on a host that has several. */
  readonly kind?: string;
  /** A name to show, on a host that keeps one. */
  readonly label?: string;
  readonly position: { readonly x: number; readonly y: number; readonly z: number };
  readonly rotationY: number;
  readonly rotationPitch: number;
  /** When the host took this pose, in milliseconds since 1970. */
  readonly lastSeenAt: number;
  /** The player's own word, so treat it as untrusted. */
  readonly appearance?: WsAppearance;
}

/** Shows players to each other in a game that each of them runs alone. */
export interface PresenceSync {
  /**
   * Calls `onChange` with the players near this one, this one included, and with none when the membership ends. A row
   * that has not changed is the same object as before. Gives a way to stop.
   */
  subscribe(serverId: string, onChange: (rows: PresencePoseRow[]) => void): () => void;
  /** Call it each frame: only some poses are sent, and always the last. A malformed pose throws. */
  syncPose(serverId: string, pose: PlayerPose): void;
}

/** The most tags of an appearance. */
export const MAX_TAGS = 16;
/** The most characters of a tag's name or text. */
export const MAX_TAG_LENGTH = 64;

/** What is wrong with a pose, or null. */
export function findPoseFault(value: unknown): string | null {
  if (typeof value !== "object" || value === null) return "A pose must be an object.";
  const { x, y, z, rotationY, rotationPitch = 0, appearance } = value as PlayerPose;
  if (!isPosition([x, y, z])) return `A pose needs x, y and z, each within ±${MAX_COORDINATE} m.`;
  if (!Number.isFinite(rotationY) || !Number.isFinite(rotationPitch)) return "A pose's rotations must be finite.";
  if (appearance === undefined) return null;
  if (!isPlainObject(appearance) || Object.keys(appearance).length > MAX_TAGS) {
    return `A pose's appearance must be an object of at most ${MAX_TAGS} tags.`;
  }
  for (const [name, tag] of Object.entries(appearance)) {
    if (name.length > MAX_TAG_LENGTH) return `The name of an appearance tag may have ${MAX_TAG_LENGTH} characters.`;
    if (typeof tag === "string" ? tag.length <= MAX_TAG_LENGTH : typeof tag === "boolean" || Number.isFinite(tag))
      continue;
    return `appearance.${name} must be a boolean, a finite number or text of at most ${MAX_TAG_LENGTH} characters.`;
  }
  return null;
}

/** A copy that has a pose's fields and no others. */
export function copyPose({ x, y, z, rotationY, rotationPitch = 0, appearance }: PlayerPose): PlayerPose {
  return { x, y, z, rotationY, rotationPitch, ...(appearance && { appearance: { ...appearance } }) };
}
