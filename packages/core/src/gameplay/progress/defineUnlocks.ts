import { checkOptions, checkString } from "../../base/checkOptions.js";
import type { Refusal } from "../../base/result.js";
import { freezeValue, getOwn } from "../../codec/plainValue.js";
import type { HasState } from "../../state/worldState.js";
import { atomically, entryOf, type PartContext, partTable } from "../partContext.js";
import { checkRequirements } from "./checkRequirements.js";

/** One thing to unlock. */
export interface UnlockDefinition {
  /** Others of its set that must be unlocked first. */
  readonly requires?: readonly string[];
}

/** A set of things that each player unlocks for good. A player is sent only their own. It holds no state. */
export interface Unlocks<TId extends string = string> {
  has(ctx: HasState, userId: string, id: TId): boolean;
  /** In the order that they were unlocked. */
  list(ctx: HasState, userId: string): readonly TId[];
  /** Those that could be unlocked now. */
  available(ctx: HasState, userId: string): TId[];
  /**
   * Gives null and announces `unlock.granted`, `{ key, userId, id }`, or a refusal: `unknown-unlock`, `already-unlocked`
   * or `locked`. So `id` may come straight from a client.
   */
  unlock(ctx: PartContext, userId: string, id: TId): Refusal | null;
  /** Locks one again, with all that required it. */
  revoke(ctx: HasState, userId: string, id: TId): void;
}

/**
 * Defines recipes, skills, doors or achievements that unlock, with what each requires.
 * @capability Unlock things for a player, or build a skill tree
 */
export function defineUnlocks<TId extends string>(
  key: string,
  definitions: Readonly<Record<TId, UnlockDefinition>>,
): Unlocks<TId> {
  const label = `Unlocks "${checkString("The key of unlocks", key)}"`;
  const entries: Readonly<Record<string, UnlockDefinition>> = freezeValue(definitions, label);
  for (const [id, entry] of Object.entries(entries)) checkOptions(`${label}: ${id}`, entry, ["requires"]);
  checkRequirements(label, entries);
  const rows = partTable<readonly TId[]>(`unlocks:${key}`, "owner");
  const list = (ctx: HasState, userId: string): readonly TId[] => rows(ctx).get(userId) ?? [];

  /** An unlock, and all that require it, however indirectly. */
  function dependantsOf(base: string): Set<string> {
    const found = new Set([base]);
    for (const each of found) {
      for (const [id, { requires }] of Object.entries(entries)) if (requires?.includes(each)) found.add(id);
    }
    return found;
  }

  function refusalOf(held: readonly string[], id: string): Refusal | null {
    const entry = getOwn(entries, id);
    if (!entry) return { reason: "unknown-unlock" };
    if (held.includes(id)) return { reason: "already-unlocked" };
    const missing = entry.requires?.filter((other) => !held.includes(other)) ?? [];
    return missing.length > 0 ? { reason: "locked", detail: `It requires ${missing.join(", ")}.` } : null;
  }

  return {
    has: (ctx, userId, id) => entryOf(label, entries, id) && list(ctx, userId).includes(id),
    // A save may hold one that the game has since dropped.
    list: (ctx, userId) => list(ctx, userId).filter((id) => getOwn(entries, id)),
    available: (ctx, userId) => (Object.keys(entries) as TId[]).filter((id) => !refusalOf(list(ctx, userId), id)),
    unlock: (ctx, userId, id) =>
      refusalOf(list(ctx, userId), id) ??
      atomically(ctx, () => {
        rows(ctx).set(userId, [...list(ctx, userId), id]);
        ctx.game.events.emit("unlock.granted", { key, userId, id }, { to: userId });
        return null;
      }),
    revoke(ctx, userId, id) {
      const held = list(ctx, userId);
      if (!held.includes(id)) return;
      const lost = dependantsOf(id);
      const kept = held.filter((other) => !lost.has(other));
      rows(ctx).put(userId, kept.length > 0 ? Object.freeze(kept) : undefined);
    },
  };
}
