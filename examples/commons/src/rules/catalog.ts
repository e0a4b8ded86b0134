import type { GameContextContent, GameContextObjectEntry, Vec3 } from "@jgengine/core";

/** The goods that take up room in a bag. Coins are in a wallet. */
export const CARRIED = ["wood", "stone", "berries", "fish"] as const;
export const GOODS = [...CARRIED, "coins"] as const;
export type Good = (typeof GOODS)[number];
export type Bundle = Readonly<Partial<Record<Good, number>>>;

/** Something that is gathered until it is spent, and then grows back. */
export interface Resource {
  readonly good: Good;
  /** What one gathering gives, before bonuses. */
  readonly amount: number;
  readonly gatherings: number;
  /** The kind that stands in its place while it grows back. */
  readonly spent: string;
  readonly regrowSeconds: number;
  readonly body: GameContextObjectEntry;
}

const TREE: Resource = {
  good: "wood",
  amount: 2,
  gatherings: 3,
  spent: "stump",
  regrowSeconds: 45,
  body: { size: [0.6, 4, 0.6] },
};

export const RESOURCES: Readonly<Record<string, Resource | undefined>> = {
  oak: TREE,
  pine: TREE,
  snowPine: TREE,
  birch: TREE,
  maple: TREE,
  cherry: TREE,
  boulder: {
    good: "stone",
    amount: 2,
    gatherings: 4,
    spent: "rubble",
    regrowSeconds: 60,
    body: { size: [1.4, 1.1, 1.4] },
  },
  bush: { good: "berries", amount: 2, gatherings: 2, spent: "bareBush", regrowSeconds: 30, body: { solid: false } },
  shoal: { good: "fish", amount: 1, gatherings: 3, spent: "ripples", regrowSeconds: 60, body: { solid: false } },
};

export const BUILDING_KINDS = ["campfire", "garden", "cottage", "windmill"] as const;
export type BuildingKind = (typeof BUILDING_KINDS)[number];

export interface Building {
  readonly cost: Bundle;
  readonly size: Vec3;
  /** What its owner gets at each harvest. */
  readonly produce?: Bundle;
}

export const BUILDINGS: Readonly<Record<BuildingKind, Building>> = {
  campfire: { cost: { wood: 4 }, size: [1.2, 0.6, 1.2] },
  garden: { cost: { wood: 6, berries: 4 }, size: [2.8, 0.3, 2.8], produce: { berries: 2 } },
  cottage: { cost: { wood: 16, stone: 8 }, size: [3.4, 3.6, 3], produce: { coins: 3 } },
  windmill: { cost: { wood: 24, stone: 12, coins: 30 }, size: [2.8, 6, 2.8] },
};

export const isBuilding = (kind: string): kind is BuildingKind => Object.hasOwn(BUILDINGS, kind);

/** The kinds that the beacon is in turn, as the valley raises it. */
export const BEACON_KINDS = ["beaconSite", "beaconBase", "beaconTower", "beaconLit"] as const;

/** One kind of villager for each colour of coat. */
export const VILLAGER_KINDS = ["villagerRed", "villagerBlue", "villagerGold", "villagerPlum"] as const;

export const inventories = { bag: { slots: 8 } };

const STACKS: Bundle = { wood: 20, stone: 20, berries: 30, fish: 10 };

export const content = {
  itemById: (id: string) => (Object.hasOwn(STACKS, id) ? { stack: STACKS[id as Good] } : null),
  objectById(kind: string): GameContextObjectEntry {
    if (isBuilding(kind)) return BUILDINGS[kind];
    if (kind === "market") return { size: [3.4, 2.8, 1.8] };
    if (kind.startsWith("beacon")) return { size: [4.4, 12, 4.4] };
    return RESOURCES[kind]?.body ?? { solid: false };
  },
} satisfies GameContextContent;

/** The radius of the circle of ground that an object takes up. */
export function footprintOf(kind: string): number {
  const [width, , depth] = content.objectById(kind).size ?? [1, 1, 1];
  // A spent resource keeps room for what grows back.
  return Math.max(1, Math.sqrt(width * width + depth * depth) / 2);
}
