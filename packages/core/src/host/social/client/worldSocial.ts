import type { HostLink } from "../../client/hostLink.js";
import type { TopicBoard } from "../../client/topicBoard.js";
import { refusalError, requireOk } from "../../hostRefusal.js";
import { MESSAGE_FIELDS } from "../../protocol/decodeClientMessage.js";
import { requireValid } from "../../protocol/requestFields.js";
import type { ChatMessage } from "../chat/chatPolicy.js";
import type { PresencePoseRow } from "../presence/playerPose.js";
import type { PoseSyncGate } from "../presence/poseSyncGate.js";
import type { ChatUpdate, PresenceUpdate, VoiceUpdate } from "../socialProtocol.js";
import { type Fold, FoldedTopics } from "./foldedTopics.js";
import { PoseSender } from "./poseSender.js";
import { RequestQueue } from "./requestQueue.js";

// A change that comes before any baseline belongs to a subscription that has just ended, and is dropped.

const foldChat: Fold<readonly ChatMessage[], ChatUpdate> = (before, update) => {
  if (!update) return undefined;
  return update.kept === 0 ? update.lines : before && [...before.slice(-update.kept), ...update.lines];
};

const foldPresence: Fold<Map<string, PresencePoseRow>, PresenceUpdate> = (before, update) => {
  const rows = update?.gone ? before : new Map<string, PresencePoseRow>();
  for (const userId of update?.gone ?? []) rows?.delete(userId);
  for (const row of update?.rows ?? []) rows?.set(row.userId, row);
  return rows;
};

/** A client's social state in one world. Like its board, it outlives connections and memberships. */
export class WorldSocial {
  readonly requests: RequestQueue;
  readonly poses: PoseSender;
  readonly chat: FoldedTopics<readonly ChatMessage[], ChatUpdate>;
  readonly presence: FoldedTopics<Map<string, PresencePoseRow>, PresenceUpdate>;
  readonly voice: FoldedTopics<VoiceUpdate, VoiceUpdate>;
  /** By channel: the stream that it has there. A host forgets them with the seat, so each new seat joins again. */
  private readonly voiceChannels = new Map<string, string | undefined>();

  constructor(
    private readonly base: HostLink,
    private readonly board: TopicBoard,
    private readonly serverId: string,
    gate: PoseSyncGate,
  ) {
    requireValid({ serverId }, MESSAGE_FIELDS.leave);
    this.requests = new RequestQueue(base, board, serverId);
    this.poses = new PoseSender(base.scheduler, board, serverId, gate);
    this.chat = new FoldedTopics(board, base.onError, foldChat);
    this.presence = new FoldedTopics(board, base.onError, foldPresence);
    this.voice = new FoldedTopics<VoiceUpdate, VoiceUpdate>(
      board,
      base.onError,
      (_, update) => update ?? { participants: [] },
    );
    board.onSeatChange = () => this.onSeatChange();
  }

  // Answers come in the order of their requests, so noting each as it comes leaves the last word standing.
  async enterVoice(t: "voiceJoin" | "voicePublish", channelId: string, streamId: string | undefined): Promise<void> {
    requireOk("The request", await this.requests.ask({ t, channelId, streamId }));
    this.voiceChannels.set(channelId, streamId ?? this.voiceChannels.get(channelId));
  }

  /** A refusal means that there is no seat, and so nothing to leave. */
  async leaveVoice(channelId: string): Promise<void> {
    this.voiceChannels.delete(channelId);
    await this.requests.ask({ t: "voiceLeave", channelId });
    this.voiceChannels.delete(channelId);
  }

  private onSeatChange(): void {
    const { board, voiceChannels } = this;
    if (!board.isServed) voiceChannels.clear();
    for (const [channelId, streamId] of voiceChannels) {
      board.link?.request({ t: "voiceJoin", serverId: this.serverId, channelId, streamId }, (reply) => {
        if (reply.ok) return;
        voiceChannels.delete(channelId);
        this.base.onError(refusalError(reply), `joining the voice channel ${JSON.stringify(channelId)} again`);
      });
    }
    this.requests.onSeatChange();
    this.poses.onSeatChange();
  }
}
