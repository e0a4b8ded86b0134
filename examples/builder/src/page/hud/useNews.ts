import type { RuntimePlayerRow } from "@jgengine/core/runtime/snapshot";
import { useEffect, useState } from "react";
import { GOALS } from "../../rules/catalog.js";
import { estateOf } from "../../rules/estate.js";
import { formatCoins } from "../words.js";

export interface News {
  readonly tone: "good" | "bad";
  readonly text: string;
}

const SHOWN_MS = 5000;

/** The line above the toolbar. It tells of earnings while away and of goals by itself. */
export function useNews(player: RuntimePlayerRow): [News | null, (news: News) => void] {
  const [news, announce] = useState<News | null>(() => {
    const earned = Number(player.session?.earnedAway);
    return earned >= 1
      ? { tone: "good", text: `Your town earned ${formatCoins(earned)} coins while you were away.` }
      : null;
  });

  const { goalsReached } = estateOf(player);
  const [goalsTold, setGoalsTold] = useState(goalsReached);
  if (goalsReached > goalsTold) {
    const reward = GOALS.slice(goalsTold, goalsReached).reduce((sum, goal) => sum + goal.reward, 0);
    setGoalsTold(goalsReached);
    announce({ tone: "good", text: `Goal reached! You get ${formatCoins(reward)} coins.` });
  }

  useEffect(() => {
    if (!news) return;
    const timer = setTimeout(() => announce(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [news]);
  return [news, announce];
}
