import NodeWebSocket from "ws";

/** Opens a WebSocket on Node, which has none of its own before version 22. */
export function openSocket(url: string): WebSocket {
  return new NodeWebSocket(url, { perMessageDeflate: false }) as unknown as WebSocket;
}
