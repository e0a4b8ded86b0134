import type { RuntimePlayerRow } from "@jgengine/core/runtime/snapshot";
import type { ReactNode } from "react";
import { GOALS } from "../../rules/catalog.js";
import { estateOf } from "../../rules/estate.js";
import { formatCoins } from "../words.js";
import { Coins } from "./Coins.js";
import { Settler } from "./Settler.js";

interface LedgerProps {
  readonly player: RuntimePlayerRow;
  readonly purse: number;
  readonly onHome: () => void;
}

export function Ledger({ player, purse, onHome }: LedgerProps): ReactNode {
  const { income, built, goalsReached } = estateOf(player);
  const cells = player.territoryOwnedCount ?? 0;
  const goal = GOALS.at(goalsReached);
  return (
    <section className="card ledger" aria-label="Your town">
      <header>
        <Settler userId={player.userId} />
        <button type="button" onClick={onHome}>
          Home
        </button>
      </header>
      <p className="purse">
        <Coins amount={purse} />
      </p>
      <p className="quiet">
        +{formatCoins(income)} a minute · {cells} {cells === 1 ? "cell" : "cells"}
      </p>
      <div className="goal">
        <h2>{goal ? `Goal ${goalsReached + 1} of ${GOALS.length}` : "Every goal reached"}</h2>
        {goal && <Coins amount={goal.reward} />}
        <p>{goal?.text ?? "Settle the other islands, and top the board."}</p>
        {goal && <progress aria-label={goal.text} value={built[goal.kind] ?? 0} max={goal.count} />}
      </div>
    </section>
  );
}
