import { type Outcome, refuse } from "../../../base/result.js";
import type { Subscription } from "../../subscription.js";
import { checkChannelId } from "../chat/chatPolicy.js";
import type { VoiceSignal, VoiceUpdate, WsVoiceParticipant } from "../socialProtocol.js";
import type { SocialScope } from "../socialScope.js";

/** Every member sends audio to every other, so a channel is small. */
const MAX_MEMBERS = 16;
const MAX_CHANNELS_OF_USER = 4;
const MAX_SIGNAL_LENGTH = 16_384;
/** In characters of JSON, from one sender: so one who floods holds up nobody else. */
const MAX_UNSENT_LENGTH = 4 * MAX_SIGNAL_LENGTH;
const NOT_IN_CHANNEL = refuse("not-in-channel", "Join the voice channel first.");
const NOBODY: readonly WsVoiceParticipant[] = [];

interface Inbox {
  readonly signals: VoiceSignal[];
  readonly lengthFrom: Map<string, number>;
}

/** Who is in the voice channels of one world, and the signals that they have for each other. No audio passes here. */
export class RoomVoice {
  /** A list is replaced at each change, and an empty one is dropped. */
  private readonly channels = new Map<string, readonly WsVoiceParticipant[]>();
  private readonly channelsOf = new Map<string, Set<string>>();
  /** By the session that they are for. */
  private readonly inboxes = new Map<string, Inbox>();

  constructor(private readonly scope: Pick<SocialScope, "randomId" | "requestFrame">) {}

  join(userId: string, channelId: string, streamId: string | undefined): Outcome {
    const refusal = checkChannelId(channelId);
    if (refusal) return refusal;
    const own = this.channelsOf.get(userId) ?? new Set();
    if (own.has(channelId)) return streamId === undefined ? { ok: true } : this.publish(userId, channelId, streamId);
    const members = this.membersOf(channelId);
    if (members.length >= MAX_MEMBERS) return refuse("channel-full", `A voice channel holds ${MAX_MEMBERS}.`);
    if (own.size >= MAX_CHANNELS_OF_USER) {
      return refuse("too-many-channels", `A player may be in ${MAX_CHANNELS_OF_USER} voice channels.`);
    }
    this.channelsOf.set(userId, own.add(channelId));
    return this.set(channelId, [...members, { userId, sessionId: this.scope.randomId(), streamId }]);
  }

  publish(userId: string, channelId: string, streamId: string | undefined): Outcome {
    const own = this.find(userId, channelId);
    if (!own) return NOT_IN_CHANNEL;
    return this.set(
      channelId,
      this.membersOf(channelId).map((member) => (member === own ? { ...own, streamId } : member)),
    );
  }

  leave(userId: string, channelId: string): Outcome {
    const own = this.find(userId, channelId);
    if (!own) return { ok: true };
    const rest = this.membersOf(channelId).filter((member) => member !== own);
    this.inboxes.delete(own.sessionId);
    for (const { sessionId } of rest) {
      const inbox = this.inboxes.get(sessionId);
      if (!inbox?.lengthFrom.delete(own.sessionId)) continue;
      this.inboxes.set(sessionId, { ...inbox, signals: inbox.signals.filter(({ from }) => from !== own.sessionId) });
    }
    this.channelsOf.get(userId)?.delete(channelId);
    if (this.channelsOf.get(userId)?.size === 0) this.channelsOf.delete(userId);
    return this.set(channelId, rest);
  }

  leaveAll(userId: string): void {
    for (const channelId of [...(this.channelsOf.get(userId) ?? [])]) this.leave(userId, channelId);
  }

  /** Passes a signal to the session `to`, if both are in the channel. */
  relay(userId: string, channelId: string, to: string, signal: unknown): Outcome {
    const from = this.find(userId, channelId)?.sessionId;
    if (from === undefined) return NOT_IN_CHANNEL;
    if (!this.membersOf(channelId).some(({ sessionId }) => sessionId === to)) {
      return refuse("peer-not-in-channel", "Signals pass only between members of one channel.");
    }
    const { length } = JSON.stringify(signal ?? null);
    if (length > MAX_SIGNAL_LENGTH)
      return refuse("signal-too-large", `A signal may have ${MAX_SIGNAL_LENGTH} characters as JSON.`);
    const inbox: Inbox = this.inboxes.get(to) ?? { signals: [], lengthFrom: new Map() };
    const unsent = (inbox.lengthFrom.get(from) ?? 0) + from.length + length;
    if (unsent > MAX_UNSENT_LENGTH) return refuse("too-many-pending");
    inbox.lengthFrom.set(from, unsent);
    inbox.signals.push({ from, signal });
    this.inboxes.set(to, inbox);
    this.scope.requestFrame();
    return { ok: true };
  }

  /** Anyone in the world sees who is in a channel. A player also gets their signals; a spectator has no `userId` here. */
  watch(userId: string | undefined, channelId: string): Subscription {
    let sent: readonly WsVoiceParticipant[] | undefined;
    return {
      next: () => {
        const participants = this.membersOf(channelId);
        const sessionId = this.inboxes.size > 0 ? (this.find(userId, channelId)?.sessionId ?? "") : "";
        const signals = this.inboxes.get(sessionId)?.signals;
        if (participants === sent && !signals) return undefined;
        this.inboxes.delete(sessionId);
        sent = participants;
        return { data: { participants, signals } satisfies VoiceUpdate };
      },
    };
  }

  private membersOf(channelId: string): readonly WsVoiceParticipant[] {
    return this.channels.get(channelId) ?? NOBODY;
  }

  private find(userId: string | undefined, channelId: string): WsVoiceParticipant | undefined {
    return this.membersOf(channelId).find((member) => member.userId === userId);
  }

  private set(channelId: string, members: readonly WsVoiceParticipant[]): Outcome {
    if (members.length > 0) this.channels.set(channelId, members);
    else this.channels.delete(channelId);
    this.scope.requestFrame();
    return { ok: true };
  }
}
