import type { GameDefinition } from "@jgengine/core";
import type { MultiplayerSession } from "@jgengine/core/runtime/transport";
import type { MultiplayerRole, SessionAttributes, SocketIoConnect, TransportPipeFactory } from "@jgengine/ws";

/** Where to play, and as whom. */
export interface PlayOptions {
  /**
   * The server's `ws:` or `wss:` address, or those of several hosts that share a store. It takes the place of the one
   * that the game's `multiplayer` leads to. Without any, a game that has no `multiplayer` runs in the page, and is saved
   * only with `persist`.
   */
  readonly wsUrl?: string | readonly string[];
  /**
   * A backend to play through in place of a socket, such as `resolveConvexMultiplayer` gives. It says who the player is.
   * Keep it in a constant. Null counts as none.
   * @capability Play a game on Convex in a page
   */
  readonly multiplayer?: MultiplayerSession | null;
  /** Who the player claims to be. Where the server issues guests, it only picks one of this browser's guests. */
  readonly userId?: string;
  /** The player's credential for `wsUrl`. Without it, the token that the server issues is kept in `localStorage`. */
  readonly token?: string;
  /**
   * Carries the connection in place of a plain WebSocket, as for simulated latency. Keep it in a constant. A `wsUrl`
   * beside it is not dialled, and names the host whose guest token is kept; without one, no token is kept.
   */
  readonly pipe?: TransportPipeFactory;
  /** With false, the player's body waits for the host before it moves. Defaults to true. */
  readonly predict?: boolean;
  /**
   * A `"spectator"` has no body, and moves the camera with the default walking keys. The server must allow them.
   * @capability Watch a world from a page
   */
  readonly role?: MultiplayerRole;
  /** The world to join. Without this, `code` or `attributes`, the server picks one. */
  readonly serverId?: string;
  /** The code of the room to join. */
  readonly code?: string;
  /** Makes a new room, at each join. With `serverId`, it counts only if that room does not exist. */
  readonly attributes?: SessionAttributes;
  /** For `socketIo()`: the `io` function of socket.io-client. Keep it in a constant. */
  readonly io?: SocketIoConnect;
  /** For `p2p()`: hosts a new room at once. Without this, `code` or the adapter's `room`, the player is asked. */
  readonly hosts?: boolean;
  /** For `p2p()`: the address or path of a `createSignalServer`. Defaults to `/signal` on the page's own server. */
  readonly signalUrl?: string;
  /** For `p2p()`: STUN and TURN servers. There are none by default, which is enough only for peers on one network. */
  readonly iceServers?: readonly RTCIceServer[];
}

/** The keys of `PlayOptions`. */
export const PLAY_OPTIONS: readonly (keyof PlayOptions)[] = [
  "wsUrl",
  "multiplayer",
  "userId",
  "token",
  "pipe",
  "predict",
  "role",
  "serverId",
  "code",
  "attributes",
  "io",
  "hosts",
  "signalUrl",
  "iceServers",
];

/** Which world to play in, and as whom. */
export interface WorldTarget extends PlayOptions {
  readonly game: GameDefinition;
}
