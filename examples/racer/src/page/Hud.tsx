import { cos, sin } from "@jgengine/core";
import type { RaceStanding } from "@jgengine/core/gameplay";
import {
  ConnectionBadge,
  deriveJgTheme,
  HudCanvas,
  HudPanel,
  SettingsButton,
  useGameStore,
  usePlayer,
} from "@jgengine/react";
import { useActionPrompt, useInputDevice } from "@jgengine/shell";
import type { ReactNode } from "react";
import { drivers, markOf } from "../rules/cars.js";
import { LAPS, race } from "../rules/circuit.js";
import { heat } from "../rules/heats.js";
import { markAt } from "../rules/racingLine.js";
import { CircuitMap } from "./CircuitMap.js";
import { Director } from "./Director.js";

const theme = deriveJgTheme({ surface: "#14171e", accent: "#ffc629", radius: 8 });

function clock(seconds: number, digits: number): string {
  const whole = Number(seconds.toFixed(digits));
  return `${Math.floor(whole / 60)}:${(whole % 60).toFixed(digits).padStart(digits + 3, "0")}`;
}

const ordinal = (place: number): string => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

function Progress({ own, field }: { own: RaceStanding; field: number }): ReactNode {
  const before = own.lapTimes.reduce((sum, time) => sum + time, 0);
  const running = useGameStore((ctx) => clock(own.finishTime ?? Math.max(0, race.elapsed(ctx) - before), 1));
  return (
    <HudPanel id="progress" label="Progress">
      <output className="figure" aria-label="Place">
        {ordinal(own.place)} <small>of {field}</small>
      </output>
      <dl className="times">
        <dt>
          Lap {own.lap}/{LAPS}
        </dt>
        <dd>{running}</dd>
        <dt>Best</dt>
        <dd>{own.lapTimes.length > 0 ? clock(Math.min(...own.lapTimes), 2) : "–"}</dd>
      </dl>
    </HudPanel>
  );
}

function Standings({ standings, isResult }: { standings: readonly RaceStanding[]; isResult: boolean }): ReactNode {
  const { userId } = usePlayer();
  const names = useGameStore((ctx) => standings.map(({ id }) => drivers.read(ctx, id)));
  return (
    <HudPanel id="standings" label="Standings" order={1}>
      <ol className="standings" data-result={isResult}>
        {standings.map(({ id, place, finishTime }, at) => (
          <li key={id} aria-current={id === userId}>
            {place} <i style={{ background: names[at].color }} /> {names[at].name}
            {finishTime !== null && <time>{clock(finishTime, 2)}</time>}
          </li>
        ))}
      </ol>
    </HudPanel>
  );
}

function Speed(): ReactNode {
  const speed = useGameStore((ctx) =>
    Math.round(3.6 * Math.hypot(...(ctx.scene.entity.get(ctx.player.userId)?.velocity ?? [0]))),
  );
  const anchor = useInputDevice().device === "touch" ? "top-left" : "bottom-right";
  return (
    <HudPanel id="speed" anchor={anchor} order={2} label="Speedometer">
      <span className="figure speed" role="img" aria-label={`${speed} km/h`}>
        {speed} <small>km/h</small>
      </span>
    </HudPanel>
  );
}

/** The one thing that the player most needs to know now. */
function Banner({ own }: { own: RaceStanding | undefined }): ReactNode {
  const [big, small] = useGameStore((ctx): string[] => {
    const [elapsed, { endsAt }, body] = [race.elapsed(ctx), heat.read(ctx), ctx.scene.entity.get(ctx.player.userId)];
    const next = endsAt === null ? "" : `Next heat in ${Math.max(0, Math.ceil(endsAt - ctx.time.now()))} s`;
    if (!own || !body) return ["", next || "You join the next heat"];
    if (own.finishTime !== null) return [ordinal(own.place), next];
    if (elapsed < 1) return [elapsed < 0 ? `${Math.ceil(-elapsed)}` : "Go!", ""];
    const { yaw } = markAt(markOf(ctx, own.id, body.position));
    const isBackward = body.velocity[0] * sin(yaw) + body.velocity[2] * cos(yaw) < -5;
    return [isBackward ? "Wrong way" : "", next];
  });
  return (
    <div className="banner" role="status">
      <b>{big}</b>
      {small}
    </div>
  );
}

function Help(): ReactNode {
  const [left, right, go, brake, slide, reset] = [
    useActionPrompt("moveLeft"),
    useActionPrompt("moveRight"),
    useActionPrompt("moveForward"),
    useActionPrompt("moveBack"),
    useActionPrompt("jump"),
    useActionPrompt("reset"),
  ];
  if (useInputDevice().device === "touch") return null;
  return (
    <HudPanel id="help" anchor="bottom-left" label="Controls">
      <div>
        <kbd>
          {left?.glyph} {right?.glyph}
        </kbd>{" "}
        Steer <kbd>{go?.glyph}</kbd> Go <kbd>{brake?.glyph}</kbd> Brake
      </div>
      <div>
        <kbd>{slide?.glyph}</kbd> Slide <kbd>{reset?.glyph}</kbd> Reset
      </div>
    </HudPanel>
  );
}

export function Hud(): ReactNode {
  const { userId } = usePlayer();
  const standings = useGameStore(race.standings);
  const own = standings.find(({ id }) => id === userId);
  return (
    <HudCanvas theme={theme}>
      {own && <Progress own={own} field={standings.length} />}
      {standings.length > 0 && <Standings standings={standings} isResult={own?.finishTime !== null} />}
      <HudPanel id="map" anchor="top-right" bare>
        <CircuitMap />
      </HudPanel>
      <HudPanel id="menu" anchor="top-right" order={1} bare>
        <ConnectionBadge />
        <SettingsButton />
      </HudPanel>
      {own && <Speed />}
      {own && <Help />}
      <Banner own={own} />
      <Director />
    </HudCanvas>
  );
}
