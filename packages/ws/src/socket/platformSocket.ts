/** Opens a WebSocket where the platform has one. On Node, `#socket` resolves to nodeSocket.ts instead. */
export function openSocket(url: string): WebSocket {
  return new WebSocket(url);
}
