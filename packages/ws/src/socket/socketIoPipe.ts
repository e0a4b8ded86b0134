import type { TransportPipeFactory } from "@jgengine/core/host";
import { checkString, SOCKET_IO_EVENT } from "@jgengine/core/internal";

/** The `io` function of socket.io-client 4, or one of your own that calls it with further options. */
export type SocketIoConnect = (
  url: string,
  options: { forceNew: true; reconnection: false },
) => {
  on(event: string, listener: (data: unknown) => void): unknown;
  emit(event: string, data: string): unknown;
  disconnect(): unknown;
};

/**
 * A pipe to `createGameSocketIoServer`. Each connection is a socket of its own, which socket.io never reconnects: that
 * is left to the client, which knows what to send again.
 * @capability Connect over socket.io
 */
export function socketIoPipe(url: string, io: SocketIoConnect): TransportPipeFactory {
  checkString("socketIoPipe's url", url);
  if (typeof io !== "function") throw new TypeError('socketIoPipe needs the io function of "socket.io-client".');
  return ({ onOpen, onMessage, onClose }) => {
    const socket = io(url, { forceNew: true, reconnection: false });
    socket.on("connect", () => onOpen());
    socket.on(SOCKET_IO_EVENT, (data) => onMessage(typeof data === "string" ? data : bytesOf(data as BufferSource)));
    socket.on("connect_error", () => onClose());
    socket.on("disconnect", () => onClose());
    return { send: (data) => void socket.emit(SOCKET_IO_EVENT, data), close: () => void socket.disconnect() };
  };
}

/** socket.io gives an ArrayBuffer in a browser, and a Buffer on Node. */
function bytesOf(data: BufferSource): Uint8Array {
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}
