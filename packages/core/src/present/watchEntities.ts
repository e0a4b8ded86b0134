import type { RenderTransform } from "../sim/poseInterpolation.js";
import { DRAW_SLOT, type Sim } from "../sim/simContext.js";
import type { SceneEntity } from "../state/sceneTypes.js";
import { type HasState, STATE } from "../state/worldState.js";

/** A renderer's read of a world's entities, which builds no object for one that only moves. */
export interface EntityWatch {
  /**
   * Visits each entity that came, went (as undefined) or changed in more than its pose, velocity and stats since the last
   * call. The first call visits all.
   */
  follow(visit: (id: string, entity: SceneEntity | undefined, slot: number) => void): void;
  /** Has the next `follow` visit an id, changed or not. */
  touch(id: string): void;
  /** Writes what `ctx.sim.renderTransform` would give, for a slot that `follow` gave since the world last changed. */
  readPose(slot: number, out: RenderTransform): void;
  close(): void;
}

const SPARE_IDS = 1024;

/**
 * Follows a world's entities through its change record, until closed.
 * @capability Draw many entities with my own renderer
 */
export function watchEntities(ctx: HasState & { readonly sim: Pick<Sim<unknown>, typeof DRAW_SLOT> }): EntityWatch {
  const state = ctx[STATE];
  const { entities } = state;
  const changes = state.track();
  for (const id of entities.sorted()) changes.entities.set(id, undefined);
  let limit = SPARE_IDS;
  // A hidden tab draws no frames while its world goes on, so what came and went unseen must not pile up.
  const unsubscribe = state.journal.subscribe(() => {
    if (changes.rows.size > 0) changes.rows.clear();
    if (changes.entities.size <= limit) return;
    for (const [id, before] of changes.entities) if (!before && !entities.slots.has(id)) changes.entities.delete(id);
    limit = 2 * changes.entities.size + SPARE_IDS;
  });
  return {
    follow(visit) {
      const ids = [...changes.entities.keys()];
      changes.clear();
      for (const id of ids) {
        const slot = entities.slots.get(id);
        if (slot === undefined) visit(id, undefined, -1);
        else visit(id, entities.read(slot), slot);
      }
    },
    touch(id) {
      const slot = entities.slots.get(id);
      if (slot !== undefined) changes.entities.set(id, entities.traitsAt(slot));
    },
    readPose: ctx.sim[DRAW_SLOT],
    close() {
      unsubscribe();
      state.untrack(changes);
    },
  };
}
