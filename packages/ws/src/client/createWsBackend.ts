import {
  type BackendOptions,
  checkOptions,
  createWsBackend as createOn,
  LINK_OPTIONS,
  type WsBackend,
} from "@jgengine/core/host";
import { type SocketOptions, socketPlatform } from "../socket/socketPlatform.js";

export type { GameRuntimeFeeds, GameRuntimeTransport, WsBackend } from "@jgengine/core/host";

/** How a backend reaches its host. */
export interface WsBackendOptions extends BackendOptions, SocketOptions {}

/** Connects to a host, and keeps reconnecting until it is closed. */
export function createWsBackend(options: WsBackendOptions): WsBackend {
  checkOptions("createWsBackend", options, [...LINK_OPTIONS, "poseTuning", "webSocketFactory"]);
  return createOn(socketPlatform(options), options);
}
