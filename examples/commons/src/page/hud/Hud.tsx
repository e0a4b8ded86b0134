import type { Outcome } from "@jgengine/core";
import { useGame, useGameStore } from "@jgengine/react";
import { useKeyPress } from "@jgengine/shell";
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
import { Neighbours } from "./Neighbours.js";
import { Purse } from "./Purse.js";
import { useToast } from "./useToast.js";

const CONTROLS = [
  ["W A S D", "Walk"],
  ["Shift", "Run"],
  ["Space", "Jump"],
  ["E", "Gather or build"],
  ["X", "Take down"],
  ["Drag", "Look around"],
];

export function Hud(): ReactNode {
  const world = useGame<Commands>();
  const [blueprint, choose] = useBlueprint();
  const [toast, showToast] = useToast();
  const workLabel = useGameStore((ctx) => workAction(ctx, blueprint).label);
  const pickUpLabel = useGameStore((ctx) => pickUpAction(ctx).label);
  const removeLabel = useGameStore((ctx) => removeAction(ctx).label);

  /** Sends a command, shows its refusal if there is one, and gives whether it was done. */
  async function attempt(send: () => Promise<Outcome>): Promise<boolean> {
    // While the link is down a command would wait, and then surprise the player by happening.
    const outcome: Outcome = world.status === "connected" ? await send() : { ok: false, reason: "not connected" };
    if (!outcome.ok) showToast({ tone: "bad", text: outcome.detail ?? `That did not work: ${outcome.reason}.` });
    return outcome.ok;
  }

  async function work(): Promise<void> {
    if ((await attempt(() => workAction(world.ctx, blueprint).run(world))) && blueprint) choose(null);
  }

  const remove = (): Promise<boolean> => attempt(() => removeAction(world.ctx).run(world));
  const pickUp = (): Promise<boolean> => attempt(() => pickUpAction(world.ctx).run(world));
  useKeyPress({ KeyE: work, KeyF: pickUp, KeyX: remove, Escape: () => choose(null) });

  return (
    <div className="hud">
      <div className="goals">
        <GoalCard showToast={showToast} />
        <BeaconCard showToast={showToast} />
        <Bag onDrop={(slot) => attempt(() => world.run("drop", { slot }))} />
      </div>
      <Purse />
      <Neighbours onRename={(name) => attempt(() => world.run("rename", { name }))} />
      <dl className="controls card" aria-label="Controls">
        {CONTROLS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      {!isSolo && <Chat />}
      <div className="dock">
        <div role="status">{toast && <p className={`toast ${toast.tone}`}>{toast.text}</p>}</div>
        <div className="prompts">
          <Prompt keyName="E" label={workLabel} />
          <Prompt keyName="F" label={pickUpLabel} />
          <Prompt keyName="X" label={blueprint ? undefined : removeLabel} />
          <Prompt keyName="Esc" label={blueprint ? "Cancel" : undefined} />
        </div>
        <BuildBar />
      </div>
    </div>
  );
}

function Prompt({ keyName, label }: { readonly keyName: string; readonly label: string | undefined }): ReactNode {
  return (
    label && (
      <span className="prompt">
        <kbd>{keyName}</kbd> {label}
      </span>
    )
  );
}
