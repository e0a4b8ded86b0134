import {
  ConnectionBadge,
  HudCanvas,
  HudPanel,
  SettingsButton,
  Toasts,
  useCurrency,
  useGame,
  useGameStore,
  useStore,
  useToasts,
} from "@jgengine/react";
import { useAction, useActionPrompt } from "@jgengine/shell";
import type { ReactNode } from "react";
import type { game } from "../rules/game.js";
import { LANTERN_COST, lanternsLit } from "../rules/lanterns.js";
import { theme } from "./look.js";

const REFUSALS: Record<string, string> = {
  "insufficient-funds": `A lantern takes ${LANTERN_COST} crystals.`,
  "no-room": "There is no room for a lantern here.",
};

export function Hud(): ReactNode {
  const world = useGame<typeof game.commands>();
  const crystals = useCurrency("crystals");
  const lanterns = useStore(lanternsLit);
  const players = useGameStore((ctx) => ctx.game.players.count());
  const toasts = useToasts();
  const prompt = useActionPrompt("use");

  async function light(): Promise<void> {
    const outcome = await world.run("lightLantern");
    if (!outcome.ok) toasts.show(REFUSALS[outcome.reason] ?? outcome.reason, { tone: "warning" });
  }
  // An action has a key that the player can change, a button on a gamepad, and one on a touch screen.
  useAction("use", light);

  return (
    <HudCanvas theme={theme}>
      <HudPanel id="status" className="status">
        <h1>{document.title}</h1>
        <p>
          Crystals <b>{crystals}</b>
        </p>
        <p>
          Lanterns lit <b>{lanterns}</b>
        </p>
        <p>
          Players <b>{players}</b>
        </p>
      </HudPanel>
      <HudPanel id="menu" anchor="top-right" bare>
        <SettingsButton />
        <ConnectionBadge />
      </HudPanel>
      <HudPanel id="hint" anchor="bottom" className="keys">
        <p>
          Walk with <kbd>WASD</kbd> to gather crystals.
        </p>
      </HudPanel>
      <HudPanel id="light" anchor="bottom" className="keys" bare>
        <button type="button" className="jg-button" onClick={light}>
          <kbd>{prompt?.glyph ?? "This"}</kbd> lights a lantern for {LANTERN_COST}
        </button>
      </HudPanel>
      <HudPanel id="toasts" anchor="top" bare>
        <Toasts queue={toasts} />
      </HudPanel>
    </HudCanvas>
  );
}
