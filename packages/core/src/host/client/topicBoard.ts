import type { ErrorReporter } from "../../base/errors.js";
import { requireValid, SUBSCRIBE_FIELDS } from "../protocol/requestFields.js";
import { type Topic, topicKey } from "../protocol/topic.js";
import type { HostLink } from "./hostLink.js";
import { notifyAll } from "./notifyAll.js";

/** Hears of a topic's state, and gets null when there will be no more of it. */
export type TopicListener<T> = (data: T | null) => void;

interface Followed {
  readonly topic: Topic;
  readonly listeners: Set<TopicListener<unknown>>;
  last?: { readonly data: unknown };
}

/** The topics of one world that a client follows. It outlives connections, and may be filled before the join. */
export class TopicBoard {
  /** Set by the membership that serves it. */
  onInterest: ((topic: Topic, isFollowed: boolean) => void) | undefined;
  /** The link on which its membership has a seat, while it has one. */
  link: HostLink | undefined;
  /** Hears when that seat is gained or lost, and when the membership ends. */
  onSeatChange: (() => void) | undefined;
  private readonly followed = new Map<string, Followed>();

  constructor(private readonly onError: ErrorReporter) {}

  /** Whether a membership serves it, seated or not. */
  get isServed(): boolean {
    return this.onInterest !== undefined;
  }

  get isInUse(): boolean {
    return this.isServed || this.followed.size > 0;
  }

  setLink(link: HostLink | undefined): void {
    this.link = link;
    this.onSeatChange?.();
  }

  topics(): Topic[] {
    return [...this.followed.values()].map(({ topic }) => topic);
  }

  /** Gives a function that unsubscribes. If another listener has the topic's state, this one gets it at once. */
  subscribe<T>(topic: Topic, onChange: TopicListener<T>): () => void {
    requireValid({ serverId: "any", ...topic }, SUBSCRIBE_FIELDS);
    const key = topicKey(topic);
    const own: TopicListener<unknown> = (data) => onChange(data as T | null);
    const followed = this.followed.get(key) ?? { topic, listeners: new Set() };
    this.followed.set(key, followed);
    followed.listeners.add(own);
    // A live world's server channel carries diffs, so a newcomer needs a baseline.
    if (followed.listeners.size === 1 || topic.channel === "server") this.onInterest?.(topic, true);
    else if (followed.last) notifyAll([own], followed.last.data, this.onError);
    return () => {
      if (!followed.listeners.delete(own) || followed.listeners.size > 0) return;
      this.followed.delete(key);
      this.onInterest?.(topic, false);
    };
  }

  deliver(topic: Topic, data: unknown): void {
    const followed = this.followed.get(topicKey(topic));
    if (!followed) return;
    followed.last = topic.channel === "server" ? undefined : { data };
    notifyAll(followed.listeners, data, this.onError);
  }

  /** The membership has ended. Listeners stay, for the next. */
  end(): void {
    this.onInterest = undefined;
    this.setLink(undefined);
    for (const topic of this.topics()) this.deliver(topic, null);
  }
}
