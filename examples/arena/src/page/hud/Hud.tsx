import { useEntityStat, useGame, useGameStore, useStore } from "@jgengine/react";
import { useInputDevice, useMouseMode } from "@jgengine/shell";
import type { ReactNode } from "react";
import { fighters, isAlive, MAX_HEALTH } from "../../rules/fighters.js";
import { type Frag, winner } from "../../rules/rounds.js";
import { isSpectator } from "../connection.js";
import { Crosshair } from "./Crosshair.js";
import { NetPanel } from "./NetPanel.js";
import { Scoreboard } from "./Scoreboard.js";
import { useRecent } from "./useRecent.js";

const LOW_HEALTH = 35;

function Vitals(): ReactNode {
  const { ctx, userId } = useGame();
  const health = useEntityStat(userId, "health")?.current ?? 0;
  const charge = useGameStore(() => Math.max(0, Math.ceil(fighters.read(ctx, userId).chargedUntil - ctx.time.now())));
  return (
    <div className={health < LOW_HEALTH ? "panel vitals low" : "panel vitals"}>
      <b>{health}</b>
      <progress aria-label="Health" value={health} max={MAX_HEALTH} />
      {charge > 0 && <em>Double damage {charge}</em>}
    </div>
  );
}

/** Clicks go through it to the scene, which takes the mouse. */
function Menu(): ReactNode {
  return (
    <div className="panel menu">
      <h1>Arena</h1>
      <p>Click to {isSpectator ? "look around" : "play"}</p>
      {isSpectator ? (
        <small>
          <kbd>WASD</kbd> fly <kbd>Space</kbd> rise <kbd>Shift</kbd> hurry <kbd>Esc</kbd> menu
        </small>
      ) : (
        <small>
          <kbd>WASD</kbd> move <kbd>Space</kbd> jump <kbd>Shift</kbd> dash <kbd>Click</kbd> fire <kbd>Esc</kbd> menu
          <br />
          Aim for the head. The blue pads throw you up to the double damage.
        </small>
      )}
    </div>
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
    <div className={isIn || isSpectator || mouse === "free" ? "hud" : "hud out"}>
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
        <p className="panel hint">The mouse could not be locked. Drag to look, and fire with F.</p>
      )}
    </div>
  );
}
