import { type Outcome, refuse } from "../../../base/result.js";
import type { KeyedRateWindow } from "../../rateWindow.js";
import type { Subscription } from "../../subscription.js";
import type { ChatUpdate } from "../socialProtocol.js";
import type { SocialScope } from "../socialScope.js";
import { StoredList } from "../storedList.js";
import type { WriteQueue } from "../writeQueue.js";
import { type ChatMessage, type ChatRules, checkChannelId, checkChatBody, GLOBAL_CHANNEL } from "./chatPolicy.js";

const NONE: readonly ChatMessage[] = [];

/**
 * The chat of one world. In the records, each channel is the feed `$chat:<id>`, and the feed `$channels` lists those
 * that members made. A channel that is not listed is never read, so looking at one costs nothing.
 */
export class RoomChat {
  private readonly made: StoredList<string>;
  private readonly histories = new Map<string, StoredList<ChatMessage>>();
  /** Lines on their way to the records, whose retries share their outcome. */
  private readonly underWay = new Map<string, Promise<Outcome>>();

  constructor(
    private readonly scope: SocialScope,
    private readonly rules: ChatRules,
    private readonly limiter: KeyedRateWindow,
    private readonly writes: WriteQueue,
  ) {
    this.made = new StoredList(scope, "$channels", 1000);
  }

  /** A line whose `id` is in the channel's history already is not posted again. */
  async send(fromUserId: string, channelId: string, text: string, id = this.scope.randomId()): Promise<Outcome> {
    const { scope, rules } = this;
    const checked = checkChannelId(channelId) ?? checkChatBody(text, rules.maxBodyLength);
    if (!checked.ok) return checked;
    if (rules.channels && !this.isFixed(channelId)) return refuse("unknown-channel", "There is no such channel.");
    const key = JSON.stringify([fromUserId, channelId, id]);
    // A retry is never limited: `rate-limited` says that nothing was posted.
    const earlier = this.underWay.get(key) ?? outcomeOfRepeat(this.histories.get(channelId)?.entries, id, fromUserId);
    if (earlier) return earlier;
    if (!this.limiter.allow(fromUserId, scope.scheduler.now()))
      return refuse("rate-limited", "You are writing too fast.");

    const outcome = this.writes.run(async () => {
      if (!(await this.open(channelId))) return refuse("too-many-channels", "This world can have no more channels.");
      const history = this.historyOf(channelId);
      const repeat = outcomeOfRepeat(await history.load(), id, fromUserId);
      return repeat ?? (() => history.append({ id, channelId, fromUserId, body: checked.body, at: scope.wallClock() }));
    });
    this.underWay.set(key, outcome);
    return outcome.finally(() => this.underWay.delete(key));
  }

  watch(channelId: string): Subscription {
    let sent: readonly ChatMessage[] | undefined;
    return {
      next: () => {
        const lines = this.peek(channelId);
        if (!lines || lines === sent) return undefined;
        const last = sent?.at(-1);
        const kept = 1 + lines.findIndex((line) => line.id === last?.id && line.at === last.at);
        sent = lines;
        return { data: { lines: lines.slice(kept), kept } satisfies ChatUpdate };
      },
    };
  }

  private peek(channelId: string): readonly ChatMessage[] | undefined {
    if (this.histories.has(channelId) || this.isFixed(channelId)) return this.historyOf(channelId).peek();
    const made: readonly string[] | undefined = this.rules.channels ? [] : this.made.peek();
    return made && (made.includes(channelId) ? this.historyOf(channelId).peek() : NONE);
  }

  /** Whether a channel exists, once it has been made if there was room. */
  private async open(channelId: string): Promise<boolean> {
    if (this.isFixed(channelId)) return true;
    const made = await this.made.load();
    if (made.includes(channelId)) return true;
    if (made.length >= this.rules.maxChannels) return false;
    await this.made.append(channelId);
    return true;
  }

  private isFixed(channelId: string): boolean {
    return this.rules.channels?.includes(channelId) ?? channelId === GLOBAL_CHANNEL;
  }

  private historyOf(channelId: string): StoredList<ChatMessage> {
    const history =
      this.histories.get(channelId) ?? new StoredList(this.scope, `$chat:${channelId}`, this.rules.historyLimit);
    this.histories.set(channelId, history);
    return history;
  }
}

function outcomeOfRepeat(lines: readonly ChatMessage[] | undefined, id: string, userId: string): Outcome | undefined {
  const line = lines?.find((line) => line.id === id);
  return line && (line.fromUserId === userId ? { ok: true } : refuse("id-taken", "Another line has this id."));
}
