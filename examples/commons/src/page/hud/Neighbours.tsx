import { useConnectionStatus, useGameStore, useKeyedStore, usePlayer } from "@jgengine/react";
import type { KeyboardEvent, ReactNode } from "react";
import { MAX_NAME_LENGTH, names } from "../../rules/villagers.js";
import { isSolo } from "../address.js";

const MAX_LISTED = 8;
const STATUS_TEXT = {
  connected: isSolo ? "Solo" : "Online",
  reconnecting: "Reconnecting",
  closed: "Offline",
};

/** Who is here, with the player's own name open to editing. `onRename` gives whether the name was accepted. */
export function Neighbours({ onRename }: { readonly onRename: (name: string) => Promise<boolean> }): ReactNode {
  const { status } = useConnectionStatus();
  const { userId } = usePlayer();
  const name = useKeyedStore(names, userId);
  const others = useGameStore((ctx) =>
    ctx.game.players.ids().flatMap((id) => (id === userId ? [] : { id, name: names.read(ctx, id) })),
  );

  async function commit(box: HTMLInputElement): Promise<void> {
    if (box.value !== name && !(await onRename(box.value))) box.value = name;
  }

  function finishOnKey({ key, currentTarget: box, nativeEvent }: KeyboardEvent<HTMLInputElement>): void {
    if (nativeEvent.isComposing) return;
    if (key === "Escape") box.value = name;
    if (key === "Escape" || key === "Enter") box.blur();
  }

  return (
    <div className="neighbours">
      <h2 className={status}>
        {STATUS_TEXT[status]}
        {!isSolo && ` · ${others.length + 1} here`}
      </h2>
      <label>
        <input
          key={name}
          defaultValue={name}
          maxLength={MAX_NAME_LENGTH}
          onBlur={(event) => commit(event.currentTarget)}
          onKeyDown={finishOnKey}
        />
        <small>Your name</small>
      </label>
      <ul>
        {others.slice(0, MAX_LISTED).map((other) => (
          <li key={other.id}>{other.name}</li>
        ))}
        {others.length > MAX_LISTED && <li>and {others.length - MAX_LISTED} more</li>}
      </ul>
    </div>
  );
}
