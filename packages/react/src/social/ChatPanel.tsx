import type { Refusal } from "@jgengine/core";
import type { ChatMessage, ChatSync } from "@jgengine/core/multiplayer";
import { type ReactNode, type Ref, useLayoutEffect, useRef, useState } from "react";
import { type ExplainRefusal, explainRefusal, refusalOfError } from "../explainRefusal.js";
import { useChat } from "./useChat.js";

const LABELS = { title: "Chat", message: "Message", send: "Send" };
/** A reader who is further than this from the end has scrolled back, and is left where they are. */
const NEAR_END_PX = 24;

/** What `ChatPanel` takes. */
export interface ChatPanelProps {
  /** Keep it stable, as a session's and a world's are. */
  readonly chat: ChatSync;
  /** Defaults to `global`. */
  readonly channelId?: string;
  /** Draws who wrote a line. Defaults to their user id. */
  readonly renderAuthor?: (userId: string) => ReactNode;
  /** Gives the keyboard back to the game after each line, as Escape always does. */
  readonly blurOnSend?: boolean;
  /** For a key that moves the focus to the box. */
  readonly inputRef?: Ref<HTMLInputElement>;
  readonly placeholder?: string;
  readonly labels?: Partial<typeof LABELS>;
  readonly explain?: ExplainRefusal;
}

/**
 * A channel's log and a box to write in, unstyled, as `.jg-chat`. Lines are drawn as text. One that is refused goes back
 * into the box, with the reason below it.
 * @capability Show a chat box
 */
export function ChatPanel(props: ChatPanelProps): ReactNode {
  const { chat, channelId = "global", renderAuthor = (userId) => userId, blurOnSend, inputRef, placeholder } = props;
  const labels = { ...LABELS, ...props.labels };
  const [draft, setDraft] = useState("");
  const [refusal, setRefusal] = useState<Refusal>();

  async function send(): Promise<void> {
    if (draft.trim() === "") return;
    setDraft("");
    setRefusal(undefined);
    const refused = await chat.send(channelId, draft).then((outcome) => (outcome.ok ? null : outcome), refusalOfError);
    if (!refused) return;
    setRefusal(refused);
    setDraft((typedSince) => (typedSince ? `${draft} ${typedSince}` : draft));
  }

  return (
    <section className="jg-chat" aria-label={labels.title}>
      <ChatLog messages={useChat(chat, channelId)} renderAuthor={renderAuthor} label={labels.title} />
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (blurOnSend) event.currentTarget.querySelector<HTMLElement>(":focus")?.blur();
          void send();
        }}
      >
        <input
          ref={inputRef}
          aria-label={labels.message}
          placeholder={placeholder}
          autoComplete="off"
          enterKeyHint="send"
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={(event) => event.key === "Escape" && !event.nativeEvent.isComposing && event.currentTarget.blur()}
        />
        <button type="submit">{labels.send}</button>
      </form>
      {refusal && <p role="alert">{explainRefusal(refusal, props.explain)}</p>}
    </section>
  );
}

function ChatLog(props: {
  readonly messages: readonly ChatMessage[];
  readonly renderAuthor: (userId: string) => ReactNode;
  readonly label: string;
}): ReactNode {
  const { messages, renderAuthor, label } = props;
  const log = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (log.current && isAtEnd.current && messages.length > 0) log.current.scrollTop = log.current.scrollHeight;
  }, [messages]);
  return (
    <div
      ref={log}
      role="log"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
      }}
    >
      {messages.map(({ id, fromUserId, body }) => (
        <p key={id}>
          <bdi className="jg-chat-author">{renderAuthor(fromUserId)}</bdi> <bdi className="jg-chat-body">{body}</bdi>
        </p>
      ))}
    </div>
  );
}
