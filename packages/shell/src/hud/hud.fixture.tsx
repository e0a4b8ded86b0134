// A game that is only a HUD, with most parts. It leaves its world on `window`.
import {
  HudCanvas,
  HudPanel,
  InventoryGrid,
  Minimap,
  SettingsButton,
  StatBar,
  Toasts,
  useCurrency,
  useGame,
  useHudLayout,
  useToasts,
} from "@jgengine/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { defineGame, GameHost } from "../index.js";

function Hud() {
  const world = useGame();
  const toasts = useToasts();
  Object.assign(window, { world, toasts });
  return (
    <HudCanvas layout={useHudLayout({ storageKey: "idle" })}>
      <HudPanel id="gold" label="Gold">
        <StatBar label="Mined" value={useCurrency("gold")} max={10} />
      </HudPanel>
      <HudPanel id="menu" bare>
        <SettingsButton />
      </HudPanel>
      <HudPanel id="toasts" anchor="top" bare>
        <Toasts queue={toasts} />
      </HudPanel>
      <HudPanel id="map" anchor="top-right" bare>
        {useCurrency("gold") > 0 && <Minimap radius={10} rotate entity={() => ({ color: "#f00", size: 12 })} />}
      </HudPanel>
      <HudPanel id="bag" anchor="bottom">
        <InventoryGrid inventoryId="bag" columns={9} onMove={(move) => world.run("move", move)} />
      </HudPanel>
    </HudCanvas>
  );
}

const playable = defineGame({
  name: "idle",
  presentation: "hud",
  input: { mine: ["KeyM"] },
  inventories: { bag: { slots: 9 } },
  commands: {
    mine: { apply: (ctx) => ctx.game.economy.grant(ctx.player.userId, "gold", 1) },
    move: { apply: (ctx, move) => ctx.player.inventory.move("bag", move.fromSlot, "bag", move.toSlot) },
  },
  loop: {
    onNewPlayer(ctx, { userId }) {
      // It faces +X, so the orc at +Z is on its right.
      ctx.scene.entity.spawn("hero", { id: userId, rotationY: Math.PI / 2 });
      ctx.scene.entity.spawn("orc", { position: [0, 0, 5] });
      ctx.player.inventory.put("bag", "ore");
    },
  },
  GameUI: Hud,
});

createRoot(document.getElementById("game")).render(
  <StrictMode>
    <GameHost playable={playable} />
  </StrictMode>,
);
