import { GameHost } from "@jgengine/shell";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { playable } from "./playable.js";

createRoot(document.getElementById("game") as HTMLElement).render(
  <StrictMode>
    <GameHost playable={playable} />
  </StrictMode>,
);
