import { ChatPanel, useGame, useKeyedStore } from "@jgengine/react";
import { useKeyPress } from "@jgengine/shell";
import { type ConnectedWorld, socialOf } from "@jgengine/ws";
import { type ReactNode, useMemo, useRef } from "react";
import { names } from "../../rules/villagers.js";

/** Only for a hosted world. The shell takes no keys while the box has the focus. */
export function Chat(): ReactNode {
  const world = useGame() as ConnectedWorld;
  const chat = useMemo(() => socialOf(world).chatSyncFor(world.serverId), [world]);
  const box = useRef<HTMLInputElement>(null);
  useKeyPress({ Enter: () => box.current?.focus() });
  return (
    <div className="chat card">
      <ChatPanel
        chat={chat}
        inputRef={box}
        blurOnSend
        placeholder="Press Enter to chat"
        renderAuthor={(id) => <Name userId={id} />}
      />
    </div>
  );
}

function Name({ userId }: { readonly userId: string }): ReactNode {
  return useKeyedStore(names, userId);
}
