import type { ReactNode } from "react";
import { formatCoins } from "../words.js";

export function Coins({ amount }: { readonly amount: number }): ReactNode {
  return (
    <span className="coins">
      <i role="img" aria-label="coins" />
      {formatCoins(amount)}
    </span>
  );
}
