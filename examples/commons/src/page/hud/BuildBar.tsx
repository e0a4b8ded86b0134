import { useGameStore } from "@jgengine/react";
import { useAction } from "@jgengine/shell";
import type { ReactNode } from "react";
import { BUILDING_KINDS, BUILDINGS, type BuildingKind, GOODS } from "../../rules/catalog.js";
import { HARVEST_SECONDS } from "../../rules/holdings.js";
import { balance, describeBundle } from "../../rules/purse.js";
import { useBlueprint } from "../blueprint.js";
import { GoodIcon } from "./GoodIcon.js";
import { Key } from "./Prompt.js";

const EFFECTS: Partial<Record<BuildingKind, string>> = {
  campfire: "Gather +1 nearby",
  garden: `2 berries every ${HARVEST_SECONDS} s, 4 by water`,
  windmill: "Doubles yields nearby",
};

export function BuildBar({ onChoose }: { readonly onChoose: () => void }): ReactNode {
  return (
    <div className="build-bar">
      {BUILDING_KINDS.map((kind) => (
        <BuildButton key={kind} kind={kind} onChoose={onChoose} />
      ))}
    </div>
  );
}

function BuildButton({ kind, onChoose }: { readonly kind: BuildingKind; readonly onChoose: () => void }): ReactNode {
  const [chosen, choose] = useBlueprint();
  const { cost, produce = {} } = BUILDINGS[kind];
  const lacking = useGameStore((ctx) => GOODS.filter((good) => balance(ctx, good) < (cost[good] ?? 0)));
  function toggle(): void {
    choose(chosen === kind ? null : kind);
    onChoose();
  }
  useAction(kind, toggle);
  return (
    <button type="button" aria-pressed={chosen === kind} onClick={toggle}>
      <strong>
        <Key action={kind} /> {kind}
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
