import { checkNumber, checkOptions } from "../../../base/checkOptions.js";
import { type CommandRateLimit, checkRateLimit } from "../../rateWindow.js";

/** One line of chat. `body` is plain text: draw it as text, never as HTML. */
export interface ChatMessage {
  readonly id: string;
  readonly channelId: string;
  readonly fromUserId: string;
  readonly body: string;
  /** Milliseconds since 1970, on the host's clock. */
  readonly at: number;
}

/** Why a line of chat was not taken. A connection or a middleware may give other reasons. */
export type ChatRefusalReason =
  | "empty-message"
  | "message-too-long"
  | "invalid-characters"
  | "invalid-channel"
  | "unknown-channel"
  | "too-many-channels"
  | "rate-limited"
  | "spectator"
  | "not-a-member"
  | (string & {});

/** A refused line of chat. `detail` is a sentence to show its author. */
export type ChatRefusal = { readonly ok: false; readonly reason: ChatRefusalReason; readonly detail?: string };

/** `ok` means that the line is stored. */
export type ChatSendOutcome = { readonly ok: true } | ChatRefusal;

/** The chat of one world. */
export interface ChatSync {
  /** Calls `onChange` with a channel's history, oldest first, and again with each change. Gives a way to stop. */
  subscribe(channelId: string, onChange: (messages: ChatMessage[]) => void): () => void;
  /** Waits through a reconnection, and posts once. */
  send(channelId: string, body: string): Promise<ChatSendOutcome>;
}

/** Chat for a backend whose reads are React hooks. Components call its members as hooks. */
export interface ChatTransport {
  /** A channel's history, oldest first. Undefined until it has loaded. */
  useMessages(channelId: string): readonly ChatMessage[] | undefined;
  /** It gives the same object at each render. */
  useActions(): { sendMessage(line: { channelId: string; body: string }): Promise<ChatSendOutcome> };
}

/** What a host allows in chat. */
export interface ChatOptions {
  /** The only channels that there are. Without it, members make one by writing to it. `[]` turns chat off. */
  readonly channels?: readonly string[];
  /** How many channels members may make in one world, besides `global`. Defaults to 32. */
  readonly maxChannels?: number;
  /** In Unicode code points. Defaults to 500. */
  readonly maxBodyLength?: number;
  /** How many lines a channel keeps. Defaults to 50. */
  readonly historyLimit?: number;
  /** For each user, over all channels and worlds of the host. Defaults to 10 in 10 seconds. */
  readonly rateLimit?: CommandRateLimit;
}

/** `ChatOptions`, with the defaults filled in. */
export type ChatRules = Required<Omit<ChatOptions, "channels">> & Pick<ChatOptions, "channels">;

/** The channel that never counts against `maxChannels`, so that nobody can use chat up. */
export const GLOBAL_CHANNEL = "global";
/** The most that `maxBodyLength` may be. */
export const MAX_BODY_LENGTH = 10_000;
const MAX_CHANNEL_LENGTH = 64;

/** Controls, line breaks, halves of a surrogate pair, and the marks that turn the text after them around. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;

/** Checks a host's `chat` option. */
export function resolveChatRules(options: ChatOptions = {}): ChatRules {
  checkOptions("chat", options, ["channels", "maxChannels", "maxBodyLength", "historyLimit", "rateLimit"]);
  const { channels } = options;
  if (channels !== undefined && (!Array.isArray(channels) || channels.some((id) => checkChannelId(id)))) {
    throw new TypeError(`chat.channels must be a list of channel ids, not ${JSON.stringify(channels)}.`);
  }
  if (channels && options.maxChannels !== undefined) {
    throw new TypeError("Give chat.channels or chat.maxChannels, not both: with a list, members make no channels.");
  }
  const whole = (name: keyof ChatOptions, fallback: number, min: number, max: number): number =>
    Math.floor(checkNumber(`chat.${name}`, options[name] ?? fallback, min, max));
  return {
    channels,
    maxChannels: whole("maxChannels", 32, 0, 1000),
    maxBodyLength: whole("maxBodyLength", 500, 1, MAX_BODY_LENGTH),
    historyLimit: whole("historyLimit", 50, 1, 1000),
    rateLimit: checkRateLimit("chat.rateLimit", options.rateLimit ?? { count: 10, perMs: 10_000 }),
  };
}

/** Why a value cannot name a chat or voice channel, or null. */
export function checkChannelId(id: unknown): ChatRefusal | null {
  if (typeof id === "string" && id.length > 0 && id.length <= MAX_CHANNEL_LENGTH && !UNPRINTABLE.test(id)) return null;
  const detail = `A channel's id is 1 to ${MAX_CHANNEL_LENGTH} printable characters.`;
  return { ok: false, reason: "invalid-channel", detail };
}

/** Gives a line without the space around it, and otherwise as it was typed, markup and all. */
export function checkChatBody(
  text: unknown,
  maxLength: number,
): { readonly ok: true; readonly body: string } | ChatRefusal {
  const body = typeof text === "string" ? text.trim() : "";
  if (body.length > maxLength && (body.length > 2 * maxLength || [...body].length > maxLength)) {
    return { ok: false, reason: "message-too-long", detail: `A message may have ${maxLength} characters.` };
  }
  if (UNPRINTABLE.test(body)) {
    return { ok: false, reason: "invalid-characters", detail: "A message is one line, without control characters." };
  }
  return VISIBLE.test(body) ? { ok: true, body } : { ok: false, reason: "empty-message", detail: "Type a message." };
}
