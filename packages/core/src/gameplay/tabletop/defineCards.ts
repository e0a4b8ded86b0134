import { checkChoice, checkFlag, checkList, checkOptions, checkString, checkWhole } from "../../base/checkOptions.js";
import { type Outcome, type Refusal, refuse } from "../../base/result.js";
import { freezeValue } from "../../codec/plainValue.js";
import type { HasState } from "../../state/worldState.js";
import { atomically, entryOf, type PartContext, partTable } from "../partContext.js";

/** One pile, or one for each player. */
export interface PileDefinition {
  /** Who is sent its cards: nobody, its player alone, or all. Everyone is sent how many there are. */
  readonly visibility: "hidden" | "owner" | "public";
  /** Each player has their own. A pile that its owner alone sees always does. */
  readonly perPlayer?: boolean;
  /** The most cards that it holds. */
  readonly limit?: number;
  /** A pile that is shuffled in beneath this one when a draw needs more than it has. */
  readonly refillFrom?: string;
}

/** A shared pile's name, or a player's pile as `[name, userId]`. */
export type PileRef<TPile extends string = string> = TPile | readonly [pile: TPile, userId: string];

/** Piles of cards, each a string of the game's choosing, with the top card first. Only `set` makes or destroys any. */
export interface Cards<TPile extends string = string> {
  /** On a mirror, a pile that its player may not see reads as empty. */
  list(ctx: HasState, pile: PileRef<TPile>): readonly string[];
  count(ctx: HasState, pile: PileRef<TPile>): number;
  set(ctx: HasState, pile: PileRef<TPile>, cards: readonly string[]): void;
  /** With `ctx.rng`, whose seed no client has. */
  shuffle(ctx: PartContext, pile: PileRef<TPile>): void;
  /** Moves cards from the top of one pile to the top of another, or none: `not-enough-cards` or `pile-full`. */
  draw(ctx: PartContext, from: PileRef<TPile>, to: PileRef<TPile>, count?: number): Outcome<{ cards: string[] }>;
  /** Moves one card to the top of a pile. Gives null, `no-such-card` or `pile-full`, so a client may name the card. */
  move(ctx: HasState, card: string, from: PileRef<TPile>, to: PileRef<TPile>): Refusal | null;
}

const AUDIENCES = { hidden: "nobody", owner: "owner", public: "all" } as const;

/**
 * Defines a card game's piles. A card that a client may not see is in no byte that it is sent.
 * @capability Deal cards, with hidden decks and private hands
 */
