import { useInventory } from "@jgengine/react";
import type { ReactNode } from "react";
import type { Good } from "../../rules/catalog.js";
import { GoodIcon } from "./GoodIcon.js";

export function Bag({ onDrop }: { readonly onDrop: (slot: number) => void }): ReactNode {
  const slots = useInventory("bag").map((stack, slot) => ({ stack, slot }));
  return (
    <div className="bag">
      <h2>Bag · press to put down</h2>
      {slots.map(({ stack, slot }) => (
        <button
          key={slot}
          type="button"
          className="slot"
          disabled={!stack}
          aria-label={stack ? `Put down ${stack.count} ${stack.itemId}` : "Empty slot"}
          onClick={() => onDrop(slot)}
        >
          {stack && <GoodIcon good={stack.itemId as Good} />}
          {stack && <b>{stack.count}</b>}
        </button>
      ))}
    </div>
  );
}
