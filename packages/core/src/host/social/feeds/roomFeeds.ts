import { type Outcome, refuse } from "../../../base/result.js";
import { FEED_RING_LIMIT } from "../../../persist/records/hostPersistence.js";
import { type Subscription, whenChanged } from "../../subscription.js";
import type { SocialScope } from "../socialScope.js";
import { StoredList } from "../storedList.js";
import type { WriteQueue } from "../writeQueue.js";
import { checkFeedEntry, type FeedWriteGate } from "./feedPolicy.js";

const NONE: readonly unknown[] = [];

/** The feeds of one world. One that the gate does not allow is empty. */
export class RoomFeeds {
  private readonly feeds = new Map<string, StoredList<unknown>>();

  constructor(
    private readonly scope: SocialScope,
    private readonly gate: FeedWriteGate,
    private readonly writes: WriteQueue,
    private readonly onStored: (action: string) => void,
  ) {}

  async push(action: string, entry: unknown): Promise<Outcome> {
    const feed = this.feedOf(action);
    if (!feed) return refuse("feed-not-allowed", `${JSON.stringify(action)} is not in the host's allowedFeedActions.`);
    const checked = checkFeedEntry(entry);
    if (!checked.ok) return checked;
    return this.writes.run(async () => {
      await feed.load();
      return () => feed.append(checked.entry).then(() => this.onStored(action));
    });
  }

  /** A copy of a feed's entries. */
  async read(action: string): Promise<unknown[]> {
    return JSON.parse(JSON.stringify((await this.feedOf(action)?.load()) ?? NONE));
  }

  watch(action: string): Subscription {
    const feed = this.feedOf(action);
    const entries = (): readonly unknown[] | undefined => (feed ? feed.peek() : NONE);
    return whenChanged(entries, entries);
  }

  private feedOf(action: string): StoredList<unknown> | undefined {
    if (!this.gate.allows(action)) return undefined;
    // In the records, names with one leading `$` are chat's.
    const stored = action.startsWith("$") ? `$${action}` : action;
    if (!this.feeds.has(action)) this.feeds.set(action, new StoredList(this.scope, stored, FEED_RING_LIMIT));
    return this.feeds.get(action);
  }
}
