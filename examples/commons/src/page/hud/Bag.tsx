import { useInventory } from "@jgengine/react";
import type { ReactNode } from "react";
import type { Good } from "../../rules/catalog.js";
import { GoodIcon } from "./GoodIcon.js";

export function Bag({ onDrop }: { readonly onDrop: (slot: number) => void }): ReactNode {
  const slots = useInventory("bag").map((stack, slot) => ({ stack, slot }));
  return (
    <section className="bag card" aria-label="Your bag">
      <h2>Bag · click to put down</h2>
      {slots.map(({ stack, slot }) => (
        <button
          key={slot}
          type="button"
          className="slot"
          disabled={!stack}
          aria-label={stack ? `Put down ${stack.count} ${stack.itemId}` : "Empty slot"}
          onClick={() => onDrop(slot)}
          // A button that kept the focus after a click would take Space away from jumping.
          onMouseDown={(event) => event.preventDefault()}
        >
          {stack && <GoodIcon good={stack.itemId as Good} />}
          {stack && <b>{stack.count}</b>}
        </button>
      ))}
    </section>
  );
}
