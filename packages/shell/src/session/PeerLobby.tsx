import { type ReactNode, useState } from "react";
import { Notice } from "./Notice.js";
import type { PeerRoom } from "./openWorld.js";
import type { PeerChoice } from "./useSession.js";

/** Asks whether to host a peer-to-peer game, or which one to join. */
export function PeerLobby({ onChoose }: { readonly onChoose: (choice: PeerChoice) => void }): ReactNode {
  const [code, setCode] = useState("");
  return (
    <Notice title="Play with friends">
      <p>
        <button type="button" onClick={() => onChoose({ hosts: true })}>
          Host a game
        </button>
      </p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onChoose({ code });
        }}
      >
        <input
          aria-label="Room code"
          placeholder="Room code"
          value={code}
          onChange={(event) => setCode(event.target.value)}
          autoCapitalize="characters"
          autoComplete="off"
          spellCheck={false}
        />
        <button type="submit" disabled={code.trim() === ""}>
          Join
        </button>
      </form>
    </Notice>
  );
}

/** Shows the code that friends join by. One click selects it. */
export function RoomCode({ room }: { readonly room: PeerRoom }): ReactNode {
  return (
    <div className="jg-room" role="status">
      Room <code>{room.code}</code>
      {!room.isListed && " cannot be joined right now"}
    </div>
  );
}
