import { type ToastQueue, useGameStore, useStore } from "@jgengine/react";
import type { ReactNode } from "react";
import { BEACON_STAGES, beacon } from "../../rules/beacon.js";
import { GOODS } from "../../rules/catalog.js";
import { GoodIcon } from "./GoodIcon.js";
import { useRise } from "./useRise.js";
import { wayHome } from "./wayHome.js";

export function BeaconCard({ toasts }: { readonly toasts: ToastQueue }): ReactNode {
  const { stage, brought } = useStore(beacon);
  useRise(stage, () => toasts.show(`The beacon has risen! Everybody now gathers +${stage}.`, { tone: "success" }));
  const way = useGameStore(wayHome);
  const { name = "The beacon is lit", needs = {} } = BEACON_STAGES.at(stage) ?? {};
  return (
    <>
      <h2>Together: the beacon</h2>
      <p className="lead">{name}</p>
      {way && <p>{way}</p>}
      {GOODS.filter((good) => needs[good]).map((good) => (
        <div key={good} className="meter">
          <GoodIcon good={good} />
          <progress value={brought[good] ?? 0} max={needs[good]} />
          {brought[good] ?? 0}/{needs[good]}
        </div>
      ))}
      <small>{stage > 0 ? `Everybody gathers +${stage}` : "Each stage: all gather +1"}</small>
    </>
  );
}
