import { createCues, type EntityCues } from "../gameplay/combat/cues.js";
import { createEffects, type EntityEffects } from "../gameplay/combat/effects.js";
import { raycastObjects } from "../movement/raycast.js";
import type { Solids } from "../movement/solids.js";
import type { GameEvents } from "../sim/gameEvents.js";
import type { GameContextContent } from "../state/content.js";
import type { EntityStore } from "../state/entityStore.js";

/** Makes the effects and cues of `ctx.scene.entity`. */
export function composeCombat(
  entities: EntityStore,
  events: GameEvents,
  content: GameContextContent,
  solids: Solids,
): EntityEffects & EntityCues {
  return {
    ...createEffects(entities, events, content, (ray) => raycastObjects(solids, ray)),
    ...createCues(entities, events),
  };
}
