import { GameHost } from "@jgengine/shell";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { playable as plain } from "./playable.js";

// A build drops the first branch, and with it the editor and the devtools.
const { Host, playable } = import.meta.env.DEV ? await import("./tools.js") : { Host: GameHost, playable: plain };

// `?player=2` is a second guest in the same browser, and `?solo` plays without the server.
const query = new URLSearchParams(location.search);
const wsUrl = query.has("solo") ? undefined : new URL("ws", location.href).href.replace(/^http/, "ws");

createRoot(document.getElementById("game") as HTMLElement).render(
  <StrictMode>
    <Host playable={playable} wsUrl={wsUrl} userId={query.get("player") || undefined} />
  </StrictMode>,
);
