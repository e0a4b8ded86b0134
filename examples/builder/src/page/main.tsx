import { JoinGate, useServerSession } from "@jgengine/react";
import { type ReactNode, StrictMode, useEffect } from "react";
import { createRoot } from "react-dom/client";
import { GAME_ID } from "../rules/runtime.js";
import { connect, keepGuest } from "./connection.js";
import { Islands } from "./Islands.js";

function App(): ReactNode {
  const session = useServerSession({ backend: connect, gameId: GAME_ID });
  const token = session.status === "joined" ? session.backend.token : undefined;
  useEffect(() => void (token && keepGuest(token)), [token]);

  function startAfresh(): void {
    keepGuest(undefined);
    session.retry();
  }

  return (
    <JoinGate
      session={session}
      renderActions={({ reason }) =>
        reason === "unauthorized" && (
          <button type="button" onClick={startAfresh}>
            Start again as a new guest
          </button>
        )
      }
    >
      {(joined) => <Islands session={joined} />}
    </JoinGate>
  );
}

createRoot(document.getElementById("game") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
