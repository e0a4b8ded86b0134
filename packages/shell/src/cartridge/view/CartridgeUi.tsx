import { getOwn, TIME_EPSILON } from "@jgengine/core/internal";
import {
  HudCanvas,
  HudPanel,
  SettingsButton,
  useGame,
  useGameContext,
  useGameStore,
  useHudLayout,
} from "@jgengine/react";
import { type ReactNode, useEffect } from "react";
import type {
  CartridgeConfig,
  CartridgeHudPanelSpec,
  CartridgePanelItem,
  CartridgePanels,
  CartridgeResultLine,
} from "../configTypes.js";
import { status } from "../rules/runState.js";
import type { CartridgeRuntime } from "../runtime.js";
import { formatClock } from "./hudParts.js";
import { STYLES } from "./styles.js";

interface View {
  readonly config: CartridgeConfig;
  readonly cart: CartridgeRuntime;
  readonly panels: CartridgePanels;
}

const STANDARD_HUD: readonly CartridgeHudPanelSpec[] = [
  { id: "vitals", items: [{ kind: "vital", stat: "health", label: "Health", tone: "danger" }, { kind: "xp" }] },
  {
    id: "run",
    anchor: "top-right",
    items: [
      { kind: "timer", label: "Time" },
      { kind: "score", source: "kills", label: "Kills" },
    ],
  },
  { id: "settings", anchor: "top-right", bare: true, items: [{ kind: "component", Component: SettingsButton }] },
  { id: "weapons", anchor: "bottom-right", bare: true, items: [{ kind: "abilityBar", icons: {} }] },
];

const STANDARD_LINES: readonly CartridgeResultLine[] = [
  { label: "Time", source: "time" },
  { label: "Level", source: "level" },
  { label: "Kills", source: "kills", accent: true },
];

/** A cooldown is shown in this many steps, which bounds how often its slot renders. */
const COOLDOWN_STEPS = 4;

export function CartridgeUi(view: View): ReactNode {
  const { hud, name, theme, fonts } = view.config;
  useWatchersCamera(view.cart);
  return (
    <HudCanvas layout={useHudLayout({ storageKey: hud?.storageKey ?? name })} theme={theme} fonts={fonts}>
      <style href="jgengine-cartridge" precedence="jgengine">{`@layer jgengine {${STYLES}}`}</style>
      {(hud?.panels ?? STANDARD_HUD).map(({ items, ...panel }, order) => (
        <HudPanel key={panel.id} order={order} {...panel}>
          <div className="jg-cart-items">
            {items.map((item, i) => (
              <Item key={i} item={item} {...view} />
            ))}
          </div>
        </HudPanel>
      ))}
      <Screen {...view} />
    </HudCanvas>
  );
}

/** One who watches has no avatar, so their camera follows the run's. */
function useWatchersCamera(cart: CartridgeRuntime): void {
  const ctx = useGameContext();
  const playerId = useGameStore(() => cart.run(ctx).playerId);
  useEffect(() => {
    if (playerId === "" || playerId === ctx.player.userId) return;
    ctx.camera.follow(playerId);
    return () => ctx.camera.follow(null);
  }, [ctx, playerId]);
}

function Item({ item, config, cart, panels }: View & { readonly item: CartridgePanelItem }): ReactNode {
  const { win } = config.rules;
  // Only what this item shows, rounded as it shows it, so that it renders no more often than it changes.
  const [value = null, max = null, level = 1] = useGameStore((ctx): (number | null | undefined)[] => {
    const run = cart.run(ctx);
    if (item.kind === "xp") return [run.xp, run.xpToNext, run.level];
    if (item.kind === "score") return [run.kills];
    if (item.kind === "timer") {
      const played = run.playingSeconds + TIME_EPSILON;
      return [win?.kind === "survive" ? Math.max(0, Math.ceil(win.seconds - played)) : Math.floor(played)];
    }
    const stat = item.kind === "vital" ? ctx.scene.entity.stats.get(run.playerId, item.stat) : null;
    return stat ? [Math.ceil(stat.current), stat.max] : [];
  });
  if (item.kind === "component") return <item.Component />;
  if (item.kind === "abilityBar") return <Abilities icons={item.icons} config={config} cart={cart} panels={panels} />;
  if (value === null) return null;
  if (item.kind === "xp") return <panels.Xp level={level ?? 1} xp={value} xpToNext={max} width={item.width} />;
  if (item.kind === "timer") return <panels.Timer label={item.label} seconds={value} />;
  if (item.kind === "score") return <panels.Score label={item.label} value={value} digits={item.digits} />;
  return <panels.Vital label={item.label} value={value} max={max ?? 0} tone={item.tone} width={item.width} />;
}

function Abilities({ icons, config, cart, panels }: View & { readonly icons: Record<string, string> }): ReactNode {
  const slots = useGameStore((ctx) =>
    cart.weaponKit(ctx).map((slot) => {
      const { kind, fxColor } = config.weapons[slot.id];
      const left = kind === "orbit" ? 0 : Math.round(slot.cooldownFraction * COOLDOWN_STEPS) / COOLDOWN_STEPS;
      return { ...slot, cooldownFraction: left, color: fxColor, icon: getOwn(icons, slot.id) ?? [...slot.label][0] };
    }),
  );
  return <panels.AbilityBar slots={slots} />;
}

function Screen({ config, cart, panels }: View): ReactNode {
  const world = useGame();
  const run = cart.run(world.ctx);
  const { phase, isMine, seconds, offers } = useGameStore((ctx) => ({
    phase: run.phase,
    isMine: run.playerId === ctx.player.userId,
    seconds: Math.ceil(run.countdown - TIME_EPSILON),
    offers: run.offers.map((offer) => ({ ...offer, stacks: run.stacks(offer.id) })),
    level: run.offers.length > 0 && run.level,
  }));
  const { screens = {}, flow } = config;
  const send = (command: string, input = {}): void => void world.run(command, input);
  if (phase === "countdown") return <panels.Countdown seconds={seconds} />;
  if (!isMine && !run.outcome) return null;
  if (phase === "start") {
    return <panels.StartScreen title={config.name} {...screens.start} lines={[]} onPress={() => send("begin")} />;
  }
  if (phase === "playing") {
    const title = screens.draft?.title ?? `Level ${run.level}`;
    const choose = (offerId: string): void => send("chooseUpgrade", { offerId });
    return offers.length > 0 && <panels.Draft title={title} offers={offers} onChoose={choose} />;
  }
  const killer = getOwn(config.enemies, status.read(world.ctx).lastHitBy ?? "")?.label;
  const isSlain = phase === "lost" && killer && world.ctx.scene.entity.isDead(run.playerId);
  const { lines = STANDARD_LINES, ...words } = (phase === "won" ? screens.win : screens.lose) ?? {};
  const sources = { kills: run.kills, level: run.level, time: formatClock(run.playingSeconds + TIME_EPSILON) };
  const Ending = phase === "won" ? panels.WinScreen : panels.LoseScreen;
  return (
    <Ending
      title={phase === "won" ? "You win" : "Game over"}
      subtitle={isSlain ? `Felled by ${killer}.` : undefined}
      {...words}
      lines={lines.map((line) => ({ ...line, value: "value" in line ? line.value : sources[line.source] }))}
      onPress={flow?.restart && isMine ? () => send("restart") : undefined}
    />
  );
}
