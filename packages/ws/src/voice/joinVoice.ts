import type { ErrorReporter, Refusal } from "@jgengine/core";
import type { SocialClient, WsVoiceParticipant } from "@jgengine/core/host";
import { checkOptions, createConsoleReporter } from "@jgengine/core/internal";
import type { PushToTalk } from "@jgengine/core/multiplayer";
import { VoicePeer } from "./voicePeer.js";

/** The voice channel to join, and how to speak and listen in it. */
export interface JoinVoiceOptions {
  readonly serverId: string;
  readonly channelId: string;
  /** Without it, the microphone is always open. */
  readonly pushToTalk?: PushToTalk;
  /** A stream to send, which stays yours to stop, or null to only listen. By default it asks for the microphone. */
  readonly microphone?: MediaStream | null;
  /** STUN and TURN servers. With none, which is the default, members need a direct route, as on one network. */
  readonly iceServers?: RTCIceServer[];
  /** Takes each member's audio, and null when it ends. Given this, the call plays nothing by itself. */
  onStream?(userId: string, stream: MediaStream | null): void;
  /** Hears of a member who cannot be reached. Defaults to the console. */
  readonly onError?: ErrorReporter;
}

/** A stay in a voice channel. */
export interface VoiceCall {
  /** The other members, and how the connection to each is doing. */
  peers(): { readonly userId: string; readonly state: RTCPeerConnectionState }[];
  /** Stops all audio at once, and lets go of a microphone that it asked for. */
  leave(): Promise<void>;
}

const OPTIONS = ["serverId", "channelId", "pushToTalk", "microphone", "iceServers", "onStream", "onError"];
/** The channels in which each client has a call. Two in one channel would answer each other's signals. */
const calls = new WeakMap<object, Set<string>>();
const PARTED = ["peer-not-in-channel", "not-in-channel", "not-a-member", "outcome-unknown"];

/**
 * Joins a voice channel in a browser, with WebRTC audio straight to and from each other member. It follows them as they
 * come and go, and lasts through reconnections. It rejects if the microphone or the host refuses.
 * @capability Let players talk
 */
export async function joinVoice(
  client: Pick<SocialClient, "voiceSync" | "userId">,
  options: JoinVoiceOptions,
): Promise<VoiceCall> {
  checkOptions("joinVoice", options, OPTIONS);
  const { serverId, channelId, pushToTalk, iceServers, onStream, onError = createConsoleReporter() } = options;
  const { voiceSync } = client;
  if (typeof RTCPeerConnection === "undefined") throw new Error("joinVoice needs a browser with WebRTC.");
  // Only this checks the servers, and it must throw here rather than when someone else first joins.
  new RTCPeerConnection({ iceServers }).close();
  const microphone = options.microphone === undefined ? await openMicrophone() : options.microphone;
  /** By their sessions. */
  const peers = new Map<string, { readonly userId: string; readonly peer: VoicePeer }>();
  let ownSession: string | undefined;

  function follow(participants: readonly WsVoiceParticipant[]): void {
    const own = participants.find(({ userId }) => userId === client.userId)?.sessionId;
    for (const [session, { userId, peer }] of peers) {
      if (own === ownSession && participants.some(({ sessionId }) => sessionId === session)) continue;
      peers.delete(session);
      peer.close();
      tell(userId, null);
    }
    ownSession = own;
    if (own === undefined) return;
    for (const { userId, sessionId } of participants) {
      if (sessionId === own || peers.has(sessionId)) continue;
      const peer = new VoicePeer({
        ...{ iceServers, microphone, offers: own < sessionId, plays: !onStream },
        isTransmitting: () => pushToTalk?.transmitting() ?? true,
        send: (signal) => voiceSync.signal(serverId, channelId, sessionId, signal).catch(unlessParted),
        onStream: (stream) => tell(userId, stream),
        onError: (error) => onError(error, `voice with ${JSON.stringify(userId)}`),
      });
      peers.set(sessionId, { userId, peer });
    }
  }

  function tell(userId: string, stream: MediaStream | null): void {
    try {
      onStream?.(userId, stream);
    } catch (error) {
      onError(error, "onStream");
    }
  }

  const stops: (() => void)[] = [];
  function hangUp(): void {
    for (const stop of stops.splice(0)) stop();
    follow([]);
    if (options.microphone === undefined) for (const track of microphone?.getTracks() ?? []) track.stop();
  }

  try {
    stops.push(reserve(voiceSync, JSON.stringify([serverId, channelId])));
    stops.push(voiceSync.subscribe(serverId, channelId, follow));
    stops.push(
      voiceSync.subscribeSignals(serverId, channelId, ({ from, signal }) => peers.get(from)?.peer.receive(signal)),
    );
    if (pushToTalk)
      stops.push(
        pushToTalk.subscribe(() => {
          for (const { peer } of peers.values()) peer.transmit();
        }),
      );
    await voiceSync.join(serverId, channelId, microphone?.id);
  } catch (error) {
    hangUp();
    throw error;
  }
  let leaving: Promise<void> | undefined;
  return {
    peers: () => Array.from(peers.values(), ({ userId, peer }) => ({ userId, state: peer.state })),
    leave() {
      hangUp();
      leaving ??= voiceSync.leave(serverId, channelId);
      return leaving;
    },
  };
}

/** Gives a function that frees the channel. */
function reserve(client: object, channel: string): () => void {
  const channels = calls.get(client) ?? new Set();
  if (channels.has(channel)) throw new Error("This client has a call in that channel already. Leave it first.");
  calls.set(client, channels.add(channel));
  return () => void channels.delete(channel);
}

async function openMicrophone(): Promise<MediaStream> {
  if (!navigator.mediaDevices) throw new Error("A browser gives the microphone only to pages on https or localhost.");
  return navigator.mediaDevices.getUserMedia({ audio: true });
}

/** A signal that is lost because either member has gone is no fault: their connection is about to be dropped. */
function unlessParted(error: Error): void {
  if (!PARTED.includes((error.cause as Refusal | undefined)?.reason ?? "")) throw error;
}
