/** An entity, as a command world keeps it. */
export type RuntimeEntityRow = {
  instanceId: string;
  catalogId: string;
  position?: [number, number, number];
  rotationY?: number;
  parentSpace?: string;
  group?: string;
  stats?: Record<string, { current: number; max: number; min?: number }>;
  targetInstanceId?: string | null;
  userId?: string;
};

/** A placed object, as a command world keeps it. */
export type RuntimeObjectRow = {
  instanceId: string;
  catalogId: string;
  position: [number, number, number];
  rotationY?: number;
  parentSpace?: string;
  /** What a live world calls the object's `state`. */
  flags?: Record<string, unknown>;
  /** What a container holds. An empty slot is null. */
  slots?: { readonly slots: readonly ({ readonly itemId: string; readonly count: number } | null)[] };
};

/** One stack of items. */
export type RuntimeInventorySlot = { item: string; count: number; slot?: number };

/** All that belongs to one player. Only that player is sent it. */
export type RuntimePlayerRow = {
  userId: string;
  inventories: Record<string, RuntimeInventorySlot[]>;
  /** Balances by currency. */
  economy: Record<string, number>;
  unlocks: string[];
  quests?: unknown;
  social?: unknown;
  leaderboard?: Record<string, number>;
  /** The game's own data, kept with the profile. */
  flags?: Record<string, unknown>;
  /** The game's own data for this visit. It is emptied when the player next joins. */
  session?: Record<string, unknown>;
  territoryOwnedCount?: number;
  ownedTerritoryChunkKeys?: string[];
};

/** What belongs to the world as a whole. Every member is sent it, and every command may write it. */
export type RuntimeServerRow = {
  entities: RuntimeEntityRow[];
  objects: RuntimeObjectRow[];
  /** The game's own data. */
  session: Record<string, unknown>;
  feeds?: Record<string, unknown[]>;
};

/** One region of a world. Any member may ask to be sent it. */
export type RuntimeChunkRow = {
  chunkKey: string;
  objects: RuntimeObjectRow[];
  entities: RuntimeEntityRow[];
  /** The game's own data. */
  flags?: Record<string, unknown>;
  /** Owners' user ids, by cell key. */
  territory?: Record<string, string>;
  territoryReceipts?: Record<string, { claimedAt: number; costPaid: number }>;
  /** The footprint of the object that covers a cell, by cell key. */
  territoryOccupants?: Record<string, { x: number; z: number; width: number; depth: number }>;
  /** Only in the row that holds one user's build roles, which is not a region. */
  territoryRoles?: { editors: string[]; editorFor: string[] };
};
