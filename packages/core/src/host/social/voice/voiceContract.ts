import { checkOptions, checkString } from "../../../base/checkOptions.js";
import { refusalError } from "../../hostRefusal.js";
import { checkChannelId } from "../chat/chatPolicy.js";

/** One who is in a voice channel. */
export interface VoiceParticipant {
  readonly userId: string;
  /** The id of the media stream that they send, once they have one. */
  readonly streamId?: string;
}

/** Who is in the voice channels of one world. A refusal rejects, with an error whose `cause` has the `reason`. */
export interface VoiceTransport {
  /** Lasts through reconnections. */
  join(channelId: string, streamId?: string): Promise<void>;
  leave(channelId: string): Promise<void>;
  /** Names the stream that this user sends to a channel that they are in. */
  publish(channelId: string, streamId: string): Promise<void>;
  /** Calls `onChange` with who is in a channel, and again with each change. Gives a way to stop. */
  subscribe(channelId: string, onChange: (participants: VoiceParticipant[]) => void): () => void;
}

/** Voice channels for solo play and tests, whose only member is `userId`, by default `"local"`. */
export function createLocalVoiceTransport(options: { userId?: string } = {}): {
  transport: VoiceTransport;
  participants(channelId: string): readonly VoiceParticipant[];
} {
  checkOptions("createLocalVoiceTransport", options, ["userId"]);
  const userId = checkString("userId", options.userId ?? "local");
  const joined = new Map<string, VoiceParticipant>();
  const listeners = new Set<{ channelId: string; onChange(participants: VoiceParticipant[]): void }>();

  function participants(channelId: string): VoiceParticipant[] {
    const own = joined.get(channelId);
    return own ? [own] : [];
  }

  function tell(channelId: string): void {
    for (const listener of [...listeners])
      if (listener.channelId === channelId) listener.onChange(participants(channelId));
  }

  const transport: VoiceTransport = {
    async join(channelId, streamId) {
      const refusal = checkChannelId(channelId);
      if (refusal) throw refusalError(refusal);
      joined.set(channelId, streamId === undefined ? (joined.get(channelId) ?? { userId }) : { userId, streamId });
      tell(channelId);
    },
    async leave(channelId) {
      if (joined.delete(channelId)) tell(channelId);
    },
    async publish(channelId, streamId) {
      if (!joined.has(channelId)) throw refusalError({ reason: "not-in-channel" });
      return transport.join(channelId, streamId);
    },
    subscribe(channelId, onChange) {
      const listener = { channelId, onChange };
      listeners.add(listener);
      onChange(participants(channelId));
      return () => void listeners.delete(listener);
    },
  };
  return { transport, participants };
}
