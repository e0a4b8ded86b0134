// A data channel takes only small messages, and closes if too many wait in it. So each message travels as binary
// pieces of one flag byte and up to PIECE_BYTES more. All but its last piece are full, and have the MORE flag.

import type { PipeData } from "@jgengine/core/host";

const PIECE_BYTES = 16_383;
const TEXT = 1;
const MORE = 2;
/** The channel is given pieces until it holds this much. The rest wait here. */
const HIGH_WATER_BYTES = 256 * 1024;

/** What a framed channel tells its owner. */
export interface FrameHandlers {
  onMessage(data: PipeData): void;
  /** The channel is of no more use. */
  onFault(reason: "malformed-message" | "payload-too-large" | "unreachable"): void;
}

/** Messages of any size over one ordered, reliable data channel. */
export interface FramedChannel {
  /** It copies `data`. */
  send(data: PipeData): void;
  bufferedAmount(): number;
}

/** Frames a channel. Of a message that comes in, no more than `maxBytes` is ever held. */
export function frameChannel(channel: RTCDataChannel, maxBytes: number, handlers: FrameHandlers): FramedChannel {
  const encoder = new TextEncoder();
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const waiting: Uint8Array<ArrayBuffer>[] = [];
  let waitingBytes = 0;
  let received: Uint8Array[] = [];

  function pump(): void {
    let sent = 0;
    try {
      while (sent < waiting.length && channel.readyState === "open" && channel.bufferedAmount < HIGH_WATER_BYTES) {
        waitingBytes -= waiting[sent].length;
        channel.send(waiting[sent++]);
      }
    } catch {
      fail("unreachable");
    }
    waiting.splice(0, sent);
  }

  function fail(reason: Parameters<FrameHandlers["onFault"]>[0]): void {
    channel.onmessage = null;
    received = [];
    handlers.onFault(reason);
  }

  function receive({ data }: MessageEvent): void {
    const piece = typeof data === "string" ? new Uint8Array() : new Uint8Array(data);
    const [flags] = piece;
    const body = piece.subarray(1);
    const length = received.length * PIECE_BYTES + body.length;
    const isSound = flags <= (TEXT | MORE) && (flags & MORE ? body.length === PIECE_BYTES : body.length <= PIECE_BYTES);
    if (!isSound) fail("malformed-message");
    else if (length > maxBytes) fail("payload-too-large");
    else if (flags & MORE) received.push(body);
    else {
      const whole = new Uint8Array(length);
      for (const [index, part] of [...received, body].entries()) whole.set(part, index * PIECE_BYTES);
      received = [];
      handlers.onMessage(flags & TEXT ? decoder.decode(whole) : whole);
    }
  }

  channel.binaryType = "arraybuffer";
  channel.bufferedAmountLowThreshold = HIGH_WATER_BYTES / 2;
  channel.onbufferedamountlow = pump;
  channel.onmessage = receive;
  return {
    send(data) {
      const bytes = typeof data === "string" ? encoder.encode(data) : data;
      for (let start = 0; start === 0 || start < bytes.length; start += PIECE_BYTES) {
        const body = bytes.subarray(start, start + PIECE_BYTES);
        const piece = new Uint8Array(1 + body.length);
        piece[0] = (typeof data === "string" ? TEXT : 0) | (start + PIECE_BYTES < bytes.length ? MORE : 0);
        piece.set(body, 1);
        waiting.push(piece);
        waitingBytes += piece.length;
      }
      pump();
    },
    bufferedAmount: () => waitingBytes + channel.bufferedAmount,
  };
}
