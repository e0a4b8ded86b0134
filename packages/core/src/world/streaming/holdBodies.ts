import type { Vec3 } from "../../math/vec3.js";
import type { Stage } from "../../sim/step.js";
import { chunkKeyAt } from "../../state/chunks.js";
import type { WorldState } from "../../state/worldState.js";
import { streamTables } from "./streamTables.js";

/**
 * The stages that undo a player's move into or within a chunk that has not come from the store. Its floors and walls are
 * not there yet, so they would fall or walk through them.
 */
export function holdBodies(state: WorldState, bodyIds: () => readonly string[]): Stage<unknown>[] {
  const { entities } = state;
  const { loaded, paged } = streamTables(state);
  // It is filled and read within one step.
  const before = new Map<string, Vec3>();

  function note(): void {
    before.clear();
    for (const id of paged.size > 0 ? bodyIds() : []) {
      const slot = entities.slots.get(id);
      if (slot !== undefined) before.set(id, entities.positionAt(slot));
    }
  }

  function hold(): void {
    for (const [id, from] of before) {
      const slot = entities.slots.get(id);
      if (slot === undefined) continue;
      const to = entities.positionAt(slot);
      if (from.every((value, axis) => value === to[axis]) || loaded.has(chunkKeyAt(to))) continue;
      entities.setPose(slot, ...from, entities.view(slot).rotationY);
      entities.setVelocity(slot, 0, 0, 0);
    }
  }

  return [
    { id: "streaming", phase: "beforeMovement", run: note },
    { id: "streaming", phase: "afterMovement", run: hold },
  ];
}
