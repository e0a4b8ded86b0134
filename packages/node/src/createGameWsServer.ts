import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { checkNumber, checkOptions, createConsoleReporter, MAX_BACKLOG_BYTES, MAX_DELAY_MS } from "@jgengine/core/host";
import { createHostRouter, DEFAULT_MAX_PAYLOAD_BYTES, type HostRouter, type HostRouterOptions } from "@jgengine/ws";
import { type WebSocket, WebSocketServer } from "ws";
import { type AllowedOrigins, isLocalRequest, originCheck } from "./admission.js";
import { listen } from "./listen.js";
import type { ServerMonitor } from "./monitoring/serverMonitor.js";
import { refuseUpgrade, routeUpgrades } from "./routeUpgrades.js";

/** How often each socket is pinged, in milliseconds. One that has not answered by the next ping is cut. */
export const DEFAULT_HEARTBEAT_INTERVAL_MS = 30_000;
/** How many sockets a server holds before it turns new ones away. */
export const DEFAULT_MAX_CONNECTIONS = 10_000;

/** Where a server listens, and whom it lets in. It needs `authenticate` or `allowAnonymous`, and `port` or `server`. */
export interface SocketOptions extends Pick<HostRouterOptions, "authenticate" | "limits" | "maxPayloadBytes"> {
  /** Believes the id that a client claims, and so admits only clients on this machine. */
  readonly allowAnonymous?: boolean;
  /** Zero picks a free one. */
  readonly port?: number;
  /** The address to listen on, with `port`. Defaults to 127.0.0.1; `"0.0.0.0"` opens it to the network. */
  readonly hostname?: string;
  /** An HTTP server of your own to take WebSockets from. You listen on it and close it. */
  readonly server?: Server;
  /** Takes only WebSockets on this path, such as `"/ws"`, and leaves others to the server's other listeners. */
  readonly path?: string;
  /** By default, only pages from the server's own host may connect, and local pages from this machine. */
  readonly allowedOrigins?: AllowedOrigins;
  readonly maxConnections?: number;
  readonly heartbeatIntervalMs?: number;
}

/** The keys of `SocketOptions`. */
export const SOCKET_OPTIONS: readonly (keyof SocketOptions)[] = [
  "authenticate",
  "allowAnonymous",
  "limits",
  "maxPayloadBytes",
  "port",
  "hostname",
  "server",
  "path",
  "allowedOrigins",
  "maxConnections",
  "heartbeatIntervalMs",
];

/** A host, and the sockets to serve it on. */
export interface GameWsServerOptions extends SocketOptions, Pick<HostRouterOptions, "host" | "onError"> {}

/** The WebSocket end of a host. */
export interface GameWsServer extends Pick<HostRouter, "now" | "rewind"> {
  /** Starts taking connections. It rejects, with the cause, if the port cannot be had. */
  start(): Promise<void>;
  /** Throws if the server is not listening yet. */
  port(): number;
  connectionCount(): number;
  /** Closes every socket, and the port if it is this server's own. */
  close(): Promise<void>;
}

const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;
/** A peer has this long to finish a closing handshake. */
const CLOSE_TIMEOUT_MS = 1000;

/** Serves a host over WebSockets. `createWorldGameServer` makes one together with its host. */
export function createGameWsServer(options: GameWsServerOptions): GameWsServer {
  checkOptions("createGameWsServer", options, ["host", "onError", ...SOCKET_OPTIONS]);
  return serveSockets(options);
}

