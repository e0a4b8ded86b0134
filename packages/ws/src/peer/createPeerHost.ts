import type { Outcome } from "@jgengine/core";
import {
  DEFAULT_MAX_PAYLOAD_BYTES,
  type HostRouterConnection,
  type HostRouterOptions,
  type TransportPipeFactory,
} from "@jgengine/core/host";
import { checkNumber, checkOptions, createConsoleReporter, ROUTER_OPTIONS } from "@jgengine/core/internal";
import { createHostRouter } from "../router/createHostRouter.js";
import { loopbackPipe } from "../router/loopbackPipe.js";
import { listRoom } from "./listRoom.js";
import { nameGuests } from "./nameGuests.js";
import { createPeerLink, FULL_SIGNAL, type PeerLink } from "./peerLink.js";
import { checkPeerOptions, openConnection, PEER_OPTIONS, type PeerOptions } from "./peerOptions.js";

/** A host in this page, and how guests find it. It names its guests itself, so it takes no `authenticate`. */
export interface PeerHostOptions extends PeerOptions, Omit<HostRouterOptions, "authenticate" | "allowAnonymous"> {
  /** How many may be connected or connecting at once. Defaults to 16. */
  readonly maxGuests?: number;
  /** Hears when the signalling endpoint is lost, and found again. Meanwhile guests play on, but nobody can join. */
  readonly onListed?: (isListed: boolean) => void;
}

/** A room that this page hosts. */
export interface PeerHost {
  /** What guests give to `peerPipe`, such as `7KQ4-M2XD`. */
  readonly code: string;
  /** For the host's own player, who may take any `userId`. */
  readonly pipe: TransportPipeFactory;
  /** Ends the room, and its guests' clients with `host-left`. The `host` is still yours to close. */
  close(): void;
}

const ROUTING = ROUTER_OPTIONS.filter((name) => name !== "authenticate" && name !== "allowAnonymous");

/**
 * Serves a host of either kind of world to other browsers, which join with `peerPipe`. It can be refused as
 * `room-taken`, `full`, `rate-limited`, `no-webrtc` or `unreachable`.
 * @capability Host a game in a player's browser
 */
export async function createPeerHost(options: PeerHostOptions): Promise<Outcome<{ peerHost: PeerHost }>> {
  checkOptions("createPeerHost", options, [...PEER_OPTIONS, ...ROUTING, "maxGuests", "onListed"]);
  const obstacle = checkPeerOptions(options);
  const { signalUrl, gameId, room, iceServers, peerConnectionFactory, maxGuests = 16, onListed, ...routing } = options;
  const { maxPayloadBytes = DEFAULT_MAX_PAYLOAD_BYTES, onError = createConsoleReporter() } = options;
  checkNumber("maxGuests", maxGuests, 1, 255);
  const guests = createHostRouter({ ...routing, authenticate: nameGuests() });
  const own = createHostRouter(routing);
  if (obstacle) return { ok: false, ...obstacle };
  const links = new Map<string, PeerLink>();

  function admit(guest: string, signal: (data: string) => void): PeerLink {
    let connection: HostRouterConnection | undefined;
    const close = (): void => {
      links.delete(guest);
      link.close();
      connection?.close();
    };
    const link: PeerLink = createPeerLink(openConnection(options), maxPayloadBytes, {
      signal,
      onOpen() {
        const { send, bufferedAmount } = link;
        connection = guests.connect({ send, bufferedAmount, close, releasesFrames: true, isLocal: false });
      },
      onMessage: (data) => connection?.handleRaw(data),
      onEnd: close,
    });
    links.set(guest, link);
    return link;
  }

  const listed = await listRoom(options, {
    onListed,
    onSignal(guest, data, answer) {
      try {
        if (links.has(guest) || links.size < maxGuests) (links.get(guest) ?? admit(guest, answer)).hear(data);
        else answer(FULL_SIGNAL);
      } catch (error) {
        onError(error, "connecting a guest");
      }
    },
  });
  if (!listed.ok) return listed;

  function close(): void {
    globalThis.removeEventListener?.("pagehide", close);
    // First, so that guests who try to come back find the room gone.
    if (listed.ok) listed.listing.close();
    guests.close();
    own.close();
    for (const link of links.values()) link.close();
  }
  // Without a word, guests would take a closed tab for a slow one until their patience ran out.
  globalThis.addEventListener?.("pagehide", close);
  return { ok: true, peerHost: { code: listed.listing.code, pipe: loopbackPipe(own), close } };
}
