import type { Vec3 } from "../math/vec3.js";

/** A whole world, or one viewer's part of it, as plain data under one key per module. */
export type WorldSnapshot = Record<string, unknown>;

/** Whom a snapshot or a stream of frames is for. */
export interface SnapshotViewer {
  readonly userId: string;
  /** A spectator has no avatar. Defaults to `"player"`. */
  readonly role?: "player" | "spectator";
  /** Where a viewer with no body looks from. Defaults to the origin. */
  readonly viewpoint?: Vec3;
}

/** One part of a snapshot, which can capture itself and take itself back. */
export interface SnapshotModule<T = unknown> {
  readonly key: string;
  snapshot(): T;
  hydrate(data: T): void;
}

/** Captures each module under its key. */
export function composeWorldSnapshot(modules: readonly SnapshotModule[]): WorldSnapshot {
  return Object.fromEntries(modules.map((module) => [module.key, module.snapshot()]));
}

/** Gives each module its part of a snapshot. A module that the snapshot lacks keeps what it has. */
export function applyWorldSnapshot(modules: readonly SnapshotModule[], snapshot: WorldSnapshot): void {
  for (const module of modules) if (Object.hasOwn(snapshot, module.key)) module.hydrate(snapshot[module.key]);
}
