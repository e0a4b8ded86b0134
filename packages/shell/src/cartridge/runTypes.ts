import type { Vec3 } from "@jgengine/core";
import type { CartridgeUpgrade } from "./specTypes.js";

/** Where a run is. */
export type CartridgePhase = "start" | "countdown" | "playing" | "won" | "lost";

/** A projectile in flight. */
export interface BoltFx {
  readonly weaponId: string;
  readonly targetId: string;
  readonly damage: number;
  /** Where it was a step ago. */
  readonly from: Vec3;
  readonly position: Vec3;
}

/** The ring of a pulse, while it spreads. */
export interface PulseFx {
  readonly weaponId: string;
  readonly position: Vec3;
  readonly radius: number;
  /** By the run's clock. */
  readonly bornAt: number;
  readonly durationSeconds: number;
}

/** A live, read-only view of a world's run. It holds no state: each member reads the world. */
export interface CartridgeRun {
  /** The user whose run it is, which is also their avatar's id, or `""` until someone joins. */
  readonly playerId: string;
  readonly phase: CartridgePhase;
  readonly outcome: "won" | "lost" | null;
  /** Whether its clock runs: it is being played, and no draft is open. */
  readonly isRunning: boolean;
  readonly playingSeconds: number;
  /** The seconds left of the countdown. */
  readonly countdown: number;
  readonly kills: number;
  readonly level: number;
  /** Earned since the last level. */
  readonly xp: number;
  /** Null at the last level. */
  readonly xpToNext: number | null;
  /** The open draft, or none. */
  readonly offers: readonly CartridgeUpgrade[];
  /** The spec's `fields`, with the upgrades that have been taken. */
  readonly fields: Readonly<Record<string, number>>;
  readonly bolts: readonly BoltFx[];
  readonly pulses: readonly PulseFx[];
  /** 0 while it is locked. */
  weaponLevel(weaponId: string): number;
  /** How often an upgrade has been taken. */
  stacks(upgradeId: string): number;
  /** Calls `listener` after each commit, until the function that it gives is called. */
  subscribe(listener: () => void): () => void;
}

/** A weapon as a HUD shows it. */
export interface CartridgeAbilitySlot {
  readonly id: string;
  readonly label: string;
  /** 0 while it is locked. */
  readonly level: number;
  /** The share of its cooldown that is left, from 0 to 1. */
  readonly cooldownFraction: number;
}
