import { checkFlag, checkNumber, checkOptions, checkString, checkWhole } from "../../base/checkOptions.js";
import type { Refusal } from "../../base/result.js";
import { freezeValue, getOwn } from "../../codec/plainValue.js";
import { pickWeighted } from "../../math/pickWeighted.js";
import type { HasState } from "../../state/worldState.js";
import { atomically, entryOf, type PartContext, partTable } from "../partContext.js";
import { checkRequirements } from "./checkRequirements.js";

/** One upgrade that a draft may offer. */
export interface DraftUpgrade {
  /** How likely it is to be offered, beside the others. Defaults to 1. */
  readonly weight?: number;
  /** How often it can be chosen. Without it, any number of times. */
  readonly maxStacks?: number;
  /** Upgrades that must be chosen first. */
  readonly requires?: readonly string[];
}

/** What a draft offers. */
export interface DraftConfig<TId extends string = string> {
  /** How many upgrades an offer holds. Defaults to 3. */
  readonly choices?: number;
  readonly upgrades: Readonly<Record<TId, DraftUpgrade>>;
  /** Sends everyone's offers and picks to every client. By default a player is sent only their own. */
  readonly public?: boolean;
}

/** Offers of a few random upgrades, of which a player takes one. An offer is saved, so a reload does not draw another. */
export interface Draft<TId extends string = string> {
  /** Owes the player more picks, and draws an offer if none is open. Picks are dropped once nothing is left to offer. */
  earn(ctx: PartContext, userId: string, picks?: number): void;
  /** The upgrades on offer, or none. */
  offer(ctx: HasState, userId: string): readonly TId[];
  /** The picks that are owed, with the open one. */
  pending(ctx: HasState, userId: string): number;
  /** Gives null, or `not-offered`, so `id` may come straight from a client. Apply its effect in the same command. */
  choose(ctx: PartContext, userId: string, id: TId): Refusal | null;
  /** Draws the open offer again. Gives null, or `no-offer`. */
  reroll(ctx: PartContext, userId: string): Refusal | null;
  /** How often an upgrade was chosen. */
  stacks(ctx: HasState, userId: string, id: TId): number;
  /** Forgets all of a player's picks, as for a new run. */
  reset(ctx: HasState, userId: string): void;
}

interface DraftRow<TId> {
  readonly pending: number;
  readonly offer: readonly TId[];
  readonly stacks: Readonly<Record<string, number>>;
}

/**
 * Defines an upgrade draft.
 * @capability Offer a choice of random upgrades
 */
export function defineDraft<TId extends string>(key: string, config: DraftConfig<TId>): Draft<TId> {
  const label = `Draft "${checkString("A draft's key", key)}"`;
  checkOptions(label, config, ["choices", "upgrades", "public"]);
  const isPublic = checkFlag(`${label}: public`, config.public);
  const choices = checkWhole(`${label}: choices`, config.choices ?? 3, 1);
  const upgrades: Readonly<Record<string, DraftUpgrade>> = freezeValue(config.upgrades, `${label}: upgrades`);
  for (const [id, upgrade] of Object.entries(upgrades)) {
    checkOptions(`${label}: upgrades.${id}`, upgrade, ["weight", "maxStacks", "requires"]);
    checkNumber(`${label}: upgrades.${id}.weight`, upgrade.weight ?? 1, 0);
    checkWhole(`${label}: upgrades.${id}.maxStacks`, upgrade.maxStacks ?? 1, 1);
  }
  checkRequirements(label, upgrades);
  const rows = partTable<DraftRow<TId>>(`draft:${key}`, isPublic ? "all" : "owner");

  function read(ctx: HasState, userId: string): DraftRow<TId> {
    const row = rows(ctx).get(userId) ?? { pending: 0, offer: [], stacks: {} };
    // A saved offer may name an upgrade that the game has since dropped or limited.
    return { ...row, offer: row.offer.filter((id) => getOwn(upgrades, id) && isOpen(id, row.stacks)) };
  }

  function isOpen(id: TId, stacks: DraftRow<TId>["stacks"]): boolean {
    const { maxStacks = Infinity, requires = [] } = upgrades[id];
    return (getOwn(stacks, id) ?? 0) < maxStacks && requires.every((other) => getOwn(stacks, other));
  }

  function deal(ctx: PartContext, userId: string, pending: number, stacks: DraftRow<TId>["stacks"]): null {
    const offer: TId[] = [];
    const weightOf = (id: TId): number => (isOpen(id, stacks) && !offer.includes(id) ? (upgrades[id].weight ?? 1) : 0);
    while (pending > 0 && offer.length < choices) {
      const id = pickWeighted(Object.keys(upgrades) as TId[], weightOf, ctx.rng);
      if (id === undefined) break;
      offer.push(id);
    }
    rows(ctx).set(userId, { pending: offer.length > 0 ? pending : 0, offer, stacks });
    return null;
  }

  return {
    earn(ctx, userId, picks = 1) {
      const row = read(ctx, userId);
      const pending = row.pending + checkWhole(`${label}: picks`, picks, 0);
      if (row.offer.length > 0) rows(ctx).set(userId, { ...row, pending });
      else if (pending > 0) atomically(ctx, () => deal(ctx, userId, pending, row.stacks));
    },
    offer: (ctx, userId) => read(ctx, userId).offer,
    pending: (ctx, userId) => read(ctx, userId).pending,
    choose(ctx, userId, id) {
      const { pending, offer, stacks } = read(ctx, userId);
      if (!offer.includes(id)) return { reason: "not-offered" };
      return atomically(ctx, () => deal(ctx, userId, pending - 1, { ...stacks, [id]: (getOwn(stacks, id) ?? 0) + 1 }));
    },
    reroll(ctx, userId) {
      const { pending, stacks } = read(ctx, userId);
      return pending === 0 ? { reason: "no-offer" } : atomically(ctx, () => deal(ctx, userId, pending, stacks));
    },
    stacks: (ctx, userId, id) => entryOf(label, upgrades, id) && (getOwn(read(ctx, userId).stacks, id) ?? 0),
    reset: (ctx, userId) => void rows(ctx).delete(userId),
  };
}
