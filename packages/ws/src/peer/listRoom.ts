import type { Outcome } from "@jgengine/core";
import { realPlatform } from "../platform.js";
import { openSignalling, type Signalling } from "./openSignalling.js";
import type { PeerOptions } from "./peerOptions.js";

/** What a listing tells its host. */
export interface ListingHandlers {
  /** A would-be guest has said something. `guest` is theirs for one attempt, and `answer` reaches only them. */
  onSignal(guest: string, data: string, answer: (data: string) => void): void;
  onListed?(isListed: boolean): void;
}

/** A room's entry at a signalling endpoint. */
export interface Listing {
  readonly code: string;
  close(): void;
}

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 10_000;
/** A page is not told of a socket that died quietly until it writes to it. */
const PING_MS = 20_000;

/** Lists a room. Once that has worked, it lists it again under the same code whenever the endpoint is lost. */
export function listRoom(options: PeerOptions, handlers: ListingHandlers): Promise<Outcome<{ listing: Listing }>> {
  const { signalUrl, gameId, room } = options;
  const key = realPlatform.randomId();
  let signalling: Signalling;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let sockets = 0;
  let failures = 0;
  let wasListed = false;

  function close(): void {
    clearTimeout(timer);
    signalling.close();
  }

  function keepAlive(): void {
    timer = setTimeout(() => {
      signalling.send({ v: 1, t: "ping" });
      keepAlive();
    }, PING_MS);
  }

  return new Promise(function connect(resolve): void {
    const socket = ++sockets;
    const own = openSignalling(
      signalUrl,
      { v: 1, t: "host", gameId, key, room },
      {
        onMessage(message) {
          if (message.t === "signal") {
            const { guest, data } = message;
            handlers.onSignal(`${socket}:${guest}`, data, (data) => own.send({ v: 1, t: "signal", guest, data }));
          } else if (message.t === "hosting") {
            failures = 0;
            keepAlive();
            resolve({ ok: true, listing: { code: message.code, close } });
            if (wasListed) handlers.onListed?.(true);
            wasListed = true;
          }
        },
        onEnd(refusal) {
          clearTimeout(timer);
          if (!wasListed) return resolve({ ok: false, ...refusal });
          const delayMs = Math.min(FIRST_RETRY_MS * 2 ** failures, SLOWEST_RETRY_MS);
          timer = setTimeout(() => connect(resolve), delayMs * (0.5 + Math.random() / 2));
          if (failures++ === 0) handlers.onListed?.(false);
        },
      },
    );
    signalling = own;
  });
}
