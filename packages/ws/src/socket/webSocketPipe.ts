import type { TransportPipeFactory } from "@jgengine/core/host";
import { openSocket } from "#socket";

/** A pipe over a WebSocket, which is what the `url` option opens. Use it to wrap one, as for simulated latency. */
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
