import type { EntitySteering } from "../../movement/entitySteering.js";
import type { ObjectRay, SceneRaycastHit } from "../../movement/raycast.js";
import type { EntityRay, EntityRaycastHit } from "../../movement/raycastEntities.js";
import type { GameEvents } from "../../sim/gameEvents.js";
import type { EntityStore } from "../../state/entityStore.js";
import type { HasState } from "../../state/worldState.js";
import type { EntityEffects } from "./effects.js";

/** What abilities, projectiles and targeting need of a context. */
export interface CombatContext extends HasState {
  readonly scene: {
    readonly entity: EntityStore &
      EntitySteering &
      EntityEffects & { raycast(ray: EntityRay): EntityRaycastHit | null };
    readonly object: { raycast(ray: ObjectRay): SceneRaycastHit | null };
  };
  readonly game: { readonly events: GameEvents; readonly players: { has(userId: string): boolean } };
  readonly time: { now(): number };
  readonly world: { groundHeightAt(x: number, z: number, y?: number): number };
}
