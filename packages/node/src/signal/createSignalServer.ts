import type { IncomingMessage } from "node:http";
import type { ErrorReporter, Refusal } from "@jgengine/core";
import type { SignalClientMessage } from "@jgengine/core/host";
import {
  checkNumber,
  checkOptions,
  createConsoleReporter,
  MAX_BACKLOG_BYTES,
  RateWindow,
} from "@jgengine/core/internal";
import type { WebSocket } from "ws";
import {
  closeSocket,
  createSocketListener,
  LISTEN_OPTIONS,
  type ListenOptions,
  type SocketListener,
} from "../createSocketListener.js";
import { AddressLimits, type Allowance } from "./addressLimits.js";
import { decodeSignal } from "./decodeSignal.js";
import { NO_SUCH_ROOM, type Party, type Role, SignalRooms } from "./signalRooms.js";

/** Where a signalling endpoint listens. Beside a game server, give both the same `server`, and this one a `path`. */
export interface SignalServerOptions extends ListenOptions {
  /** Defaults to 1,000. */
  readonly maxRooms?: number;
  /** Whom a request counts against. Defaults to its socket's address, so behind a proxy read the header that it sets. */
  readonly addressOf?: (request: IncomingMessage) => string | undefined;
  /** Hears when `addressOf` or `allowedOrigins` throws. Defaults to the console. */
  readonly onError?: ErrorReporter;
}

/** A signalling endpoint. */
export interface SignalServer extends SocketListener {
  roomCount(): number;
}

const MAX_MESSAGE_BYTES = 8192;
const MESSAGES = { count: 1000, perMs: 10_000 };
/** Only a host may stay for longer. */
const VISIT_MS = 20_000;
const TOO_MANY: Refusal = { reason: "rate-limited", detail: "This address has made too many attempts. Wait a minute." };
const MALFORMED: Refusal = { reason: "malformed-message", detail: "This is a signalling endpoint, for peers." };

/**
 * Introduces guests to the page that hosts their game. It stores nothing, and none of the game passes through it.
 * @capability Let players host for each other, by room code
 */
export function createSignalServer(options: SignalServerOptions): SignalServer {
  checkOptions("createSignalServer", options, [...LISTEN_OPTIONS, "maxRooms", "addressOf", "onError"]);
  const { addressOf, onError = createConsoleReporter() } = options;
  const rooms = new SignalRooms(checkNumber("maxRooms", options.maxRooms ?? 1000, 1));
  const limits = new AddressLimits();
  const sockets = new Set<WebSocket>();

  function allowanceOf(request: IncomingMessage): Allowance | undefined {
    let address = request.socket.remoteAddress;
    try {
      address = addressOf?.(request) ?? address;
    } catch (error) {
      onError(error, "addressOf");
    }
    return limits.admit(String(address).slice(0, 64), performance.now());
  }

  function begin(party: Party, allowance: Allowance, message: SignalClientMessage): Role | Refusal {
    if (message.t === "host") return rooms.host(party, message);
    if (message.t !== "join") return MALFORMED;
    if (!allowance.misses.hasRoom(performance.now())) return TOO_MANY;
    const joined = rooms.join(party, message);
    if (joined === NO_SUCH_ROOM) allowance.misses.allow(performance.now());
    return joined;
  }

  function serve(socket: WebSocket, request: IncomingMessage): void {
    const allowance = allowanceOf(request);
    const messages = new RateWindow(MESSAGES);
    const timer = setTimeout(() => party.refuse({ reason: "timed-out" }), VISIT_MS);
    let role: Role | undefined;

    function leave(): void {
      if (!sockets.delete(socket)) return;
      clearTimeout(timer);
      if (allowance) allowance.sockets--;
      role?.leave();
    }

    const party: Party = {
      send(message) {
        if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate();
        else socket.send(JSON.stringify(message));
      },
      refuse(refusal) {
        party.send({ v: 1, t: "refused", ...refusal });
        closeSocket(socket, refusal.reason);
        leave();
      },
    };

    function receive(allowance: Allowance, message: SignalClientMessage | undefined): void {
      if (!messages.allow(performance.now())) party.refuse(TOO_MANY);
      else if (!message) party.refuse(MALFORMED);
      else if (!role) {
        const begun = begin(party, allowance, message);
        if ("reason" in begun) party.refuse(begun);
        else role = begun;
        if (message.t === "host") clearTimeout(timer);
      } else if (message.t === "signal") role.signal(message.data, message.guest);
      else if (message.t !== "ping") party.refuse(MALFORMED);
    }

    sockets.add(socket);
    socket.on("error", leave).on("close", leave);
    if (!allowance) party.refuse(TOO_MANY);
    else socket.on("message", (data) => sockets.has(socket) && receive(allowance, decodeSignal(String(data))));
  }

  const listener = createSocketListener(options, {
    maxPayloadBytes: MAX_MESSAGE_BYTES,
    isAnonymous: false,
    serve,
    onError,
    onClosing() {
      for (const socket of sockets) closeSocket(socket, "server-closing");
    },
  });
  return { ...listener, roomCount: () => rooms.count };
}
