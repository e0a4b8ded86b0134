import { useCurrency, useGame, useGameStore, useStore } from "@jgengine/react";
import { useKeyPress } from "@jgengine/shell";
import { type ReactNode, useState } from "react";
import type { game } from "../rules/game.js";
import { LANTERN_COST, lanternsLit } from "../rules/lanterns.js";

const REFUSALS: Record<string, string> = {
  "insufficient-funds": `A lantern takes ${LANTERN_COST} crystals.`,
  "no-room": "There is no room for a lantern here.",
};

export function Hud(): ReactNode {
  const world = useGame<typeof game.commands>();
  const crystals = useCurrency("crystals");
  const lanterns = useStore(lanternsLit);
  const players = useGameStore((ctx) => ctx.game.players.count());
  const [refusal, setRefusal] = useState<string>();

  async function light(): Promise<void> {
    const outcome = await world.run("lightLantern");
    if (outcome.ok) return;
    setRefusal(REFUSALS[outcome.reason] ?? outcome.reason);
    setTimeout(() => setRefusal(undefined), 2500);
  }
  useKeyPress({ KeyE: light });

  return (
    <>
      <section className="panel status">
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
      </section>
      <div className="panel hint" role="status">
        {refusal ?? (
          <>
            Walk with <kbd>WASD</kbd> to gather crystals. <kbd>E</kbd> lights a lantern for {LANTERN_COST}.
          </>
        )}
      </div>
    </>
  );
}
