import { useKeyedStore, usePlayer, useStore } from "@jgengine/react";
import type { ReactNode } from "react";
import { BEACON_STAGES, beacon } from "../../rules/beacon.js";
import { GOALS, progress } from "../../rules/goals.js";
import { useRise } from "./useRise.js";
import type { ShowToast } from "./useToast.js";

export function GoalCard({ showToast }: { readonly showToast: ShowToast }): ReactNode {
  const { done, deeds } = useKeyedStore(progress, usePlayer().userId);
  useRise(done, (by) => {
    const coins = GOALS.slice(done - by, done).reduce((sum, goal) => sum + goal.coins, 0);
    showToast({ tone: "good", text: `Well done! You earned ${coins} coins.` });
  });
  // A lit beacon takes no more gifts, so the last goal is closed to those who come after.
  const isLit = useStore(beacon).stage === BEACON_STAGES.length;
  const goal = isLit && GOALS.at(done)?.deed === "given" ? undefined : GOALS.at(done);
  const count = goal ? (deeds[goal.deed] ?? 0) : 0;
  return (
    <section className="card" aria-label="Your goal">
      <h2>{goal ? `Goal ${done + 1} of ${GOALS.length}` : "Every goal is done"}</h2>
      <p>{goal?.text ?? "The valley is yours to shape."}</p>
      {goal && (
        <div className="meter">
          <progress value={count} max={goal.count} />
          {count}/{goal.count}
        </div>
      )}
    </section>
  );
}
