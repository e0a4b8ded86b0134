// What peers say to a signalling endpoint, as JSON over a WebSocket. docs/protocol.md describes it.

/** What a page sends to a signalling endpoint. It begins with one `host` or `join`. */
export type SignalClientMessage = { v: 1 } & (
  | { t: "host"; gameId: string /** The host's secret, from which its code is made. */; key: string; room?: string }
  | { t: "join"; gameId: string; code?: string; room?: string }
  | { t: "signal" /** Whom a host is answering. */; guest?: number; data: string }
  | { t: "ping" }
);

/** What a signalling endpoint sends. It closes the socket after `refused`. */
export type SignalServerMessage = { v: 1 } & (
  | { t: "hosting"; code: string }
  | { t: "found" /** A digest of the host's key. */; hostId: string }
  | { t: "signal"; guest?: number; data: string }
  | { t: "refused"; reason: string; detail?: string }
);
