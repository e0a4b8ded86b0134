import type { BOT_NAMES } from "../../rules/bots.js";

export const CONCRETE = "#d9d2d0";
export const SLATE = "#565c82";
export const STEEL = "#2c3050";
export const RUST = "#d9743f";
export const NEON = "#4ff3ff";
export const AMBER = "#ffc35c";
export const CHARGE = "#ff5ce1";
export const HEALTH = "#62ff9a";

/** By the kind of a fighter's entity. */
export const FIGHTER_COLORS: Readonly<Record<string, string>> = {
  pilot: "#ffffff",
  Ember: "#ff4a3d",
  Volt: "#ffd91f",
  Moss: "#6fe03a",
  Orchid: "#d264ff",
  Frost: "#38b0ff",
} satisfies Record<(typeof BOT_NAMES)[number] | "pilot", string>;
