import { type JoinedSession, useLeaderboard } from "@jgengine/react";
import type { ReactNode } from "react";
import { LEADERBOARD } from "../../rules/runtime.js";
import { formatCoins } from "../words.js";
import { Settler } from "./Settler.js";

export function Leaderboard({
  session,
  userId,
}: {
  readonly session: JoinedSession;
  readonly userId: string;
}): ReactNode {
  const query = { ...LEADERBOARD, serverId: session.serverId, limit: 6 };
  const { data, refusal } = useLeaderboard(session.backend.leaderboards, query, 3000);
  return (
    <section className="card leaderboard" aria-label="Leaderboard">
      <h2>Coins a minute</h2>
      <ol>
        {data?.map((entry) => (
          <li key={entry.userId} aria-current={entry.userId === userId}>
            <Settler userId={entry.userId} />
            <span>{formatCoins(entry.value)}</span>
          </li>
        ))}
      </ol>
      {!data?.length && <p className="quiet">{refusal ? "It cannot be read right now." : "Be the first to build."}</p>}
    </section>
  );
}
