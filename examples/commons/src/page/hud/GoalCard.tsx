import { type ToastQueue, useKeyedStore, usePlayer, useStore } from "@jgengine/react";
import type { ReactNode } from "react";
import { BEACON_STAGES, beacon } from "../../rules/beacon.js";
import { GOALS, progress } from "../../rules/goals.js";
import { useRise } from "./useRise.js";

export function GoalCard({ toasts }: { readonly toasts: ToastQueue }): ReactNode {
  const { done, deeds } = useKeyedStore(progress, usePlayer().userId);
  useRise(done, (by) => {
    const coins = GOALS.slice(done - by, done).reduce((sum, goal) => sum + goal.coins, 0);
    toasts.show(`Well done! You earned ${coins} coins.`, { tone: "success" });
  });
  // A lit beacon takes no more gifts, so the last goal is closed to those who come after.
  const isLit = useStore(beacon).stage === BEACON_STAGES.length;
  const goal = isLit && GOALS.at(done)?.deed === "given" ? undefined : GOALS.at(done);
  const count = goal ? (deeds[goal.deed] ?? 0) : 0;
  return (
    <>
      <h2>{goal ? `Goal ${done + 1} of ${GOALS.length}` : "Every goal is done"}</h2>
      <p className="lead">{goal?.text ?? "The valley is yours to shape."}</p>
      {goal && (
        <div className="meter">
          <progress value={count} max={goal.count} />
          {count}/{goal.count}
        </div>
      )}
    </>
  );
}
