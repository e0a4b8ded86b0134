import { useGameStore } from "@jgengine/react";
import { type ReactNode, useState } from "react";
import { GOODS, type Good } from "../../rules/catalog.js";
import { balance } from "../../rules/purse.js";
import { GoodIcon } from "./GoodIcon.js";
import { useRise } from "./useRise.js";

export function Purse(): ReactNode {
  return (
    <ul className="purse">
      {GOODS.map((good) => (
        <Balance key={good} good={good} />
      ))}
    </ul>
  );
}

function Balance({ good }: { readonly good: Good }): ReactNode {
  const amount = useGameStore((ctx) => balance(ctx, good));
  const [gain, setGain] = useState({ by: 0, serial: 0 });
  useRise(amount, (by) => setGain(({ serial }) => ({ by, serial: serial + 1 })));
  return (
    <li title={good}>
      <GoodIcon good={good} />
      <b>{amount}</b>
      {gain.by > 0 && (
        <span key={gain.serial} className="gain" aria-hidden>
          +{gain.by}
        </span>
      )}
    </li>
  );
}
