import type { Refusal } from "../../base/result.js";

/** The socket.io event that carries the protocol, in both directions. */
export const SOCKET_IO_EVENT = "jgengine";

/** A JSON control message, or a binary world frame. */
export type PipeData = string | Uint8Array;

/** What a pipe tells its client. It must call none of these before its factory returns. */
export interface TransportPipeHandlers {
  onOpen(): void;
  onMessage(data: PipeData): void;
  /** Also called if the pipe never opens. */
  onClose(): void;
  /** Comes just before `onClose`, from a pipe that knows why it is closing. `host-left` ends reconnection. */
  onRefusal?(refusal: Refusal): void;
}

/** A client's end of one ordered, reliable connection. */
export interface TransportPipe {
  send(data: string): void;
  close(): void;
}

/** Opens a new connection to a host. It is called again for each reconnection. */
export type TransportPipeFactory = (handlers: TransportPipeHandlers) => TransportPipe;
