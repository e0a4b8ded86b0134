import { type Outcome, refuse } from "../../base/result.js";
import { isPlainObject } from "../../codec/plainValue.js";
import { isSight, readInputFrame } from "../../input/inputFrame.js";
import { faultOfFilter } from "../rooms/roomFields.js";
import { anyText, count, type Fields, oneOf, optional, text } from "./fields.js";
import { checkBulk } from "./messageLimits.js";
import type { WsClientMessage } from "./protocol.js";
import { faultOfMessage, HELLO_FIELDS, id, JOIN_FIELDS, position, SUBSCRIBE_FIELDS } from "./requestFields.js";

const request = { id: count, serverId: id };
const inChannel = { ...request, channelId: anyText };

/** The fields of each message that a client can send. */
export const MESSAGE_FIELDS: Readonly<Record<WsClientMessage["t"], Fields>> = {
  ping: { id: count, at: { expected: "a number", accepts: Number.isFinite } },
  hello: HELLO_FIELDS,
  join: JOIN_FIELDS,
  joinByCode: {
    ...JOIN_FIELDS,
    code: anyText,
    serverId: { expected: "nothing", accepts: (value) => value === undefined },
  },
  browse: {
    id: count,
    gameId: id,
    limit: optional(count),
    filter: optional({ expected: "a filter of rooms", accepts: (value) => !faultOfFilter(value) }),
  },
  leave: { id: count, serverId: id },
  runCommand: {
    id: count,
    serverId: id,
    command: anyText,
    opId: optional(text(128)),
    seen: optional({ expected: "a finite tick, and perhaps a point", accepts: isSight }),
  },
  viewpoint: { id: count, serverId: id, viewpoint: position },
  input: { serverId: id },
  subscribe: SUBSCRIBE_FIELDS,
  unsubscribe: SUBSCRIBE_FIELDS,
  chatSend: { ...inChannel, body: anyText, messageId: optional(text(64)) },
  pushFeed: { ...request, action: id },
  leaderboardTop: { ...request, stat: id, scope: oneOf("global", "server"), limit: optional(count) },
  leaderboardProfile: request,
  pose: { serverId: id },
  voiceJoin: { ...inChannel, streamId: optional(id) },
  voicePublish: { ...inChannel, streamId: id },
  voiceLeave: inChannel,
  voiceSignal: { ...inChannel, to: id },
};

/** Checks the fields of a parsed message. */
function checkClientMessage(value: unknown): Outcome<{ message: WsClientMessage }> {
  const malformed = (detail: string): Outcome<never> => refuse("malformed-message", detail);
  if (!isPlainObject(value)) return malformed("A message must be a JSON object.");
  if (value.v !== 1) return refuse("reload-required", "This client does not speak version 1 of the protocol.");
  if (typeof value.t !== "string" || !Object.hasOwn(MESSAGE_FIELDS, value.t))
    return malformed("t: unknown message type");
  const fault = faultOfMessage(value, MESSAGE_FIELDS[value.t as WsClientMessage["t"]]);
  if (fault) return malformed(fault);
  if (value.t !== "input") return { ok: true, message: value as WsClientMessage };
  const read = readInputFrame(value.frame);
  return read.ok
    ? { ok: true, message: { v: 1, t: "input", serverId: value.serverId as string, frame: read.frame } }
    : malformed(`${read.detail}`);
}

/** Reads a message from a client. A refusal has the message's `id` if that much could be read, and otherwise 0. */
export function decodeClientMessage(
  raw: unknown,
  maxBytes: number,
): Outcome<{ message: WsClientMessage }> & { id: number } {
  if (typeof raw !== "string") return { id: 0, ...refuse("malformed-message", "A client sends only text.") };
  const bulk = checkBulk(raw, maxBytes);
  if (bulk) return { id: 0, ok: false, ...bulk };
  let value: unknown;
  try {
    value = JSON.parse(raw);
  } catch {
    return { id: 0, ...refuse("malformed-message", "The message is not JSON.") };
  }
  const checked = checkClientMessage(value);
  const id = isPlainObject(value) && count.accepts(value.id) ? Number(value.id) : 0;
  return checked.ok ? { ok: true, id, message: checked.message } : { id, ...checked };
}
