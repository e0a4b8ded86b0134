import { checkOptions, checkString, checkWhole } from "../../base/checkOptions.js";
import { freezeValue } from "../../codec/plainValue.js";
import { nextCount } from "../../state/counters.js";
import { type HasState, STATE } from "../../state/worldState.js";
import { atomically, type PartContext, partTable } from "../partContext.js";

/** One item of a feed. */
export interface GameFeedEntry<T> {
  /** Rises with each entry, so it serves as a React key. */
  readonly id: number;
  /** Game seconds. */
  readonly at: number;
  readonly data: T;
}

/** The latest news of one kind. Unlike an event, it is saved, and reaches those who join later. */
export interface GameFeed<T> {
  /** Adds an entry for everyone, or with `to` for that user alone. The oldest beyond the limit goes. */
  push(ctx: PartContext, data: T, audience?: { readonly to: string }): void;
  /** The entries for everyone, and those for a user if one is given, oldest first. */
  recent(ctx: HasState, userId?: string): GameFeedEntry<T>[];
  clear(ctx: HasState): void;
}

/**
 * Defines a feed that keeps `limit` entries, by default 20 and at most 1,000.
 * @capability Show a kill feed or an activity log
 */
export function defineFeed<T>(key: string, options: { readonly limit?: number } = {}): GameFeed<T> {
  const label = `Feed "${checkString("A feed's key", key)}"`;
  checkOptions(label, options, ["limit"]);
  const limit = checkWhole(`${label}: limit`, options.limit ?? 20, 1, 1000);
  /** A row for each entry, so that a push sends and saves only that one. */
  const shared = partTable<GameFeedEntry<T>>(`feed:${key}`, "all");
  const personal = partTable<readonly GameFeedEntry<T>[]>(`ownFeed:${key}`, "owner");

  function push(ctx: PartContext, data: T, audience?: { readonly to: string }): void {
    const id = nextCount(ctx[STATE], `feed:${key}`);
    const entry = Object.freeze({ id, at: ctx.time.now(), data: freezeValue(data, `An entry of ${label}`) });
    if (audience) {
      const to = checkString(`${label}: to`, audience.to);
      personal(ctx).put(to, Object.freeze([...(personal(ctx).get(to) ?? []), entry].slice(-limit)));
      return;
    }
    shared(ctx).put(String(id).padStart(16, "0"), entry);
    for (const old of shared(ctx).keys().slice(0, -limit)) shared(ctx).delete(old);
  }

  return {
    push: (ctx, data, audience) => atomically(ctx, () => push(ctx, data, audience)),
    recent(ctx, userId) {
      const own = (userId !== undefined && personal(ctx).get(userId)) || [];
      const everyones = shared(ctx).entries();
      return [...everyones.map(([, entry]) => entry), ...own].sort((a, b) => a.id - b.id).slice(-limit);
    },
    clear: (ctx) =>
      atomically(ctx, () => {
        for (const table of [shared(ctx), personal(ctx)]) for (const row of table.keys()) table.delete(row);
      }),
  };
}
