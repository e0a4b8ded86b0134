import type { Vec3 } from "../math/vec3.js";
import { captureState } from "../sim/captureState.js";
import type { Row, SnapshotParts } from "../sim/snapshotParts.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";
import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";
import { type Interest, VIEW_SPAN } from "./interest.js";

/** The id of the entity that a viewer looks out from, if it can have one. */
export function avatarOf(state: WorldState, viewer: SnapshotViewer | undefined): string | undefined {
  return viewer === undefined || viewer.role === "spectator" ? undefined : state.bodyOf(viewer.userId);
}

/** The part of a world that a viewer may be sent. Without a viewer, that is all that is public. */
export function captureView(state: WorldState, interest: Interest, viewer?: SnapshotViewer): SnapshotParts {
  const { entities, objects } = state;
  const avatarId = avatarOf(state, viewer);
  const avatar = avatarId === undefined ? undefined : entities.slots.get(avatarId);
  const [x, , z] = avatar === undefined ? (viewer?.viewpoint ?? [0, 0, 0]) : entities.positionAt(avatar);
  const origin = interest.keyAt(x, z);
  const shape = interest.shapeAt(x, z);
  const inView = (position: Vec3): boolean => interest.sees(origin, shape, interest.keyAt(position[0], position[2]));
  const [minX, minZ, maxX, maxZ] = interest.boundsOf(origin, VIEW_SPAN >> 1);

  const entityIds: string[] = [];
  for (let i = entities.grid.search(minX, minZ, maxX, maxZ) - 1; i >= 0; i--) {
    const slot = entities.grid.found[i];
    const seen = !entities.traitsAt(slot).hidden && inView(entities.positionAt(slot));
    if ((seen && state.filter?.shows(slot, viewer) !== false) || slot === avatar) entityIds.push(entities.idAt(slot));
  }

  function rowsOf(table: Table): Row[] {
    if (table === objects) {
      return objects
        .within(minX, minZ, maxX, maxZ)
        .filter(({ position }) => inView(position))
        .map((object) => [object.instanceId, object]);
    }
    if (table.audience === "all") return table.entries();
    const isOwner = table.audience === "owner" && viewer !== undefined && table.has(viewer.userId);
    return isOwner ? [[viewer.userId, table.get(viewer.userId)]] : [];
  }

  return captureState(state, { entityIds: entityIds.sort(), rowsOf });
}
