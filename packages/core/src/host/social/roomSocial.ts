import type { ErrorReporter } from "../../base/errors.js";
import { type Outcome, refuse } from "../../base/result.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import type { HostedWorld } from "../hostedWorld.js";
import { STORE_UNAVAILABLE } from "../hostRefusal.js";
import type { Pacemaker } from "../pacemaker.js";
import type { Topic } from "../protocol/topic.js";
import type { Subscription } from "../subscription.js";
import { withDeadline } from "../withDeadline.js";
import { RoomChat } from "./chat/roomChat.js";
import { RoomFeeds } from "./feeds/roomFeeds.js";
import { OutboxPublisher } from "./leaderboards/outboxPublisher.js";
import { findPoseFault, type PlayerPose } from "./presence/playerPose.js";
import { type PresenceViewer, RoomPresence } from "./presence/roomPresence.js";
import type { SocialMessage } from "./socialProtocol.js";
import type { SocialRules } from "./socialRules.js";
import type { SocialScope } from "./socialScope.js";
import { RoomVoice } from "./voice/roomVoice.js";
import { WriteQueue } from "./writeQueue.js";

/** What the social side needs of its room. */
export interface SocialRoom
  extends Pick<SocialScope, "gameId" | "serverId" | "recordId" | "scheduler" | "storeTimeoutMs"> {
  readonly world: Pick<HostedWorld, "live">;
  readonly pacemaker: Pick<Pacemaker, "requestFrame" | "frameLater">;
}

/** What it takes from its host. */
export interface SocialOptions extends Pick<SocialScope, "wallClock" | "randomId"> {
  readonly socialRules: SocialRules;
  readonly records: HostPersistence;
  readonly report: ErrorReporter;
  /** An entry has been stored in a feed. */
  onFeed?(serverId: string, action: string): void;
}

/** Who holds a seat. */
export type SocialViewer = PresenceViewer & { readonly role?: string };

type Answer = Outcome<{ result?: unknown }>;

const WATCHING = refuse("spectator", "A spectator can only watch.");
const TOO_FAST = refuse("rate-limited");

/** The chat, feeds, leaderboards, presence and voice of one loaded world. Until one is used, it does nothing. */
export class RoomSocial {
  readonly feeds: RoomFeeds;
  private readonly scope: SocialScope;
  private readonly limiters: SocialRules["limiters"];
  private readonly writes: WriteQueue;
  private readonly chat: RoomChat;
  private readonly presence: RoomPresence;
  private readonly voice: RoomVoice;
  private readonly publisher: OutboxPublisher | undefined;
  private readonly timers = new Set<() => void>();
  private isClosed = false;

  constructor(room: SocialRoom, options: SocialOptions, saveWorld: () => Promise<boolean>) {
    const { gameId, serverId, recordId, scheduler, storeTimeoutMs, pacemaker } = room;
    const { socialRules: rules, records, report, wallClock, randomId } = options;
    const scope: SocialScope = {
      ...{ gameId, serverId, recordId, scheduler, storeTimeoutMs, records, report, wallClock, randomId },
      after: (delayMs, run) => this.after(delayMs, run),
      requestFrame: () => this.isClosed || pacemaker.requestFrame(),
      frameLater: () => this.isClosed || pacemaker.frameLater(),
    };
    this.scope = scope;
    this.limiters = rules.limiters;
    this.writes = new WriteQueue(scope);
    this.chat = new RoomChat(scope, rules.chat, rules.limiters.chat, this.writes);
    this.feeds = new RoomFeeds(scope, rules.feedGate, this.writes, (action) => options.onFeed?.(serverId, action));
    this.presence = new RoomPresence(scope, rules.poses);
    this.voice = new RoomVoice(scope);
    this.publisher = room.world.live && new OutboxPublisher(scope, room.world.live.outbox, saveWorld);
  }

  /** Whether a live world has scored something that the records do not have yet. */
  get owesScores(): boolean {
    return this.publisher?.isOwing ?? false;
  }

