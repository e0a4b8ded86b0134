import { HudPanel, useGame, useGameStore } from "@jgengine/react";
import type { ReactNode } from "react";
import { type Fighter, fighters } from "../../rules/fighters.js";
import { FRAG_LIMIT, type Frag } from "../../rules/rounds.js";
import { FIGHTER_COLORS } from "../look/palette.js";
import { useRecent } from "./useRecent.js";

function Name({ of }: { readonly of: Pick<Fighter, "name" | "kind"> }): ReactNode {
  return <b style={{ color: FIGHTER_COLORS[of.kind] }}>{of.name}</b>;
}

/** The standings, and under them the latest frags. */
export function Scoreboard(): ReactNode {
  const { ctx, userId } = useGame();
  const standings = useGameStore(() =>
    fighters
      .ids(ctx)
      .map((id) => ({ id, ...fighters.read(ctx, id) }))
      .sort((a, b) => b.frags - a.frags || a.deaths - b.deaths),
  );
  const feed = useRecent("frag", 4, ({ by, victim }: Frag) => ({
    by: fighters.read(ctx, by),
    victim: fighters.read(ctx, victim),
  }));
  return (
    <HudPanel id="scores" label="Scores" anchor="top-right" bare className="scores">
      <table className="panel">
        <thead>
          <tr>
            <th>First to {FRAG_LIMIT}</th>
            <th>Frags</th>
            <th>Deaths</th>
          </tr>
        </thead>
        <tbody>
          {standings.map((fighter) => (
            <tr key={fighter.id} className={fighter.id === userId ? "own" : undefined}>
              <td>
                <Name of={fighter} />
              </td>
              <td>{fighter.frags}</td>
              <td>{fighter.deaths}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {feed.map(({ key, by, victim }) => (
        <p key={key} className="panel feed">
          <Name of={by} /> fragged <Name of={victim} />
        </p>
      ))}
    </HudPanel>
  );
}
