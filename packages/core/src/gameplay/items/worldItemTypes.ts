import type { Vec3 } from "../../math/vec3.js";
import type { System } from "../../sim/systems.js";
import type { CurrencyDefinition } from "../currency.js";
import type { ItemContext } from "./itemCatalog.js";
import type { Drop } from "./lootRegistry.js";

/** A pile on the ground: some of an item, or of a currency. It is an entity, whose `meta.worldItem` says the rest. */
export interface WorldItemRecord {
  readonly instanceId: string;
  readonly position: Vec3;
  readonly itemId?: string;
  readonly currency?: CurrencyDefinition | string;
  readonly count: number;
  /** The only user who may pick it up. */
  readonly ownerId?: string;
}

/** What was picked up or dropped, or why nothing was. */
export type WorldItemPickupResult = { status: "ok"; record: WorldItemRecord } | { status: "rejected"; reason: string };

/** How piles behave. */
export interface WorldItemOptions {
  /** How near a player's body must be to pick one up, in metres. Defaults to 2. */
  readonly reach?: number;
  /** The game seconds until one vanishes. Defaults to 300, and with null it stays. */
  readonly lifetimeSeconds?: number | null;
  /** The kind of its entity, which picks its model. Defaults to `"worldItem"`. */
  kindOf?(drop: Drop): string;
}

/** What piles need of a context. */
export interface WorldItemContext extends ItemContext {
  readonly time: { now(): number };
  readonly world: { groundHeightAt(x: number, z: number, y?: number): number };
}

/** Which of a player's stacks to drop. `count` defaults to all of it. */
export interface DropRequest {
  readonly inventoryId: string;
  readonly slot: number;
  readonly count?: number;
}

/** A game's dropped items. It holds no state. */
export interface WorldItems {
  /** For the game's `systems`. */
  readonly system: System<WorldItemContext>;
  /** Lays a pile for each drop, such as those of a roll, and gives their ids. Several lie in a ring of half a metre. */
  spawn(ctx: WorldItemContext, drops: readonly Drop[], at: Vec3, options?: { readonly ownerId?: string }): string[];
  get(ctx: ItemContext, instanceId: string): WorldItemRecord | null;
  /** The piles that a user could reach and may take, nearest first. It works on a mirror, for a prompt. */
  inReach(ctx: ItemContext, userId: string): WorldItemRecord[];
  /** Drops a stack at a user's feet. The request may come straight from their client. */
  drop(ctx: WorldItemContext, userId: string, request: DropRequest): WorldItemPickupResult;
  /** Takes as much of a pile as fits, which the record counts. Refuses with `not-found`, `too-far`, `not-yours` or as `put` does. */
  pickup(ctx: ItemContext, userId: string, instanceId: string, inventoryId: string): WorldItemPickupResult;
}