  /** Acts on a client's message, at once as far as its order matters. Null means that the world has closed. */
  async take(viewer: SocialViewer, message: SocialMessage): Promise<Answer | null> {
    if (this.isClosed) return null;
    const { userId } = viewer;
    const { gameId, serverId, records, scheduler } = this.scope;
    if (message.t === "pose") return this.takePose(viewer, message.pose);
    if (message.t === "leaderboardProfile")
      return this.readScores(userId, () => records.getLeaderboardProfile({ gameId, userId }));
    if (message.t === "leaderboardTop") {
      const { stat, scope, limit } = message;
      const board = { gameId, stat, scope, limit, ...(scope === "server" && { serverId }) };
      return this.readScores(userId, () => records.getLeaderboardTop(board));
    }
    if (viewer.role === "spectator") return WATCHING;
    switch (message.t) {
      case "chatSend":
        return this.chat.send(userId, message.channelId, message.body, message.messageId);
      case "pushFeed":
        return this.limiters.feed.allow(userId, scheduler.now())
          ? this.feeds.push(message.action, message.entry)
          : TOO_FAST;
      case "voiceJoin":
        return this.voice.join(userId, message.channelId, message.streamId);
      case "voicePublish":
        return this.voice.publish(userId, message.channelId, message.streamId);
      case "voiceLeave":
        return this.voice.leave(userId, message.channelId);
      case "voiceSignal":
        return this.voice.relay(userId, message.channelId, message.to, message.signal);
    }
  }

  /** Follows a topic, if it is a social one. */
  follow(topic: Topic, viewer: SocialViewer): Subscription | undefined {
    if (topic.channel === "chat") return this.chat.watch(topic.channelId);
    if (topic.channel === "feed") return this.feeds.watch(topic.action);
    if (topic.channel === "presence") return this.presence.watch(viewer);
    if (topic.channel !== "voice") return undefined;
    return this.voice.watch(viewer.role === "spectator" ? undefined : viewer.userId, topic.channelId);
  }

  /** A player's seat has ended. */
  onUnseat(userId: string): void {
    this.presence.hide(userId);
    this.voice.leaveAll(userId);
  }

  /** A player has left the world. */
  onLeave(userId: string): void {
    this.presence.forget(userId);
  }

  /** The world has been saved. */
  onStored(): void {
    if (this.owesScores) this.publisher?.soon();
  }

  /** Counts what the world has scored. What it cannot count within `storeTimeoutMs` stays in the world, for later. */
  async publishScores(): Promise<void> {
    if (this.publisher?.isOwing) await this.inTime(this.publisher.now(), false);
  }

  /** Resolves once its writes have ended, or have had the time to. Undefined if it has none. */
  close(): Promise<unknown> | undefined {
    this.isClosed = true;
    for (const cancel of this.timers) cancel();
    const ending = [this.writes.idle(), this.publisher?.close()].filter((work) => work !== undefined);
    return ending.length > 0 ? this.inTime(Promise.all(ending), []) : undefined;
  }

  private takePose(viewer: SocialViewer, pose: PlayerPose): Outcome {
    const fault = findPoseFault(pose);
    if (fault) return refuse("malformed-message", fault);
    if (viewer.role === "spectator") this.presence.look(viewer, pose);
    else this.presence.move(viewer, pose);
    return { ok: true };
  }

  private async readScores(userId: string, read: () => Promise<unknown>): Promise<Answer> {
    if (!this.limiters.leaderboard.allow(userId, this.scope.scheduler.now())) return TOO_FAST;
    const failure: Answer = { ok: false, ...STORE_UNAVAILABLE };
    try {
      const reading = this.publishScores().then(read);
      return await this.inTime<Answer>(
        reading.then((result) => ({ ok: true, result })),
        failure,
      );
    } catch (error) {
      this.scope.report(error, "reading a leaderboard");
      return failure;
    }
  }

  private inTime<T>(work: Promise<T>, ifLate: T): Promise<T> {
    return withDeadline(this.scope.scheduler, this.scope.storeTimeoutMs, work, () => ifLate);
  }

  private after(delayMs: number, run: () => void): void {
    if (this.isClosed) return;
    const cancel = this.scope.scheduler.after(delayMs, () => {
      this.timers.delete(cancel);
      run();
    });
    this.timers.add(cancel);
  }
}
