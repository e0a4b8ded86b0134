import type { IncomingMessage } from "node:http";
import { checkOptions, createConsoleReporter } from "@jgengine/core/internal";
import { createHostRouter, DEFAULT_MAX_PAYLOAD_BYTES, type HostRouter, type HostRouterOptions } from "@jgengine/ws";
import type { WebSocket } from "ws";
import { checkIdentity, isLocalRequest } from "./admission.js";
import {
  closeSocket,
  createSocketListener,
  LISTEN_OPTIONS,
  type ListenOptions,
  type SocketListener,
} from "./createSocketListener.js";
import type { ServerMonitor } from "./monitoring/serverMonitor.js";
import { sendBinary } from "./sendBinary.js";

/** Where a server listens, and whom it lets in. It needs `authenticate` or `allowAnonymous`, and `port` or `server`. */
export interface SocketOptions
  extends ListenOptions,
    Pick<HostRouterOptions, "authenticate" | "authorize" | "validate" | "limits" | "maxPayloadBytes"> {
  /** Believes the id that a client claims, and so admits only clients on this machine. */
  readonly allowAnonymous?: boolean;
}

/** The keys of `SocketOptions`. */
export const SOCKET_OPTIONS: readonly (keyof SocketOptions)[] = [
  "authenticate",
  "authorize",
  "validate",
  "allowAnonymous",
  "limits",
  "maxPayloadBytes",
  ...LISTEN_OPTIONS,
];

/** A host, and the sockets to serve it on. */
export interface GameWsServerOptions extends SocketOptions, Pick<HostRouterOptions, "host" | "graceMs" | "onError"> {}

/** The WebSocket end of a host. */
export interface GameWsServer extends SocketListener, Pick<HostRouter, "now" | "rewind"> {}

/**
 * Serves a host over WebSockets, from now on. Await `start()` to learn when its port is open, or why not; otherwise
 * `onError` hears why. `createWorldGameServer` makes one together with its host.
 */
export function createGameWsServer(options: GameWsServerOptions): GameWsServer {
  checkOptions("createGameWsServer", options, ["host", "graceMs", "onError", ...SOCKET_OPTIONS]);
  const { onError = createConsoleReporter() } = options;
  const server = serveSockets({ ...options, onError });
  let isAwaited = false;
  server.start().catch((error) => isAwaited || onError(error, "listening"));
  return {
    ...server,
    start() {
      isAwaited = true;
      return server.start();
    },
  };
}

/** `createGameWsServer`, with a monitor that counts its traffic and answers plain requests to its own port. */
export function serveSockets(options: GameWsServerOptions, monitor?: ServerMonitor): GameWsServer {
  checkIdentity(options);
  const { host, authenticate, allowAnonymous, authorize, validate, limits, graceMs } = options;
  const { maxPayloadBytes = DEFAULT_MAX_PAYLOAD_BYTES, onError = createConsoleReporter() } = options;
  const totals = monitor?.metrics.totals ?? { sentBytes: 0, receivedBytes: 0 };
  const onRefusal = (reason: string): void => monitor?.metrics.refuse(reason);
  const router = createHostRouter({
    host,
    authenticate,
    allowAnonymous,
    authorize,
    validate,
    limits,
    graceMs,
    maxPayloadBytes,
    onError,
    onRefusal,
  });

  function serve(socket: WebSocket, request: IncomingMessage): void {
    const connection = router.connect({
      isLocal: isLocalRequest(request),
      send(data) {
        totals.sentBytes += typeof data === "string" ? Buffer.byteLength(data) : data.length;
        if (typeof data === "string") socket.send(data);
        else sendBinary(socket, request.socket, data);
      },
      bufferedAmount: () => socket.bufferedAmount,
      releasesFrames: true,
      close: (reason) => closeSocket(socket, reason),
    });
    socket.on("message", (data: Buffer, isBinary) => {
      totals.receivedBytes += data.length;
      connection.handleRaw(isBinary ? data : data.toString());
    });
    // After an error, such as an oversized frame, the socket closes itself with the fitting code.
    socket.on("error", ({ code }: NodeJS.ErrnoException) => {
      if (code?.startsWith("WS_ERR_")) onRefusal(code.endsWith("_LENGTH") ? "payload-too-large" : "malformed-message");
      connection.close();
    });
    socket.on("close", connection.close);
  }

  const listener = createSocketListener(options, {
    ...{ maxPayloadBytes, serve, onError, onRefusal },
    isAnonymous: !authenticate,
    onClosing: router.close,
    handleRequest: monitor?.handleRequest,
  });
  return { ...listener, now: router.now, rewind: router.rewind };
}
