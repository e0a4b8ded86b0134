import type { Outcome } from "@jgengine/core";
import {
  deriveJgTheme,
  HudCanvas,
  HudPanel,
  SettingsButton,
  Toasts,
  useGame,
  useGameStore,
  useToasts,
} from "@jgengine/react";
import type { ReactNode } from "react";
import type { Commands } from "../../rules/game.js";
import { isSolo } from "../address.js";
import { useBlueprint } from "../blueprint.js";
import { pickUpAction, removeAction, workAction } from "./actions.js";
import { Bag } from "./Bag.js";
import { BeaconCard } from "./BeaconCard.js";
import { BuildBar } from "./BuildBar.js";
import { Chat } from "./Chat.js";
import { GoalCard } from "./GoalCard.js";
import { Help } from "./Help.js";
import { Neighbours } from "./Neighbours.js";
import { Prompt } from "./Prompt.js";
import { Purse } from "./Purse.js";
import { DRAWERS, useDrawers } from "./useDrawers.js";

const theme = deriveJgTheme({ surface: "#fffaee", text: "#43352a", accent: "#2f7039", danger: "#c2412d" });

export function Hud(): ReactNode {
  const world = useGame<Commands>();
  const [blueprint, choose] = useBlueprint();
  const toasts = useToasts(2);
  const { isSmall, open, setOpen, place } = useDrawers();
  const workLabel = useGameStore((ctx) => workAction(ctx, blueprint).label);
  const pickUpLabel = useGameStore((ctx) => pickUpAction(ctx).label);
  const removeLabel = useGameStore((ctx) => removeAction(ctx).label);

  /** Sends a command, shows its refusal if there is one, and gives whether it was done. */
  async function attempt(send: () => Promise<Outcome>): Promise<boolean> {
    // While the link is down a command would wait, and then surprise the player by happening.
    const outcome: Outcome = world.status === "connected" ? await send() : { ok: false, reason: "not connected" };
    if (!outcome.ok) toasts.show(outcome.detail ?? `That did not work: ${outcome.reason}.`, { tone: "danger" });
    return outcome.ok;
  }

  async function work(): Promise<void> {
    if ((await attempt(() => workAction(world.ctx, blueprint).run(world))) && blueprint) choose(null);
  }

  const remove = (): Promise<boolean> => attempt(() => removeAction(world.ctx).run(world));
  const pickUp = (): Promise<boolean> => attempt(() => pickUpAction(world.ctx).run(world));

  return (
    <HudCanvas theme={theme} className={isSmall ? "hud small" : "hud"}>
      <HudPanel id="purse" label="Your goods" anchor={isSmall ? "top-left" : "top"}>
        <Purse />
      </HudPanel>
      <HudPanel id="goal" label="Your goal" order={1} className="card">
        <GoalCard toasts={toasts} />
      </HudPanel>
      <HudPanel id="beacon" label="The valley's goal" order={2} className="card" {...place("Beacon", "top-left")}>
        <BeaconCard toasts={toasts} />
      </HudPanel>
      <HudPanel id="bag" label="Your bag" order={3} className="card" {...place("Bag", "top-left")}>
        <Bag onDrop={(slot) => attempt(() => world.run("drop", { slot }))} />
      </HudPanel>
      <HudPanel id="settings" anchor="top-right" bare>
        <SettingsButton />
      </HudPanel>
      <HudPanel id="neighbours" label="Who is here" order={2} className="card" {...place("People", "top-right")}>
        <Neighbours onRename={(name) => attempt(() => world.run("rename", { name }))} />
      </HudPanel>
      {!isSolo && (
        <HudPanel id="chat" order={1} className="card" {...place("People", "bottom-right")}>
          <Chat onOpen={() => setOpen("People")} />
        </HudPanel>
      )}
      {!isSmall && <Help />}
      {isSmall && (
        <HudPanel id="drawers" anchor="top-right" order={1} bare className="drawers">
          {DRAWERS.map((name) => (
            <button
              key={name}
              type="button"
              className={name === open ? "jg-button jg-primary" : "jg-button"}
              aria-expanded={name === open}
              onClick={() => setOpen(name === open ? null : name)}
            >
              {name}
            </button>
          ))}
        </HudPanel>
      )}
      <HudPanel id="build" order={1} bare {...place("Build", "bottom")}>
        <BuildBar onChoose={() => setOpen(null)} />
      </HudPanel>
      <HudPanel id="prompts" anchor="bottom" order={4} bare className="prompts">
        <Prompt action="work" label={workLabel} onPress={work} />
        <Prompt action="collect" label={pickUpLabel} onPress={pickUp} />
        <Prompt action="takeDown" label={blueprint ? undefined : removeLabel} onPress={remove} />
        <Prompt action="cancel" label={blueprint ? "Cancel" : undefined} onPress={() => choose(null)} />
      </HudPanel>
      <HudPanel id="toasts" anchor={isSmall ? "top-left" : "top"} order={1} bare>
        <Toasts queue={toasts} />
      </HudPanel>
    </HudCanvas>
  );
}
