import { useGame } from "@jgengine/react";
import { useControls } from "@jgengine/shell";
import type { ReactNode } from "react";
import { feetOf } from "../../rules/fighters.js";
import type { Shot } from "../../rules/shooting.js";
import { useRecent } from "./useRecent.js";

/** The crosshair, a marker for each hit that the host confirms, and an arc toward whoever hits the player. */
export function Crosshair(): ReactNode {
  const { ctx, userId } = useGame();
  const controls = useControls();
  const hits = useRecent("shot", 1, (shot: Shot) => (shot.by === userId && shot.victim !== null ? shot : null));
  const wounds = useRecent("shot", 3, ({ by, victim }: Shot) => {
    if (victim !== userId) return null;
    const { origin, direction } = controls.aim();
    const [x, , z] = feetOf(ctx, by);
    return { bearing: Math.atan2(direction[0], direction[2]) - Math.atan2(x - origin[0], z - origin[2]) };
  });
  return (
    <div className="sights">
      {wounds.map(({ key, bearing }) => (
        <div key={key} className="wound">
          <i style={{ rotate: `${bearing}rad` }} />
        </div>
      ))}
      <i className="crosshair" />
      {hits.map(({ key, isHeadshot }) => (
        <i key={key} className={isHeadshot ? "hit-marker head" : "hit-marker"} />
      ))}
    </div>
  );
}
