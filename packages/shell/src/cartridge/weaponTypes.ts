import type { GameContext } from "@jgengine/core";
import type { CartridgeRun } from "./runTypes.js";

/** A number that may change with a weapon's level. `leveled` reads it. */
export type Leveled =
  | number
  | { readonly base: number; readonly perLevel: number; readonly min?: number; readonly max?: number }
  | { readonly table: readonly number[] };

/** What every weapon has. */
export interface WeaponCommon {
  /** Defaults to its id. */
  readonly label?: string;
  readonly damage: Leveled;
  readonly cooldownMs: Leveled;
  readonly maxLevel: number;
  /** Defaults to 1. At 0 it is locked until an upgrade raises it. */
  readonly startLevel?: number;
  /** The colour of its bolts, blades or ring, and of its slot in the HUD. */
  readonly fxColor?: string;
  /** The colour of the glow about them. Defaults to `fxColor`. */
  readonly fxEmissive?: string;
  /** Played when it fires, or for an orbit when it hits. */
  readonly sound?: string;
}

/** What a custom weapon is told each time that its cooldown ends. */
export interface WeaponFireArgs {
  readonly weaponId: string;
  readonly playerId: string;
  readonly level: number;
  /** At this level, and with the `damageMultiplier` field. */
  readonly damage: number;
  /** Hurts an enemy, by `damage` unless given an amount, and shows the number. */
  hit(enemyId: string, amount?: number): void;
}

/** A weapon that fires by itself. Lengths are metres, and `angularSpeed` is radians a second. */
export type CartridgeWeapon = WeaponCommon &
  (
    | { readonly kind: "projectile"; readonly range: number; readonly speed: number; readonly count?: Leveled }
    | {
        readonly kind: "orbit";
        readonly blades: Leveled;
        readonly radius: Leveled;
        readonly hitRadius: number;
        readonly angularSpeed: number;
      }
    | { readonly kind: "pulse"; readonly radius: Leveled; readonly durationSeconds: number }
    | { readonly kind: "custom"; fire(ctx: GameContext, run: CartridgeRun, args: WeaponFireArgs): void }
  );
