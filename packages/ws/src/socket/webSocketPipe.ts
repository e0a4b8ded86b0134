import { openSocket } from "#socket";
import type { TransportPipeFactory } from "../pipe.js";

/** A pipe over a WebSocket. A URL that is not `ws:` or `wss:` throws at once. */
export function webSocketPipe(url: string, open: (url: string) => WebSocket = openSocket): TransportPipeFactory {
  if (!/^wss?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new TypeError(`url must be like "ws://host:port" or "wss://host", not ${JSON.stringify(url)}.`);
  }
  return ({ onOpen, onMessage, onClose }) => {
    const socket = open(url);
    socket.binaryType = "arraybuffer";
    socket.onopen = onOpen;
    socket.onmessage = ({ data }) => onMessage(typeof data === "string" ? data : new Uint8Array(data));
    socket.onclose = onClose;
    // A close always follows an error, but on Node an error with no listener ends the process.
    socket.onerror = () => {};
    return { send: (data) => socket.send(data), close: () => socket.close() };
  };
}
