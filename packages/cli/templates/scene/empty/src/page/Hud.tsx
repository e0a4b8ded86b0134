import { ConnectionBadge, HudCanvas, HudPanel, SettingsButton } from "@jgengine/react";
import type { ReactNode } from "react";
import { theme } from "./look.js";

export function Hud(): ReactNode {
  return (
    <HudCanvas theme={theme}>
      <HudPanel id="status" className="status">
        <h1>{document.title}</h1>
      </HudPanel>
      <HudPanel id="menu" anchor="top-right" bare>
        <SettingsButton />
        <ConnectionBadge />
      </HudPanel>
      <HudPanel id="hint" anchor="bottom" className="keys">
        <p>
          Walk with <kbd>WASD</kbd>, jump with <kbd>Space</kbd>, and drag to look around.
        </p>
      </HudPanel>
    </HudCanvas>
  );
}
