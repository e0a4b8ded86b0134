/** Something of a world that a client can follow as JSON. */
export type Topic = { channel: "server" } | { channel: "player" } | { channel: "chunk"; chunkKey: string };

/** For each channel, the field that says which of its topics is meant, if it has more than one. */
export const TOPIC_FIELDS: Readonly<Record<Topic["channel"], string | undefined>> = {
  server: undefined,
  player: undefined,
  chunk: "chunkKey",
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
