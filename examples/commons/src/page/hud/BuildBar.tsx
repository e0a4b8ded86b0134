import { useGameStore } from "@jgengine/react";
import { useKeyPress } from "@jgengine/shell";
import type { ReactNode } from "react";
import { HARVEST_SECONDS } from "../../rules/building.js";
import { BUILDING_KINDS, BUILDINGS, type BuildingKind, GOODS } from "../../rules/catalog.js";
import { balance, describeBundle } from "../../rules/purse.js";
import { useBlueprint } from "../blueprint.js";
import { GoodIcon } from "./GoodIcon.js";

const EFFECTS: Partial<Record<BuildingKind, string>> = {
  campfire: "Gather +1 nearby",
  windmill: "Doubles yields nearby",
};

export function BuildBar(): ReactNode {
  return (
    <div className="build-bar">
      {BUILDING_KINDS.map((kind, index) => (
        <BuildButton key={kind} kind={kind} digit={index + 1} />
      ))}
    </div>
  );
}

function BuildButton({ kind, digit }: { readonly kind: BuildingKind; readonly digit: number }): ReactNode {
  const [chosen, choose] = useBlueprint();
  const { cost, produce = {} } = BUILDINGS[kind];
  const lacking = useGameStore((ctx) => GOODS.filter((good) => balance(ctx, good) < (cost[good] ?? 0)));
  const toggle = (): void => choose(chosen === kind ? null : kind);
  useKeyPress({ [`Digit${digit}`]: toggle });
  return (
    <button
      type="button"
      className="card"
      aria-pressed={chosen === kind}
      onClick={toggle}
      // A button that kept the focus after a click would take Space away from jumping.
      onMouseDown={(event) => event.preventDefault()}
    >
      <strong>
        <kbd>{digit}</kbd> {kind}
      </strong>
      <span className="cost">
        {GOODS.filter((good) => cost[good]).map((good) => (
          <span key={good} className={lacking.includes(good) ? "lacking" : undefined}>
            <GoodIcon good={good} />
            {cost[good]}
          </span>
        ))}
      </span>
      <small>{EFFECTS[kind] ?? `${describeBundle(produce)} every ${HARVEST_SECONDS} s`}</small>
    </button>
  );
}
