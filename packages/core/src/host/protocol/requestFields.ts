// The fields of the requests that every client makes. They stand apart from the host's whole table, which a client that
// only plays does not bundle.

import { isPlainObject } from "../../codec/plainValue.js";
import type { Vec3 } from "../../math/vec3.js";
import { isPosition } from "../../state/checkPosition.js";
import { anyText, count, type Field, type Fields, faultOfFields, oneOf, optional, text } from "./fields.js";
import { MAX_CHUNK_KEY_LENGTH, MAX_ID_LENGTH, MAX_TOKEN_LENGTH } from "./messageLimits.js";
import { TOPIC_FIELDS, type Topic } from "./topic.js";

export const id = text(MAX_ID_LENGTH);
const chunkKey = text(MAX_CHUNK_KEY_LENGTH);
export const position: Field = {
  expected: "three coordinates within the world",
  accepts: (value) => Array.isArray(value) && isPosition(value as unknown as Vec3),
};

export const HELLO_FIELDS: Fields = { id: count, userId: optional(id), token: optional(text(MAX_TOKEN_LENGTH)) };

export const JOIN_FIELDS: Fields = {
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

export const SUBSCRIBE_FIELDS: Fields = { id: count, channel: oneOf(...Object.keys(TOPIC_FIELDS)), serverId: id };

/** What is wrong with a message that should have these fields, if anything. A topic's channel may call for one more. */
export function faultOfMessage(message: Readonly<Record<string, unknown>>, fields: Fields): string | undefined {
  const fault = faultOfFields(message, fields);
  const topicField = !fault && fields === SUBSCRIBE_FIELDS && TOPIC_FIELDS[message.channel as Topic["channel"]];
  return topicField ? faultOfFields(message, { [topicField]: topicField === "chunkKey" ? chunkKey : id }) : fault;
}

/** Throws if a host would close the connection over a request, such as for an empty or overlong id. */
export function requireValid(request: object, fields: Fields): void {
  const fault = faultOfMessage({ id: 0, ...request }, fields);
  if (fault) throw new TypeError(`Bad option ${fault}.`);
}
