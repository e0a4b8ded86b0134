import type { IncomingHttpHeaders } from "node:http";
import {
  checkNumber,
  checkOptions,
  createConsoleReporter,
  ROUTER_OPTIONS,
  SOCKET_IO_EVENT,
} from "@jgengine/core/internal";
import {
  createHostRouter,
  DEFAULT_MAX_PAYLOAD_BYTES,
  type HostRouter,
  type HostRouterConnection,
  type HostRouterOptions,
} from "@jgengine/ws";
import { type AllowedOrigins, type Caller, checkIdentity, isLocalRequest, originCheck } from "./admission.js";
import { DEFAULT_MAX_CONNECTIONS } from "./createSocketListener.js";

interface Engine {
  readonly opts: { readonly maxHttpBufferSize?: number };
}

interface SocketIoLikeSocket {
  readonly handshake: { readonly headers: IncomingHttpHeaders; readonly address: string; readonly query: object };
  readonly conn: {
    readonly transport: { readonly writable: boolean };
    on(event: "packetCreate" | "flush", listener: (packet: { data?: unknown }) => void): unknown;
    off(event: "packetCreate" | "flush", listener: (packet: { data?: unknown }) => void): unknown;
  };
  on(event: string, listener: (data: unknown) => void): unknown;
  emit(event: string, data: unknown): unknown;
  disconnect(closesTransport: boolean): unknown;
}

/** What is used of a socket.io 4 `Server`, or of one of its namespaces. */
export type SocketIoLikeServer = ({ readonly engine: Engine } | { readonly server: { readonly engine: Engine } }) & {
  on(event: "connection", listener: (socket: SocketIoLikeSocket) => void): unknown;
  off(event: "connection", listener: (socket: SocketIoLikeSocket) => void): unknown;
};

/** A host, and the socket.io server to serve it on. It needs `authenticate` or `allowAnonymous`. */
export interface GameSocketIoServerOptions extends HostRouterOptions {
  /** It must be attached to its HTTP server already. You listen on it and close it. */
  readonly io: SocketIoLikeServer;
  /** By default, only pages from the server's own host may play, and local pages from this machine. */
  readonly allowedOrigins?: AllowedOrigins;
  /** How many sockets may play at once. Defaults to 10,000. */
  readonly maxConnections?: number;
}

/** The socket.io end of a host. */
export interface GameSocketIoServer extends Pick<HostRouter, "now" | "rewind"> {
  connectionCount(): number;
  /** Disconnects the sockets that play, and takes no more. */
  close(): void;
}

/** Room for the packet type, namespace and event name that socket.io puts around a message. */
const ENVELOPE_BYTES = 512;

/**
 * Serves a host over socket.io, to clients with `socketIoPipe`. A socket that never speaks the game's protocol is left
 * alone, so the server may have other uses too.
 * @capability Serve a game from my socket.io server
 */
export function createGameSocketIoServer(options: GameSocketIoServerOptions): GameSocketIoServer {
  checkOptions("createGameSocketIoServer", options, ["io", "allowedOrigins", "maxConnections", ...ROUTER_OPTIONS]);
  checkIdentity(options);
  const { io, allowedOrigins, maxConnections = DEFAULT_MAX_CONNECTIONS, ...routing } = options;
  const { onError = createConsoleReporter(), onRefusal } = options;
  checkNumber("maxConnections", maxConnections, 1);
  const router = createHostRouter({ ...routing, onError, maxPayloadBytes: payloadLimit(options) });
  const originIsAllowed = originCheck(allowedOrigins, !options.authenticate);
  let connectionCount = 0;

  function refusalOf(socket: SocketIoLikeSocket): string | undefined {
    try {
      // JSONP lets any page connect through a script tag, which names no origin.
      if ("j" in socket.handshake.query || !originIsAllowed(callerOf(socket))) return "origin-refused";
    } catch (error) {
      onError(error, "allowedOrigins");
      return "origin-refused";
    }
    return connectionCount >= maxConnections ? "too-many-connections" : undefined;
  }

  function admit(socket: SocketIoLikeSocket): HostRouterConnection | null {
    const refusal = refusalOf(socket);
    if (refusal) {
      onRefusal?.(refusal);
      socket.disconnect(true);
      return null;
    }
    connectionCount++;
    socket.on("disconnect", () => connectionCount--);
    return router.connect({
      isLocal: isLocalRequest(callerOf(socket)),
      send: (data) => void socket.emit(SOCKET_IO_EVENT, data),
      bufferedAmount: watchBacklog(socket),
      close: () => void socket.disconnect(true),
    });
  }

  function serve(socket: SocketIoLikeSocket): void {
    let connection: HostRouterConnection | null | undefined;
    socket.on(SOCKET_IO_EVENT, (data) => {
      if (connection === undefined) connection = admit(socket);
      connection?.handleRaw(data);
    });
    socket.on("disconnect", () => connection?.close());
  }

  io.on("connection", serve);
  return {
    now: router.now,
    rewind: router.rewind,
    connectionCount: () => connectionCount,
    close() {
      io.off("connection", serve);
      router.close();
    },
  };
}

/** A message that socket.io's own limit cuts off would be sent again for ever, so ours has to be the lower one. */
function payloadLimit({ io, maxPayloadBytes }: GameSocketIoServerOptions): number {
  const engine = io && ("server" in io ? io.server.engine : io.engine);
  if (!engine) throw new TypeError("io must be a socket.io server that is attached, as new Server(httpServer) is.");
  const { maxHttpBufferSize = Infinity } = engine.opts;
  // socket.io quotes a message once more, which can double it.
  const most = Math.floor((maxHttpBufferSize - ENVELOPE_BYTES) / 2);
  const wanted = maxPayloadBytes ?? Math.min(Math.max(most, 1), DEFAULT_MAX_PAYLOAD_BYTES);
  if (checkNumber("maxPayloadBytes", wanted, 1) <= most) return wanted;
  throw new RangeError(
    `Messages of ${wanted} bytes need a maxHttpBufferSize of ${2 * wanted + ENVELOPE_BYTES}, and io has ${maxHttpBufferSize}.`,
  );
}

function callerOf({ handshake: { headers, address } }: SocketIoLikeSocket): Caller {
  const caller = { socket: { remoteAddress: address }, headers };
  if (headers.origin !== undefined || !isLocalRequest(caller)) return caller;
  // A page that polls its own host names no origin, even if that host is a stranger's name for 127.0.0.1.
  return { ...caller, headers: { ...headers, origin: `http://${headers.host}` } };
}

/** Gives a count of the bytes that wait in a socket's queue, or are in the batch that its transport is still writing. */
function watchBacklog(socket: SocketIoLikeSocket): () => number {
  const { conn } = socket;
  let queued = 0;
  let writing = 0;
  const onPacket = ({ data }: { data?: unknown }): void => {
    queued += typeof data === "string" ? data.length : ((data as ArrayBuffer | undefined)?.byteLength ?? 0);
  };
  const onFlush = (): void => {
    writing = queued;
    queued = 0;
  };
  conn.on("packetCreate", onPacket);
  conn.on("flush", onFlush);
  socket.on("disconnect", () => {
    conn.off("packetCreate", onPacket);
    conn.off("flush", onFlush);
  });
  return () => queued + (conn.transport.writable ? 0 : writing);
}