/** `createGameWsServer`, with a monitor that counts its traffic and answers plain requests to its own port. */
export function serveSockets(options: GameWsServerOptions, monitor?: ServerMonitor): GameWsServer {
  checkSocketOptions(options);
  const { host, authenticate, allowAnonymous, limits, port, hostname = "127.0.0.1", path } = options;
  const { maxPayloadBytes = DEFAULT_MAX_PAYLOAD_BYTES, onError = createConsoleReporter() } = options;
  const maxConnections = checkNumber("maxConnections", options.maxConnections ?? DEFAULT_MAX_CONNECTIONS, 1);
  const heartbeatMs = options.heartbeatIntervalMs ?? DEFAULT_HEARTBEAT_INTERVAL_MS;
  checkNumber("heartbeatIntervalMs", heartbeatMs, 1, MAX_DELAY_MS);
  const totals = monitor?.metrics.totals ?? { sentBytes: 0, receivedBytes: 0 };
  const onRefusal = (reason: string): void => monitor?.metrics.refuse(reason);
  const router = createHostRouter({ host, authenticate, allowAnonymous, limits, maxPayloadBytes, onError, onRefusal });
  const originIsAllowed = originCheck(options.allowedOrigins, !authenticate);
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: maxPayloadBytes,
    perMessageDeflate: false,
    autoPong: false,
  });
  const http = options.server ?? createServer(answer);
  const unanswered = new WeakSet<WebSocket>();
  let heartbeat: NodeJS.Timeout | undefined;
  let stopRouting: (() => void) | undefined;
  let starting: Promise<void> | undefined;
  let closing: Promise<void> | undefined;

  function answer(request: IncomingMessage, response: ServerResponse): void {
    const askForUpgrade = (): void => void response.writeHead(426).end("Connect with a WebSocket.\n");
    if (monitor) monitor.handleRequest(request, response, askForUpgrade);
    else askForUpgrade();
  }

  function refusalOf(request: IncomingMessage): number | undefined {
    try {
      if (!originIsAllowed(request)) return 403;
    } catch (error) {
      onError(error, "allowedOrigins");
      return 500;
    }
    return sockets.clients.size >= maxConnections ? 503 : undefined;
  }

  function upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    const status = refusalOf(request);
    if (status === undefined) sockets.handleUpgrade(request, stream, head, (socket) => serve(socket, request));
    else {
      onRefusal(status === 503 ? "too-many-connections" : "origin-refused");
      refuseUpgrade(stream, status);
    }
  }

  function serve(socket: WebSocket, request: IncomingMessage): void {
    const connection = router.connect({
      isLocal: isLocalRequest(request),
      send(data) {
        totals.sentBytes += typeof data === "string" ? Buffer.byteLength(data) : data.length;
        socket.send(data);
      },
      bufferedAmount: () => socket.bufferedAmount,
      releasesFrames: true,
      close(reason) {
        socket.close(reason === "server-closing" ? GOING_AWAY : POLICY_VIOLATION, reason);
        const timer = setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS);
        socket.once("close", () => clearTimeout(timer));
      },
    });
    socket.on("message", (data: Buffer, isBinary) => {
      totals.receivedBytes += data.length;
      connection.handleRaw(isBinary ? data : String(data));
    });
    // Answered by hand, or a peer that pings and never reads would pile up pongs without bound.
    socket.on("ping", (data) => socket.bufferedAmount <= MAX_BACKLOG_BYTES && socket.pong(data));
    socket.on("pong", () => unanswered.delete(socket));
    // After an error, such as an oversized frame, the socket closes itself with the fitting code.
    socket.on("error", ({ code }: NodeJS.ErrnoException) => {
      if (code?.startsWith("WS_ERR_")) onRefusal(code.endsWith("_LENGTH") ? "payload-too-large" : "malformed-message");
      connection.close();
    });
    socket.on("close", connection.close);
  }

  function beat(): void {
    for (const socket of sockets.clients) {
      if (unanswered.has(socket)) socket.terminate();
      else {
        unanswered.add(socket);
        socket.ping();
      }
    }
  }

  async function start(): Promise<void> {
    if (port !== undefined) {
      await listen(http, port, hostname);
      http.on("error", (error) => onError(error, "accepting a connection"));
    }
    stopRouting = routeUpgrades(http, path, upgrade);
    heartbeat = setInterval(beat, heartbeatMs).unref();
  }

  async function close(): Promise<void> {
    await starting?.catch(() => {});
    clearInterval(heartbeat);
    stopRouting?.();
    const closed = [...sockets.clients].map((socket) => new Promise((resolve) => socket.once("close", resolve)));
    router.close();
    const timer = setTimeout(() => sockets.clients.forEach((socket) => void socket.terminate()), CLOSE_TIMEOUT_MS);
    await Promise.all(closed);
    clearTimeout(timer);
    if (options.server || !http.listening) return;
    await new Promise((resolve) => http.close(resolve).closeAllConnections());
  }

  return {
    start() {
      if (closing) return Promise.reject(new Error("This server is closed. Make a new one."));
      starting ??= start().catch((error) => {
        starting = undefined;
        throw error;
      });
      return starting;
    },
    port() {
      const address = http.address();
      if (typeof address === "object" && address !== null) return address.port;
      throw new Error("The server is not listening on a port. Await start() first.");
    },
    now: router.now,
    rewind: router.rewind,
    connectionCount: () => sockets.clients.size,
    close() {
      closing ??= close();
      return closing;
    },
  };
}

function checkSocketOptions({ authenticate, allowAnonymous, port, server, hostname, path }: SocketOptions): void {
  if (typeof authenticate !== "function" && allowAnonymous !== true) {
    throw new TypeError(
      "A server must know who its players are. Give authenticate, such as guestAuth({ secretFile }), " +
        "or allowAnonymous: true to believe clients on this machine.",
    );
  }
  if ((port === undefined) === (server === undefined)) throw new TypeError("Give either port or server.");
  if (port !== undefined && !Number.isInteger(checkNumber("port", port, 0, 65_535))) {
    throw new RangeError(`port must be a whole number, not ${port}.`);
  }
  if (server && hostname !== undefined)
    throw new TypeError("hostname goes with port. Your own server listens for itself.");
  if (path !== undefined && !String(path).startsWith("/"))
    throw new TypeError(`path must start with "/", unlike "${path}".`);
}
