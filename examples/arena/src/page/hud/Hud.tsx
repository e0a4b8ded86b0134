import {
  deriveJgTheme,
  HudCanvas,
  HudPanel,
  SettingsButton,
  StatBar,
  useEntityStat,
  useGame,
  useGameStore,
  useStore,
} from "@jgengine/react";
import { useInputDevice, useMouseMode } from "@jgengine/shell";
import type { ReactNode } from "react";
import { fighters, isAlive, MAX_HEALTH } from "../../rules/fighters.js";
import { type Frag, winner } from "../../rules/rounds.js";
import { isSpectator } from "../connection.js";
import { Crosshair } from "./Crosshair.js";
import { Menu } from "./Menu.js";
import { NetPanel } from "./NetPanel.js";
import { Scoreboard } from "./Scoreboard.js";
import { useRecent } from "./useRecent.js";

const LOW_HEALTH = 35;
const theme = deriveJgTheme({ surface: "#12142b", accent: "#4ff3ff", success: "#62ff9a", radius: 7 });

function Vitals(): ReactNode {
  const { ctx, userId } = useGame();
  const health = useEntityStat(userId, "health")?.current ?? 0;
  const charge = useGameStore(() => Math.max(0, Math.ceil(fighters.read(ctx, userId).chargedUntil - ctx.time.now())));
  return (
    <HudPanel id="vitals" anchor="bottom-left" className="vitals">
      {charge > 0 && <em>Double damage {charge}</em>}
      <StatBar
        label="Health"
        value={health}
        max={MAX_HEALTH}
        format={String}
        color={`var(--jg-${health < LOW_HEALTH ? "danger" : "success"})`}
      />
    </HudPanel>
  );
}

export function Hud(): ReactNode {
  const { ctx, userId } = useGame();
  const mouse = useMouseMode();
  const { device } = useInputDevice();
  const isIn = useGameStore(() => isAlive(ctx, userId));
  const champion = useStore(winner);
  const [news] = useRecent("frag", 1, ({ by, victim }: Frag) => {
    if (by === userId) return { text: `You fragged ${fighters.read(ctx, victim).name}` };
    return victim === userId ? { text: `${fighters.read(ctx, by).name} fragged you` } : null;
  });
  return (
    <HudCanvas theme={theme} className={isIn || isSpectator || mouse === "free" ? "hud" : "hud out"}>
      <HudPanel id="settings" bare>
        <SettingsButton />
      </HudPanel>
      {isIn && <Crosshair />}
      {isIn && <Vitals />}
      <Scoreboard />
      <NetPanel />
      {champion !== null && <p className="banner">{champion} wins the round</p>}
      {champion === null && news && (
        <p key={news.key} className="banner news">
          {news.text}
        </p>
      )}
      {mouse === "free" && <Menu />}
      {mouse === "drag" && device === "keyboard" && (
        <HudPanel id="hint" anchor="bottom">
          <p>The mouse could not be locked. Drag to look, and fire with F.</p>
        </HudPanel>
      )}
    </HudCanvas>
  );
}
