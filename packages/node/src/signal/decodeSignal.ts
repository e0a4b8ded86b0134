import type { SignalClientMessage } from "@jgengine/core/host";
import { isPlainObject } from "@jgengine/core/internal";

const isText = (value: unknown, least = 1): boolean =>
  typeof value === "string" && value.length >= least && value.length <= 256;

/** Reads a message to a signalling endpoint, or gives undefined if it is none. */
export function decodeSignal(json: string): SignalClientMessage | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isPlainObject(value) && value.v === 1 && isSound(value) ? (value as SignalClientMessage) : undefined;
  } catch {
    return undefined;
  }
}

function isSound({ t, gameId, key, code, room, guest, data }: Record<string, unknown>): boolean {
  if (t === "host") return isText(gameId) && isText(key, 16) && (room === undefined || isText(room));
  if (t === "join")
    return isText(gameId) && (room === undefined ? isText(code, 0) : isText(room) && code === undefined);
  if (t === "signal") return typeof data === "string" && (guest === undefined || Number.isInteger(guest));
  return t === "ping";
}
