import type { GameContext } from "@jgengine/core";
import { Listeners } from "../../listeners.js";

/** The stack that a player has picked up. */
export interface HeldStack {
  /** The grid that shows it, by React's id. */
  readonly grid: string;
  readonly inventoryId: string;
  readonly ownerId: string | undefined;
  readonly slot: number;
  readonly itemId: string;
}

interface Hand {
  get(): HeldStack | null;
  set(held: HeldStack | null): void;
  subscribe(listener: () => void): () => void;
}

const hands = new WeakMap<GameContext, Hand>();

/** All the grids of a world share one hand, so that a stack picked up in one can be put down in another. */
export function handOf(ctx: GameContext): Hand {
  const hand = hands.get(ctx) ?? createHand();
  hands.set(ctx, hand);
  return hand;
}

function createHand(): Hand {
  const listeners = new Listeners();
  let held: HeldStack | null = null;
  return {
    get: () => held,
    set(next) {
      held = next;
      listeners.tell();
    },
    subscribe: listeners.add,
  };
}
