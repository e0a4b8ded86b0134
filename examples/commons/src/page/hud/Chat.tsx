import { ChatPanel, useGame, useKeyedStore } from "@jgengine/react";
import { useAction, useActionPrompt } from "@jgengine/shell";
import { type ConnectedWorld, socialOf } from "@jgengine/ws";
import { type ReactNode, useMemo, useRef } from "react";
import { flushSync } from "react-dom";
import { names } from "../../rules/villagers.js";

/** Only for a hosted world. The shell takes no keys while the box has the focus. */
export function Chat({ onOpen }: { readonly onOpen: () => void }): ReactNode {
  const world = useGame() as ConnectedWorld;
  const chat = useMemo(() => socialOf(world).chatSyncFor(world.serverId), [world]);
  const box = useRef<HTMLInputElement>(null);
  const prompt = useActionPrompt("chat");
  useAction("chat", () => {
    // A box in a closed drawer cannot take the focus.
    flushSync(onOpen);
    box.current?.focus();
  });
  return (
    <ChatPanel
      chat={chat}
      inputRef={box}
      blurOnSend
      placeholder={prompt ? `${prompt.label} to chat` : "Say hello"}
      renderAuthor={(id) => <Name userId={id} />}
    />
  );
}

function Name({ userId }: { readonly userId: string }): ReactNode {
  return useKeyedStore(names, userId);
}
