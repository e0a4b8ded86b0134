import type { Refusal } from "@jgengine/core";
import type { PipeData } from "@jgengine/core/host";
import { messageOf } from "@jgengine/core/internal";
import { type FramedChannel, frameChannel } from "./frameChannel.js";

/** What a peer link tells its owner. After `onEnd`, or the link's own `close`, it tells nothing more. */
export interface PeerLinkHandlers {
  /** Must pass `data` to the other end's `hear`. */
  signal(data: string): void;
  onOpen(): void;
  onMessage(data: PipeData): void;
  onEnd(refusal: Refusal): void;
}

/** One end of a connection between two pages. */
export interface PeerLink extends FramedChannel {
  /** Begins the negotiation, which is the guest's part. */
  offer(): void;
  hear(data: string): void;
  close(): void;
}

/** Shorter than a client waits for any pipe, so that it hears this reason rather than a vaguer one. */
const OPEN_TIMEOUT_MS = 12_000;
/** A closing channel has this long to deliver what it holds. */
const LINGER_MS = 1000;
const LOST: Refusal = { reason: "unreachable", detail: "The connection to the other player was lost." };
const NO_ROUTE: Refusal = {
  reason: "unreachable",
  detail: "No route to the host was found. Between networks, a game needs STUN or TURN servers in iceServers.",
};

/** Negotiates one data channel over `connection`, which it then owns. */
export function createPeerLink(connection: RTCPeerConnection, maxBytes: number, handlers: PeerLinkHandlers): PeerLink {
  const channel = connection.createDataChannel("jgengine", { negotiated: true, id: 0 });
  const timer = setTimeout(() => end(NO_ROUTE), OPEN_TIMEOUT_MS);
  let state: "opening" | "open" | "closed" = "opening";

  function close(): void {
    if (state === "closed") return;
    const lingers = state === "open" && channel.readyState === "open";
    state = "closed";
    clearTimeout(timer);
    const finish = (): void => {
      clearTimeout(lingering);
      connection.close();
    };
    const lingering = setTimeout(finish, lingers ? LINGER_MS : 0);
    channel.onmessage = null;
    channel.onclose = finish;
    channel.close();
  }

  function end(refusal: Refusal): void {
    if (state === "closed") return;
    close();
    handlers.onEnd(refusal);
  }

  function signal(data: object): void {
    if (state === "opening") handlers.signal(JSON.stringify(data));
  }

  async function describeSelf(): Promise<void> {
    await connection.setLocalDescription();
    signal({ description: connection.localDescription });
  }

  async function hear(data: string): Promise<void> {
    const { description, candidate, full } = JSON.parse(data);
    if (full) return end({ reason: "full", detail: "The host has no room for another guest." });
    // A candidate that this browser cannot use is no reason to give up on the others.
    if (!description) return connection.addIceCandidate(candidate).catch(() => {});
    await connection.setRemoteDescription(description);
    if (description.type === "offer") await describeSelf();
  }

  const fail = (error: unknown): void =>
    end({ reason: "malformed-message", detail: `The peers could not agree on a connection: ${messageOf(error)}` });
  connection.onicecandidate = ({ candidate }) => candidate && signal({ candidate });
  connection.ondatachannel = ({ channel: unwanted }) => unwanted.close();
  connection.onconnectionstatechange = () => {
    if (connection.connectionState === "failed") end(state === "open" ? LOST : NO_ROUTE);
  };
  channel.onclose = () => end(LOST);
  channel.onopen = () => {
    if (state !== "opening") return;
    state = "open";
    clearTimeout(timer);
    handlers.onOpen();
  };
  return {
    ...frameChannel(channel, maxBytes, { onMessage: handlers.onMessage, onFault: (reason) => end({ reason }) }),
    offer: () => void describeSelf().catch(fail),
    hear: (data) => void (state === "opening" && hear(data).catch(fail)),
    close,
  };
}

/** What a host signals to a guest for whom it has no room. */
export const FULL_SIGNAL = '{"full":true}';
