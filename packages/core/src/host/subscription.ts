// Subscriptions are asked at each frame whether they have news, and whoever changes something only requests a frame.
// So many changes become one update, and a client that is behind is sent the latest state rather than a queue.

import { type Outcome, refuse } from "../base/result.js";
import { type Topic, topicKey, topicOf } from "./protocol/topic.js";

/** The most topics that one seat may follow. */
const MAX_SUBSCRIPTIONS = 256;

/** One client's interest in one topic. */
export interface Subscription {
  /** Gives an update if there is anything that it has not given yet. It is called often, so saying no must be cheap. */
  next(): { readonly data: unknown } | undefined;
  close?(): void;
}

/** Where a client's updates go. */
export interface UpdateSink {
  /** Whether the client has too much unread to be sent more. */
  isBehind(): boolean;
  send(topic: Topic, data: unknown): void;
}

/** A subscription with news whenever `version` gives another value than before. `undefined` means not ready. */
export function whenChanged(version: () => unknown, read: () => unknown, close?: () => void): Subscription {
  let sent: unknown;
  return {
    next() {
      const now = version();
      if (now === undefined || now === sent) return undefined;
      sent = now;
      return { data: read() };
    },
    close,
  };
}

/** What one seat follows. */
export class Subscriptions {
  private readonly open = new Map<string, { topic: Topic; subscription: Subscription; sink: UpdateSink }>();

  get isEmpty(): boolean {
    return this.open.size === 0;
  }

  /** Subscribing again to a topic starts it afresh. */
  add(topic: Topic, sink: UpdateSink, subscribe: () => Outcome<{ subscription: Subscription }>): Outcome {
    const key = topicKey(topic);
    if (this.open.size >= MAX_SUBSCRIPTIONS && !this.open.has(key))
      return refuse("too-many-subscriptions", `A client may follow ${MAX_SUBSCRIPTIONS} topics of a world.`);
    const opened = subscribe();
    if (!opened.ok) return opened;
    this.remove(topic);
    this.open.set(key, { topic: topicOf(topic), subscription: opened.subscription, sink });
    return { ok: true };
  }

  remove(topic: Topic): void {
    this.open.get(topicKey(topic))?.subscription.close?.();
    this.open.delete(topicKey(topic));
  }

  clear(): void {
    for (const { topic } of this.open.values()) this.remove(topic);
  }

  /** Sends what is new, and gives false if the client is too far behind to be sent it all. */
  send(): boolean {
    if (this.isEmpty) return true;
    for (const { topic, subscription, sink } of this.open.values()) {
      if (sink.isBehind()) return false;
      const update = subscription.next();
      if (update) sink.send(topic, update.data);
    }
    return true;
  }
}
