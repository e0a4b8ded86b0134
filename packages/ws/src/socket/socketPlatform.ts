import type { ClientPlatform } from "@jgengine/core/host";
import { realPlatform } from "../platform.js";
import { webSocketPipe } from "./webSocketPipe.js";

/** How a client opens its sockets. */
export interface SocketOptions {
  /** Opens the socket for `url`, in place of the platform's WebSocket. */
  readonly webSocketFactory?: (url: string) => WebSocket;
}

/** The real platform, reaching hosts over WebSockets. */
export function socketPlatform({ webSocketFactory }: SocketOptions): ClientPlatform {
  return {
    ...realPlatform,
    isSocketUrl: (url): url is string => typeof url === "string" && /^wss?:\/\/[^#]*$/i.test(url) && URL.canParse(url),
    pipeTo: (url) => webSocketPipe(url, webSocketFactory),
  };
}
