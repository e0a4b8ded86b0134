import type { Refusal } from "@jgengine/core";
import { checkString } from "@jgengine/core/internal";
import { socketPlatform } from "../socket/socketPlatform.js";

/** How peers find each other. */
export interface PeerOptions {
  /** The `ws:` or `wss:` address of a `createSignalServer`. */
  readonly signalUrl: string;
  /** Rooms of one game cannot be joined from another. */
  readonly gameId: string;
  /** A name of your choice for the room. Whoever asks first has it, so unlike a code it proves nothing of its host. */
  readonly room?: string;
  /** STUN and TURN servers. There are none by default, which is enough only for peers on one network. */
  readonly iceServers?: readonly RTCIceServer[];
  /** Makes each connection, in place of the platform's `RTCPeerConnection`, which Node lacks. */
  readonly peerConnectionFactory?: (config: RTCConfiguration) => RTCPeerConnection;
}

/** The keys of `PeerOptions`. */
export const PEER_OPTIONS: readonly (keyof PeerOptions)[] = [
  "signalUrl",
  "gameId",
  "room",
  "iceServers",
  "peerConnectionFactory",
];

/** Throws if an option is malformed. Gives a refusal if this platform can have no peers. */
export function checkPeerOptions(options: PeerOptions): Refusal | undefined {
  const { signalUrl, gameId, room, iceServers = [] } = options;
  if (!socketPlatform({}).isSocketUrl(signalUrl)) {
    throw new TypeError(`signalUrl must be like "wss://host/signal", not ${JSON.stringify(signalUrl)}.`);
  }
  for (const [name, text] of Object.entries({ gameId, room: room ?? gameId })) {
    if (checkString(name, text).trim() === "" || text.length > 256) {
      throw new RangeError(`${name} must have 1 to 256 characters.`);
    }
  }
  if (!Array.isArray(iceServers)) throw new TypeError('iceServers must be a list, such as [{ urls: "stun:host" }].');
  if (!options.peerConnectionFactory && typeof RTCPeerConnection !== "function") {
    return { reason: "no-webrtc", detail: "WebRTC is missing here, or is turned off." };
  }
  // The platform knows best what it takes for a server, and should say so now rather than when a guest comes.
  openConnection(options).close();
  return undefined;
}

/** A new connection, as the options have it. */
export function openConnection({ iceServers = [], peerConnectionFactory }: PeerOptions): RTCPeerConnection {
  const config = { iceServers: [...iceServers] };
  return peerConnectionFactory ? peerConnectionFactory(config) : new RTCPeerConnection(config);
}
