// The messages of chat, feeds, leaderboards, presence and voice, which docs/protocol.md describes.

import type { ChatMessage } from "./chat/chatPolicy.js";
import type { PlayerPose, PresencePoseRow } from "./presence/playerPose.js";
import type { VoiceParticipant } from "./voice/voiceContract.js";

/** What a client asks of the social side of a world. Each gets one answer. */
export type SocialRequest =
  | { t: "chatSend"; channelId: string; body: string; messageId?: string }
  | { t: "pushFeed"; action: string; entry: unknown }
  | { t: "leaderboardTop"; stat: string; scope: "global" | "server"; limit?: number }
  | { t: "leaderboardProfile" }
  | { t: "voiceJoin" | "voicePublish"; channelId: string; streamId?: string }
  | { t: "voiceLeave"; channelId: string }
  | { t: "voiceSignal"; channelId: string; to: string; signal: unknown };

/** What a client sends to the social side of a world. A pose gets no answer. */
export type SocialMessage = { serverId: string } & (({ id: number } & SocialRequest) | { t: "pose"; pose: PlayerPose });

/** A participant, as a host lists them. */
export interface WsVoiceParticipant extends VoiceParticipant {
  /** Names this stay in the channel: it is new with each join or reconnection. Signals are addressed by it. */
  readonly sessionId: string;
}

/** What one member of a voice channel told another, such as a WebRTC offer. `from` is the sender's `sessionId`. */
export interface VoiceSignal {
  readonly from: string;
  readonly signal: unknown;
}

/** An update of a chat channel: its history is now the last `kept` of the lines that the client has, and then `lines`. */
export interface ChatUpdate {
  readonly lines: readonly ChatMessage[];
  readonly kept: number;
}

/** An update of presence. With `gone`, it has only the rows that changed. Without it, it has all. */
export interface PresenceUpdate {
  readonly rows: readonly PresencePoseRow[];
  readonly gone?: readonly string[];
}

/** An update of a voice channel. */
export interface VoiceUpdate {
  readonly participants: readonly WsVoiceParticipant[];
  readonly signals?: readonly VoiceSignal[];
}
