import { GameHost } from "@jgengine/shell";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { player, wsUrl } from "./address.js";
import { BlueprintProvider } from "./blueprint.js";
import { playable } from "./playable.js";

createRoot(document.getElementById("game") as HTMLElement).render(
  <StrictMode>
    <BlueprintProvider>
      <GameHost playable={playable} wsUrl={wsUrl} userId={player} />
    </BlueprintProvider>
  </StrictMode>,
);
