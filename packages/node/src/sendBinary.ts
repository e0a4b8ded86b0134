import type { Duplex } from "node:stream";
import type { WebSocket } from "ws";

/** A final, binary frame (RFC 6455, section 5.2). */
const FIRST_BYTE = 0x82;
/** In place of a length, says that 16 bits of it follow. */
const LONG_LENGTH = 126;
/** Up to here, copying a message behind its header costs less than a gathered write of the two. */
const MAX_COPIED_BYTES = 4000;
/** Bun puts a server of its own in place of `ws`, whose sockets have no stream to write to. */
const OWNS_STREAM = process.versions.bun === undefined;

/**
 * `socket.send` for the small frames that are most of a host's work, as one write to the socket's `stream`. The order of
 * messages holds because `ws` queues none of its own without compression, which our servers turn off.
 */
export function sendBinary(socket: WebSocket, stream: Duplex, data: Uint8Array): void {
  const { length } = data;
  if (!OWNS_STREAM || length > MAX_COPIED_BYTES || socket.readyState !== socket.OPEN || stream.writableLength > 0) {
    socket.send(data);
    return;
  }
  const headerBytes = length < LONG_LENGTH ? 2 : 4;
  const message = Buffer.allocUnsafe(headerBytes + length);
  message[0] = FIRST_BYTE;
  message[1] = Math.min(length, LONG_LENGTH);
  if (length >= LONG_LENGTH) message.writeUInt16BE(length, 2);
  message.set(data, headerBytes);
  stream.write(message);
}
