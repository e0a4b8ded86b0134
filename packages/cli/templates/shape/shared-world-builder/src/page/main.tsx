import { createConvexBackend, randomConvexPlayerId } from "@jgengine/convex";
import { ConvexReactClient } from "convex/react";
import { type ReactNode, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { GAME_ID } from "../rules/runtime.js";
import { App } from "./World.js";

/** `?player=2` is another guest of the same browser. Where storage is withheld, a guest lasts for one visit. */
function guestId(): string {
  const key = `${GAME_ID}:guest:${new URLSearchParams(location.search).get("player") ?? ""}`;
  try {
    const id = localStorage.getItem(key) ?? randomConvexPlayerId();
    localStorage.setItem(key, id);
    return id;
  } catch {
    return randomConvexPlayerId();
  }
}

function connect(url: string | undefined): ReactNode {
  if (!url) return <p className="jg-gate">VITE_CONVEX_URL is not set. Run `npm run backend`, as README.md says.</p>;
  const client = new ConvexReactClient(url);
  return <App backend={createConvexBackend({ client, gameId: GAME_ID, userId: guestId() })} />;
}

createRoot(document.getElementById("game") as HTMLElement).render(
  <StrictMode>{connect(import.meta.env.VITE_CONVEX_URL)}</StrictMode>,
);
