import NodeWebSocket from "ws";

/** Opens a WebSocket on Node, which has none of its own before version 22. */
export function openSocket(url: string): WebSocket {
  // By default, a close that a dead host never answers would keep the process alive for 30 s.
  const options = { perMessageDeflate: false, closeTimeout: 1000 };
  return new NodeWebSocket(url, options) as unknown as WebSocket;
}
