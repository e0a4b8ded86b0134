import type { PartContext } from "../gameplay/partContext.js";
import type { EntitySteering } from "../movement/entitySteering.js";
import type { HasSurroundings } from "../movement/slideWalker.js";

/** What the AI parts need of a world. A `GameContext` is one. */
export type AiContext = PartContext &
  HasSurroundings & {
    readonly scene: { readonly entity: EntitySteering & { isDead(id: string): boolean } };
  };