export function defineCards<TPile extends string>(
  key: string,
  definitions: Readonly<Record<TPile, PileDefinition>>,
): Cards<TPile> {
  const label = `Cards "${checkString("The key of cards", key)}"`;
  const piles: Readonly<Record<string, PileDefinition>> = freezeValue(definitions, label);
  for (const name of Object.keys(piles)) checkPile(label, piles, name);
  const tables = Object.fromEntries(
    Object.entries(piles).map(([name, { visibility }]) => [
      name,
      partTable<readonly string[]>(`cards:${JSON.stringify([key, name])}`, AUDIENCES[visibility]),
    ]),
  );
  const counts = partTable<number>(`cardCounts:${key}`, "all");

  function open(ctx: HasState, ref: PileRef): Pile {
    const [name, userId] = typeof ref === "string" ? [ref] : ref;
    const definition = entryOf(label, piles, name);
    const { limit = Infinity, refillFrom } = definition;
    if (isPersonal(definition) !== (typeof userId === "string")) {
      throw new TypeError(`${label}: write ${isPersonal(definition) ? `["${name}", userId]` : `"${name}" alone`}.`);
    }
    const table = entryOf(label, tables, name)(ctx);
    const row = userId ?? "";
    const countRow = JSON.stringify([name, row]);
    return {
      limit,
      refill: refillFrom !== undefined && isPersonal(piles[refillFrom]) ? [refillFrom, row] : refillFrom,
      read: () => table.get(row) ?? [],
      count: () => counts(ctx).get(countRow) ?? 0,
      write(cards) {
        table.put(row, cards.length > 0 ? Object.freeze([...cards]) : undefined);
        counts(ctx).put(countRow, cards.length || undefined);
      },
    };
  }

  function draw(ctx: PartContext, source: Pile, target: Pile, count: number): Outcome<{ cards: string[] }> {
    const before = source.count();
    let stock = source.read();
    if (stock.length < count && source.refill !== undefined) {
      const spare = open(ctx, source.refill);
      stock = [...stock, ...shuffled(spare.read(), ctx.rng)];
      spare.write([]);
    }
    if (stock.length < count) return refuse("not-enough-cards");
    const cards = stock.slice(0, count);
    source.write(stock.slice(count));
    target.write([...cards, ...target.read()]);
    // A pile that was saved under a higher limit can still be drawn from.
    const isFull = source.count() > Math.max(source.limit, before) || target.count() > target.limit;
    return isFull ? refuse("pile-full") : { ok: true, cards };
  }

  function move(card: string, source: Pile, target: Pile): Refusal | null {
    const at = source.read().indexOf(card);
    if (at < 0) return { reason: "no-such-card" };
    source.write(source.read().filter((_, index) => index !== at));
    target.write([card, ...target.read()]);
    return target.count() > target.limit ? { reason: "pile-full" } : null;
  }

  return {
    list: (ctx, pile) => open(ctx, pile).read(),
    count: (ctx, pile) => open(ctx, pile).count(),
    set(ctx, ref, cards) {
      const pile = open(ctx, ref);
      for (const card of checkList(`${label}: the cards to set`, cards)) checkString(`${label}: a card`, card);
      checkWhole(`${label}: the number of cards in ${JSON.stringify(ref)}`, cards.length, 0, pile.limit);
      atomically(ctx, () => pile.write(cards));
    },
    shuffle: (ctx, pile) => atomically(ctx, () => open(ctx, pile).write(shuffled(open(ctx, pile).read(), ctx.rng))),
    draw(ctx, from, to, count = 1) {
      checkWhole(`${label}: the number to draw`, count, 0);
      return atomically(
        ctx,
        () => draw(ctx, open(ctx, from), open(ctx, to), count),
        ({ ok }) => !ok,
      );
    },
    move: (ctx, card, from, to) => atomically(ctx, () => move(card, open(ctx, from), open(ctx, to)), Boolean),
  };
}

interface Pile {
  readonly limit: number;
  readonly refill: PileRef | undefined;
  read(): readonly string[];
  count(): number;
  write(cards: readonly string[]): void;
}

function isPersonal({ visibility, perPlayer }: PileDefinition): boolean {
  return perPlayer ?? visibility === "owner";
}

function shuffled(cards: readonly string[], rng: () => number): string[] {
  const order = [...cards];
  for (let last = order.length - 1; last > 0; last--) {
    const other = Math.floor(rng() * (last + 1));
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

function checkPile(label: string, piles: Readonly<Record<string, PileDefinition>>, name: string): void {
  const [path, pile] = [`${label}: ${name}`, piles[name]];
  checkOptions(path, pile, ["visibility", "perPlayer", "limit", "refillFrom"]);
  checkChoice(`${path}.visibility`, pile.visibility, ["hidden", "owner", "public"]);
  checkFlag(`${path}.perPlayer`, pile.perPlayer);
  checkWhole(`${path}.limit`, pile.limit ?? 1, 1);
  if (pile.visibility === "owner" && !isPersonal(pile)) throw new TypeError(`${path} is shared, so it has no owner.`);
  if (pile.refillFrom === undefined) return;
  const others = Object.keys(piles).filter(
    (other) => other !== name && (isPersonal(pile) || !isPersonal(piles[other])),
  );
  checkChoice(`${path}.refillFrom`, pile.refillFrom, others);
}
