import { JoinGate, type SessionBackend, useServerSession } from "@jgengine/react";
import { type ReactNode, StrictMode, useEffect } from "react";
import { createRoot } from "react-dom/client";
import { GAME_ID } from "../rules/runtime.js";
import { connect, keepGuest } from "./connection.js";
import { Islands } from "./Islands.js";

const CONVEX_URL: string | undefined = import.meta.env.VITE_CONVEX_URL;

type Connect = () => SessionBackend & { readonly token?: string };

function App({ backend }: { readonly backend: Connect }): ReactNode {
  const session = useServerSession({ backend, gameId: GAME_ID });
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
        reason === "unauthorized" &&
        !CONVEX_URL && (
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

function start(backend: Connect): void {
  createRoot(document.getElementById("game") as HTMLElement).render(
    <StrictMode>
      <App backend={backend} />
    </StrictMode>,
  );
}

// A build without the variable has none of Convex in it.
if (CONVEX_URL) void import("./convexConnection.js").then(({ connectorTo }) => start(connectorTo(CONVEX_URL)));
else start(connect);
