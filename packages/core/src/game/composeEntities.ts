import { createEntityBehaviors } from "../ai/behaviors/entityBehaviors.js";
import { checkList } from "../base/checkOptions.js";
import { createKindCheck } from "../gameplay/checkEntries.js";
import { createEntitySteering } from "../movement/entitySteering.js";
import { createEntityRaycast } from "../movement/raycastEntities.js";
import type { Surroundings } from "../movement/slideWalker.js";
import type { GameEvents } from "../sim/gameEvents.js";
import type { Roster } from "../sim/roster.js";
import type { GameContextContent } from "../state/content.js";
import { createEntityStore } from "../state/entityStore.js";
import type { WorldState } from "../state/worldState.js";
import { composeCombat } from "./composeCombat.js";
import type { SceneEntityContext } from "./gameContextTypes.js";

/** What a context's entities are made of. */
interface EntityParts {
  readonly state: WorldState;
  readonly roster: Roster;
  readonly events: GameEvents;
  readonly content: GameContextContent;
  readonly surroundings: Surroundings;
}

/** Makes `ctx.scene.entity`. */
export function composeEntities({ state, roster, events, content, surroundings }: EntityParts): SceneEntityContext {
  const entities = createEntityStore(state, {
    content,
    isJoining: (id) => id === roster.joining,
    isUser: (id) => roster.hasVisited(id),
  });
  const minds = createEntityBehaviors(state);
  const checkKind = createKindCheck(content);
  return {
    ...entities,
    ...minds,
    ...createEntitySteering(entities, surroundings),
    ...composeCombat(entities, events, content, surroundings.solids),
    raycast: createEntityRaycast(state.entities, surroundings),
    update(id, patch) {
      if (patch?.name !== undefined) checkKind(patch.name);
      return entities.update(id, patch);
    },
    spawn(kind, options) {
      checkKind(kind);
      if (!options || !("behaviors" in options)) return entities.spawn(kind, options);
      const { behaviors = [], ...placement } = options;
      const walks = checkList("behaviors", behaviors).filter((behavior) => behavior?.kind !== "decide");
      if (walks.length > 1)
        throw new TypeError(`An entity walks in one way at a time, but has ${walks.length} behaviors that walk.`);
      return state.journal.transact(() => {
        const isKept = options.onExisting !== "replace" && state.entities.slots.has(options.id as string);
        const id = entities.spawn(kind, placement);
        for (const behavior of isKept ? [] : behaviors) minds.behave(id, behavior);
        return id;
      });
    },
  };
}
