import type { Refusal } from "@jgengine/core";
import type { TransportPipeFactory } from "@jgengine/core/host";
import { checkOptions, checkString, messageOf } from "@jgengine/core/internal";
import { openSignalling } from "./openSignalling.js";
import { createPeerLink, type PeerLink } from "./peerLink.js";
import { checkPeerOptions, openConnection, PEER_OPTIONS, type PeerOptions } from "./peerOptions.js";

/** The room to join. Give either `code` or `room`. */
export interface PeerPipeOptions extends PeerOptions {
  /** The host's code, as a person typed it. Case, spaces and dashes do not count. */
  readonly code?: string;
}

/** The most that a guest holds of one message from its host. */
const MAX_MESSAGE_BYTES = 1 << 28;
/** Far longer than any code, however it is spaced. */
const MAX_CODE_LENGTH = 256;
const HOST_LEFT: Refusal = { reason: "host-left", detail: "The player who was hosting has left." };

/**
 * A pipe to a `createPeerHost` in another page, over a WebRTC data channel. A first join can be refused as
 * `no-such-room`, `full`, `rate-limited`, `no-webrtc` or `unreachable`. The pipe keeps to the first host that it
 * reaches, and when that one has gone its client closes with `host-left`.
 * @capability Join a game that another browser hosts
 */
export function peerPipe(options: PeerPipeOptions): TransportPipeFactory {
  checkOptions("peerPipe", options, [...PEER_OPTIONS, "code"]);
  const obstacle = checkPeerOptions(options);
  const { signalUrl, gameId, room } = options;
  if ((options.code === undefined) === (room === undefined)) throw new TypeError("peerPipe needs either code or room.");
  const code = room === undefined ? checkString("code", options.code).slice(0, MAX_CODE_LENGTH) : undefined;
  let ownHostId: string | undefined;

  return ({ onOpen, onMessage, onClose, onRefusal }) => {
    let link: PeerLink | undefined;

    function close(): void {
      signalling?.close();
      link?.close();
    }

    function end(refusal: Refusal): void {
      close();
      onRefusal?.(refusal.reason === "no-such-room" && ownHostId !== undefined ? HOST_LEFT : refusal);
      onClose();
    }

    function call(hostId: string): void {
      link = createPeerLink(openConnection(options), MAX_MESSAGE_BYTES, {
        signal: (data) => signalling?.send({ v: 1, t: "signal", data }),
        onOpen() {
          ownHostId = hostId;
          signalling?.close();
          onOpen();
        },
        onMessage,
        onEnd: end,
      });
      link.offer();
    }

    if (obstacle) queueMicrotask(() => end(obstacle));
    const signalling = obstacle
      ? undefined
      : openSignalling(
          signalUrl,
          { v: 1, t: "join", gameId, code, room },
          {
            onMessage(message) {
              if (message.t === "signal") link?.hear(message.data);
              if (message.t !== "found") return;
              try {
                if (message.hostId === (ownHostId ?? message.hostId)) call(message.hostId);
                else end(HOST_LEFT);
              } catch (error) {
                end({ reason: "no-webrtc", detail: messageOf(error) });
              }
            },
            onEnd: end,
          },
        );
    return { send: (data) => link?.send(data), close };
  };
}
