import { GameHost } from "@jgengine/shell";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { playable as plain } from "./playable.js";

// A build drops the first branch, and with it the editor and the devtools.
const { Host, playable } = import.meta.env.DEV ? await import("./tools.js") : { Host: GameHost, playable: plain };

createRoot(document.getElementById("game") as HTMLElement).render(
  <StrictMode>
    <Host playable={playable} />
  </StrictMode>,
);
