import { GameHost } from "@jgengine/shell";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { playable } from "./playable.js";

// `?player=2` is a second guest in the same browser, and `?solo` plays without the server.
const query = new URLSearchParams(location.search);
const wsUrl = query.has("solo") ? undefined : new URL("ws", location.href).href.replace(/^http/, "ws");

createRoot(document.getElementById("game") as HTMLElement).render(
  <StrictMode>
    <GameHost playable={playable} wsUrl={wsUrl} userId={query.get("player") || undefined} />
  </StrictMode>,
);
