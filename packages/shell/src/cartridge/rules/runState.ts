import { defineStore } from "@jgengine/core";
import type { BoltFx, CartridgePhase, PulseFx } from "../spec.js";

/** What changes now and then. What changes in each step has a store of its own, so that this one is seldom sent. */
interface RunStatus {
  readonly playerId: string;
  /** Whether that player has left the world. */
  readonly isAway?: boolean;
  readonly phase: CartridgePhase;
  readonly kills: number;
  /** The kind of the enemy that last hurt the player. */
  readonly lastHitBy: string | null;
}

export const status = defineStore<RunStatus>("cartridge.status", {
  playerId: "",
  phase: "start",
  kills: 0,
  lastHitBy: null,
});
export const clock = defineStore("cartridge.clock", 0);
export const countdown = defineStore("cartridge.countdown", 0);
/** How many numbers a seeded run has drawn. */
export const draws = defineStore("cartridge.draws", 0);
/** When each weapon may next fire, by the run's clock. */
export const readyAt = defineStore<Readonly<Record<string, number>>>("cartridge.readyAt", {});
export const bolts = defineStore<readonly BoltFx[]>("cartridge.bolts", []);
export const pulses = defineStore<readonly PulseFx[]>("cartridge.pulses", []);

export const RUN_STORES = [status, clock, countdown, draws, readyAt, bolts, pulses];
