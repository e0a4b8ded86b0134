import type { Refusal } from "@jgengine/core";
import type { ReactNode } from "react";
import { Notice } from "./Notice.js";
import { PeerLobby } from "./PeerLobby.js";
import type { Session } from "./useSession.js";

/** Says why the world is not live, and offers what can be done about it. */
export function SessionNotice({ session }: { readonly session: Session }): ReactNode {
  const { state, retry, becomeNewGuest, choose } = session;
  if (state.status === "choosing") return choose && <PeerLobby onChoose={choose} />;
  if (state.status === "connecting") return <Notice title="Connecting…" />;
  if (state.status === "reconnecting") {
    return (
      <div className="jg-banner" role="status">
        Connection lost. Reconnecting…
      </div>
    );
  }
  if (state.status !== "closed") return null;
  const { title, text, action = "Try again", act = retry } = becomeNewGuest ? UNKNOWN_GUEST : explain(state.refusal);
  return (
    <Notice title={title} text={text}>
      <button type="button" onClick={act}>
        {action}
      </button>
      {becomeNewGuest && (
        <button type="button" onClick={becomeNewGuest}>
          Join as a new guest
        </button>
      )}
      {choose && (
        <button type="button" onClick={() => choose()}>
          Host or join another
        </button>
      )}
    </Notice>
  );
}

interface Explanation {
  readonly title: string;
  readonly text: string;
  readonly action?: string;
  readonly act?: () => void;
}

const UNKNOWN_GUEST: Explanation = {
  title: "This server no longer knows you",
  text: "It did not accept the guest that this browser has kept. A new guest starts from nothing.",
};

function explain({ reason, detail }: Refusal): Explanation {
  const text = detail ? `${detail} (${reason})` : `The reason given is "${reason}".`;
  switch (reason) {
    case "displaced":
      return {
        title: "You are playing somewhere else",
        text: "You joined from another tab or device.",
        action: "Play here",
      };
    case "reload-required":
      return { title: "The game has been updated", text, action: "Reload", act: () => location.reload() };
    case "left":
      return { title: "You have left the game", text: "You can come back at any time.", action: "Play again" };
    case "unreachable":
    case "timed-out":
      return { title: "The server cannot be reached", text };
    case "wrong-host":
    case "store-unavailable":
    case "world-unavailable":
    case "server-closing":
      return { title: "The world is not available right now", text };
    case "no-url":
    case "bad-url":
    case "no-backend":
    case "no-webrtc":
      return { title: "Multiplayer is not available", text };
    case "full":
      return { title: "There is no place left", text };
    case "weak-code":
    case "code-taken":
    case "invalid-attributes":
      return { title: "The room could not be made", text };
    case "no-such-room":
      return { title: "There is no such room", text };
    case "host-left":
      return { title: "The host has left", text: "The game ran in their browser, and has ended." };
    case "failed":
      return { title: "The game could not start", text };
    default:
      return { title: "The server refused to let you in", text };
  }
}
