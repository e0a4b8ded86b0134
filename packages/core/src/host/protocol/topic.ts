/** Something of a world that a client can follow as JSON. */
export type Topic =
  | { channel: "room" }
  | { channel: "server" }
  | { channel: "player" }
  | { channel: "chunk"; chunkKey: string }
  | { channel: "chat" | "voice"; channelId: string }
  | { channel: "feed"; action: string }
  | { channel: "presence" };

/** For each channel, the field that says which of its topics is meant, if it has more than one. */
export const TOPIC_FIELDS: Readonly<Record<Topic["channel"], string | undefined>> = {
  server: undefined,
  room: undefined,
  player: undefined,
  chunk: "chunkKey",
  chat: "channelId",
  feed: "action",
  presence: undefined,
  voice: "channelId",
};

/** The topic that a message names, without the message's other fields. */
export function topicOf(message: Topic): Topic {
  const field = TOPIC_FIELDS[message.channel];
  return { channel: message.channel, ...(field && { [field]: message[field as keyof Topic] }) } as Topic;
}

/** Text that is the same for the same topic. */
export function topicKey(message: Topic): string {
  return Object.values(topicOf(message)).join(":");
}
