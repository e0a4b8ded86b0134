import { openSocket } from "#socket";
import type { TransportPipeFactory } from "../pipe.js";

/** Whether a value is a URL that a WebSocket can be opened on. */
export function isSocketUrl(url: unknown): url is string {
  return typeof url === "string" && /^wss?:\/\/[^#]*$/i.test(url) && URL.canParse(url);
}

/** A pipe over a WebSocket. */
export function webSocketPipe(url: string, open: (url: string) => WebSocket = openSocket): TransportPipeFactory {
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
