import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { checkNumber, checkWhole, MAX_BACKLOG_BYTES, MAX_DELAY_MS } from "@jgengine/core/internal";
import { type WebSocket, WebSocketServer } from "ws";
import { type AllowedOrigins, originCheck } from "./admission.js";
import { listen } from "./listen.js";
import { refuseUpgrade, routeUpgrades } from "./routeUpgrades.js";

/** How often each socket is pinged, in milliseconds. One that has not answered by the next ping is cut. */
export const DEFAULT_HEARTBEAT_INTERVAL_MS = 30_000;
/** How many sockets a server holds before it turns new ones away. */
export const DEFAULT_MAX_CONNECTIONS = 10_000;

/** Where a server listens, and which pages may connect. It needs `port` or `server`. */
export interface ListenOptions {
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

/** The keys of `ListenOptions`. */
export const LISTEN_OPTIONS: readonly (keyof ListenOptions)[] = [
  "port",
  "hostname",
  "server",
  "path",
  "allowedOrigins",
  "maxConnections",
  "heartbeatIntervalMs",
];

/** A server of WebSockets. */
export interface SocketListener {
  /** Starts taking connections. It rejects, with the cause, if the port cannot be had. */
  start(): Promise<void>;
  /** Throws if the server is not listening yet. */
  port(): number;
  connectionCount(): number;
  /** Closes every socket, and the port if it is this server's own. */
  close(): Promise<void>;
}

/** What is spoken over a listener's sockets. */
export interface SocketService {
  readonly maxPayloadBytes: number;
  /** Whether it believes clients on this machine, which calls for a stricter check of origins. */
  readonly isAnonymous: boolean;
  /** Takes a new socket, and must listen for its errors. */
  serve(socket: WebSocket, request: IncomingMessage): void;
  /** Should close every socket. Those that are left a second later are cut. */
  onClosing(): void;
  onError(error: unknown, source: string): void;
  onRefusal?(reason: string): void;
  /** Answers plain requests to the listener's own port, or passes them on. */
  handleRequest?(request: IncomingMessage, response: ServerResponse, next: () => void): void;
}

const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;
/** A peer has this long to finish a closing handshake. */
const CLOSE_TIMEOUT_MS = 1000;

/** Closes a socket for a short kebab-case reason, and cuts it if its peer does not answer. */
export function closeSocket(socket: WebSocket, reason: string): void {
  socket.close(reason === "server-closing" ? GOING_AWAY : POLICY_VIOLATION, reason);
  const timer = setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS);
  socket.once("close", () => clearTimeout(timer));
}

/** Takes WebSockets for a service: it checks their origin, bounds their number, and cuts those that go silent. */
export function createSocketListener(options: ListenOptions, service: SocketService): SocketListener {
  checkListenOptions(options);
  const { port, hostname = "127.0.0.1", path } = options;
  const { onError, onRefusal } = service;
  const maxConnections = checkNumber("maxConnections", options.maxConnections ?? DEFAULT_MAX_CONNECTIONS, 1);
  const heartbeatMs = options.heartbeatIntervalMs ?? DEFAULT_HEARTBEAT_INTERVAL_MS;
  checkNumber("heartbeatIntervalMs", heartbeatMs, 1, MAX_DELAY_MS);
  const originIsAllowed = originCheck(options.allowedOrigins, service.isAnonymous);
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: service.maxPayloadBytes,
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
    if (service.handleRequest) service.handleRequest(request, response, askForUpgrade);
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
      onRefusal?.(status === 503 ? "too-many-connections" : "origin-refused");
      refuseUpgrade(stream, status);
    }
  }

  function serve(socket: WebSocket, request: IncomingMessage): void {
    // Answered by hand, or a peer that pings and never reads would pile up pongs without bound.
    socket.on("ping", (data) => socket.bufferedAmount <= MAX_BACKLOG_BYTES && socket.pong(data));
    socket.on("pong", () => unanswered.delete(socket));
    service.serve(socket, request);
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
    service.onClosing();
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
    connectionCount: () => sockets.clients.size,
    close() {
      closing ??= close();
      return closing;
    },
  };
}

function checkListenOptions({ port, server, hostname, path }: ListenOptions): void {
  if ((port === undefined) === (server === undefined)) throw new TypeError("Give either port or server.");
  if (port !== undefined) checkWhole("port", port, 0, 65_535);
  if (server && hostname !== undefined)
    throw new TypeError("hostname goes with port. Your own server listens for itself.");
  if (path !== undefined && !String(path).startsWith("/"))
    throw new TypeError(`path must start with "/", unlike "${path}".`);
}
