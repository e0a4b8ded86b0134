import type { ReactNode } from "react";
import { settlerOf } from "../settlers.js";

export function Settler({ userId }: { readonly userId: string }): ReactNode {
  const { name, color } = settlerOf(userId);
  return (
    <b className="settler">
      <i style={{ background: color }} />
      {name}
    </b>
  );
}
