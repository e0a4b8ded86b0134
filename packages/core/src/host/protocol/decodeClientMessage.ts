import { type Outcome, type Refusal, refuse } from "../../base/result.js";
import { isPlainObject } from "../../codec/plainValue.js";
import { utf8Length } from "../../codec/utf8Length.js";
import { isSight, readInputFrame } from "../../input/inputFrame.js";
import type { Vec3 } from "../../math/vec3.js";
import { isPosition } from "../../state/checkPosition.js";
import { faultOfFilter } from "../rooms/roomFields.js";
import type { WsClientMessage } from "./protocol.js";
import { TOPIC_FIELDS, type Topic } from "./topic.js";

/** The largest message that a host takes unless it is told otherwise, in bytes. */
export const DEFAULT_MAX_PAYLOAD_BYTES = 1_048_576;
/** The longest user, game or server id. */
export const MAX_ID_LENGTH = 256;
/** The longest credential. */
export const MAX_TOKEN_LENGTH = 16_384;
const MAX_DEPTH = 64;

interface Field {
  readonly expected: string;
  accepts(value: unknown): boolean;
}

const text = (maxLength: number): Field => ({
  expected: `text of 1 to ${maxLength} characters`,
  accepts: (value) => typeof value === "string" && value.length > 0 && value.length <= maxLength,
});
const oneOf = (...choices: unknown[]): Field => ({
  expected: choices.map((choice) => JSON.stringify(choice)).join(" or "),
  accepts: (value) => choices.includes(value),
});
const optional = (field: Field): Field => ({
  ...field,
  accepts: (value) => value === undefined || field.accepts(value),
});
const count: Field = {
  expected: "a whole number",
  accepts: (value) => Number.isSafeInteger(value) && Number(value) >= 0,
};
const id = text(MAX_ID_LENGTH);
const position: Field = {
  expected: "three coordinates within the world",
  accepts: (value) => Array.isArray(value) && isPosition(value as unknown as Vec3),
};
const anyText: Field = { expected: "text", accepts: (value) => typeof value === "string" };
const request = { id: count, serverId: id };
const inChannel = { ...request, channelId: anyText };
const join = {
  id: count,
  gameId: id,
  serverId: optional(id),
  // A player types it, so whatever it says, it is only a wrong code.
  code: optional(anyText),
  attributes: optional({ expected: "an object", accepts: isPlainObject }),
  role: optional(oneOf("player", "spectator")),
  version: optional(count),
  scene: optional(id),
  resume: optional(text(128)),
  client: optional(text(100)),
  sent: optional(count),
  attempt: optional(count),
  frames: optional(oneOf(true, false)),
  heard: optional({
    expected: "an epoch and a whole number",
    accepts: (value) => isPlainObject(value) && id.accepts(value.epoch) && count.accepts(value.seq),
  }),
  viewpoint: optional(position),
};
const subscription = { id: count, channel: oneOf(...Object.keys(TOPIC_FIELDS)), serverId: id };

const FIELDS: Readonly<Record<WsClientMessage["t"], Readonly<Record<string, Field>>>> = {
  ping: { id: count, at: { expected: "a number", accepts: Number.isFinite } },
  hello: { id: count, userId: optional(id), token: optional(text(MAX_TOKEN_LENGTH)) },
  join,
  joinByCode: { ...join, code: anyText, serverId: { expected: "nothing", accepts: (value) => value === undefined } },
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
  subscribe: subscription,
  unsubscribe: subscription,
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

/** Why a host would refuse a message for its size or depth, or null. Clients ask too, so that they never send one. */
export function checkBulk(json: string, maxBytes: number): Refusal | null {
  // UTF-8 takes one to three bytes for each UTF-16 unit, so most messages need no counting.
  if (json.length > maxBytes || (json.length * 3 > maxBytes && utf8Length(json) > maxBytes)) {
    return { reason: "payload-too-large", detail: `A message may have ${maxBytes} bytes.` };
  }
  // JSON needs two brackets for each level, so an input message is too short to be too deep.
  if (json.length <= 2 * MAX_DEPTH) return null;
  let depth = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const char = json[at];
    if (char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (inString) continue;
    else if (char === "]" || char === "}") depth--;
    else if ((char === "[" || char === "{") && ++depth > MAX_DEPTH) {
      return { reason: "too-deep", detail: `A message may nest ${MAX_DEPTH} levels.` };
    }
  }
  return null;
}

/** Checks the fields of a parsed message. */
export function checkClientMessage(value: unknown): Outcome<{ message: WsClientMessage }> {
  const malformed = (detail: string): Outcome<never> => refuse("malformed-message", detail);
  if (!isPlainObject(value)) return malformed("A message must be a JSON object.");
  if (value.v !== 1) return refuse("reload-required", "This client does not speak version 1 of the protocol.");
  if (typeof value.t !== "string" || !Object.hasOwn(FIELDS, value.t)) return malformed("t: unknown message type");
  const fields = FIELDS[value.t as WsClientMessage["t"]];
  for (const name in fields) {
    if (!fields[name].accepts(value[name])) return malformed(`${name}: expected ${fields[name].expected}`);
  }
  const topicField = fields === subscription && TOPIC_FIELDS[value.channel as Topic["channel"]];
  if (topicField && !id.accepts(value[topicField])) return malformed(`${topicField}: expected ${id.expected}`);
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
