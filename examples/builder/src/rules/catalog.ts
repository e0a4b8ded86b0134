import type { Ground } from "./terrain.js";

export type Kind =
  "cottage" | "field" | "lumber" | "fishery" | "windmill" | "mine" | "market" | "lighthouse" | "castle";

export interface Building {
  readonly name: string;
  readonly hint: string;
  /** Of a player's first. Each one that they have makes the next dearer. */
  readonly cost: number;
  /** In cells. */
  readonly side: number;
  readonly standsOn: readonly Ground[];
  /** Coins a minute, before its neighbours count. */
  readonly income: number;
  /** What each building or bare cell within reach adds to that, whoever owns it. */
  readonly neighbours: Partial<Record<Kind | Ground, number>>;
}

const LEVEL: readonly Ground[] = ["grass", "sand", "forest"];

export const BUILDINGS: Readonly<Record<Kind, Building>> = {
  cottage: {
    name: "Cottage",
    hint: "Likes other cottages, and a market most of all.",
    cost: 25,
    side: 1,
    standsOn: LEVEL,
    income: 24,
    neighbours: { cottage: 8, market: 60, castle: 120, mine: -15 },
  },
  field: {
    name: "Field",
    hint: "Needs grass. Likes other fields and a windmill.",
    cost: 15,
    side: 1,
    standsOn: ["grass"],
    income: 16,
    neighbours: { field: 4, windmill: 25 },
  },
  lumber: {
    name: "Sawmill",
    hint: "Earns by the forest around it. Keep sawmills apart.",
    cost: 70,
    side: 1,
    standsOn: LEVEL,
    income: 10,
    neighbours: { forest: 6, lumber: -45 },
  },
  fishery: {
    name: "Fishery",
    hint: "Needs a beach. Earns by the sea around it.",
    cost: 120,
    side: 1,
    standsOn: ["sand"],
    income: 20,
    neighbours: { water: 11, fishery: -70 },
  },
  windmill: {
    name: "Windmill",
    hint: "Earns by the fields around it.",
    cost: 250,
    side: 1,
    standsOn: LEVEL,
    income: 40,
    neighbours: { field: 45, windmill: -150 },
  },
  mine: {
    name: "Mine",
    hint: "Needs rock, and earns by the rock around it.",
    cost: 500,
    side: 1,
    standsOn: ["rock"],
    income: 150,
    neighbours: { rock: 55, mine: -300 },
  },
  market: {
    name: "Market",
    hint: "Earns by the cottages around it.",
    cost: 900,
    side: 2,
    standsOn: LEVEL,
    income: 200,
    neighbours: { cottage: 120, fishery: 150, market: -800 },
  },
  lighthouse: {
    name: "Lighthouse",
    hint: "Needs a beach. The more sea, the better.",
    cost: 2000,
    side: 1,
    standsOn: ["sand"],
    income: 300,
    neighbours: { water: 110, fishery: 250, lighthouse: -1500 },
  },
  castle: {
    name: "Castle",
    hint: "Earns by the town around it.",
    cost: 5000,
    side: 2,
    standsOn: [...LEVEL, "rock"],
    income: 1500,
    neighbours: { cottage: 300, field: 100, windmill: 400, market: 1000, castle: -4000 },
  },
};

/** Reached in this order. Each pays once, at a build that leaves the player with `count` of its kind. */
export const GOALS: readonly { text: string; kind: Kind; count: number; reward: number }[] = [
  { text: "Build two cottages side by side", kind: "cottage", count: 2, reward: 40 },
  { text: "Plant four fields together", kind: "field", count: 4, reward: 80 },
  { text: "Put a sawmill among trees", kind: "lumber", count: 1, reward: 100 },
  { text: "Put a fishery on a beach", kind: "fishery", count: 1, reward: 150 },
  { text: "Raise a windmill by your fields", kind: "windmill", count: 1, reward: 250 },
  { text: "Dig a mine in the rocks", kind: "mine", count: 1, reward: 400 },
  { text: "Open a market among cottages", kind: "market", count: 1, reward: 800 },
  { text: "Light a lighthouse on a cape", kind: "lighthouse", count: 1, reward: 1500 },
  { text: "Crown your town with a castle", kind: "castle", count: 1, reward: 5000 },
];

export function isKind(value: unknown): value is Kind {
  return typeof value === "string" && Object.hasOwn(BUILDINGS, value);
}
