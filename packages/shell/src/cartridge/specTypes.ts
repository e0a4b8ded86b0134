import type { GameContext, GameContextContent, Vec3 } from "@jgengine/core";
import type { Curve, SpawnDirectorConfig } from "@jgengine/core/gameplay";
import type { CartridgeRun } from "./runTypes.js";
import type { CartridgeWeapon } from "./weaponTypes.js";

/** How a run begins, and whether it can begin again. */
export interface CartridgeFlow {
  /** `"gate"` waits for the `begin` command. Defaults to `"auto"`. */
  readonly start?: "gate" | "auto";
  readonly countdownSeconds?: number;
  /** Adds the `restart` command. */
  readonly restart?: boolean;
  /** Runs as each run is set up, the first included. Reset the game's own stores and entities here. */
  onReset?(ctx: GameContext, run: CartridgeRun): void;
}

/** The avatar. */
export interface CartridgePlayer {
  readonly kind: string;
  readonly health: number;
  readonly walkSpeed: number;
}

/** A kind of enemy. */
export interface CartridgeEnemy {
  /** Names it on the losing screen, if it struck last. */
  readonly label?: string;
  readonly health: number;
  readonly walkSpeed: number;
  /** What its gem is worth. With 0 it drops none. */
  readonly xp: number;
  readonly contact: { readonly damage: number; readonly intervalSeconds: number };
  /** Defaults to `"chase"`. */
  readonly behavior?: "chase" | "none";
  /** Of the sparks that it dies in, as `#rrggbb`. */
  readonly color?: string;
}

/** What comes, and where. A ring is centred on the player. */
export interface CartridgeSpawning {
  readonly director: SpawnDirectorConfig;
  readonly placement:
    | { readonly kind: "ring"; readonly radius: number }
    | { readonly kind: "custom"; position(ctx: GameContext, run: CartridgeRun): Vec3 };
}

/** What each pick of an upgrade does. A field is its start plus all additions, times all factors. */
export type UpgradeEffect =
  | { readonly kind: "weaponLevel"; readonly weapon: string }
  | { readonly kind: "statBonus"; readonly stat: string; readonly amount: number }
  | { readonly kind: "fieldAdd"; readonly field: string; readonly amount: number }
  | { readonly kind: "fieldMultiply"; readonly field: string; readonly factor: number }
  | { readonly kind: "custom"; apply(ctx: GameContext, run: CartridgeRun, stacks: number): void };

/** One card of the draft. */
export interface CartridgeUpgrade {
  readonly id: string;
  readonly label: string;
  readonly description?: string;
  /** A character or two. */
  readonly icon?: string;
  /** How likely it is to be offered, beside the others. Defaults to 1. */
  readonly weight?: number;
  /** Without it, any number of times. A `weaponLevel` upgrade needs it. */
  readonly maxStacks?: number;
  /** Upgrades that must be taken first. */
  readonly requires?: readonly string[];
  readonly effect: UpgradeEffect;
}

/** Levels, each of which earns a pick from the draft. */
export interface CartridgeProgression {
  /** The experience from each level to the next. */
  readonly xp: Curve;
  readonly maxLevel: number;
  readonly draft: { readonly choices: number; readonly upgrades: readonly CartridgeUpgrade[] };
}

/** Gems fly to a player within the `magnetRadius` field, at `pullSpeed`. */
export interface CartridgeXpGems {
  readonly collectRadius: number;
  readonly pullSpeed: number;
  /** The least experience of each rarity, highest first. */
  readonly rarityThresholds: readonly (readonly [xp: number, rarity: string])[];
  readonly defaultRarity: string;
}

/** How a run ends. If both rules hold in one step, it is lost. */
export interface CartridgeRules {
  /** Without it, the run is endless. */
  readonly win?:
    | { readonly kind: "survive"; readonly seconds: number }
    | { readonly kind: "custom"; check(ctx: GameContext, run: CartridgeRun): boolean };
  /** Defaults to `playerDeath`. Under a custom rule, a player without health plays on. */
  readonly lose?:
    | { readonly kind: "playerDeath" }
    | { readonly kind: "custom"; check(ctx: GameContext, run: CartridgeRun): boolean };
  /** The leaderboard to which a host adds each kill. */
  readonly killLeaderboardStat?: string;
}

/** The rules of a survivor game, with nothing of its look. */
export interface CartridgeSpec {
  /** Gives each run the same dice for waves, ring placement and drafts. Without it, they use `ctx.rng`. */
  readonly seed?: string | number;
  readonly flow?: CartridgeFlow;
  readonly player: CartridgePlayer;
  /** By kind. */
  readonly enemies: Readonly<Record<string, CartridgeEnemy>>;
  readonly combat: { readonly contactRadius: number };
  readonly spawning: CartridgeSpawning;
  readonly weapons: Readonly<Record<string, CartridgeWeapon>>;
  readonly progression: CartridgeProgression;
  /** Numbers that upgrades change. The runtime reads `magnetRadius`, `damageMultiplier` and `speedMultiplier`. */
  readonly fields?: Readonly<Record<string, number>>;
  readonly xpGems: CartridgeXpGems;
  readonly rules: CartridgeRules;
  /** The sound for each moment, by its name in `audio.sounds`. */
  readonly sounds?: Readonly<Partial<Record<"kill" | "pickup" | "levelUp" | "hurt" | "won" | "lost", string>>>;
  /** Entries for scenery, items, and entities of kinds that the spec does not declare. */
  readonly content?: GameContextContent;
  /** Run in each step of play, after the built-in ones. */
  readonly systems?: readonly ((ctx: GameContext, run: CartridgeRun, dt: number) => void)[];
}
