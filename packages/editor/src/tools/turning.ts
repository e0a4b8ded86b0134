import {
  applyRotationPolicy,
  headingToRotationY,
  type PlacementRotationPolicy,
  rotationYToHeading,
} from "@jgengine/core/scene/assetSpace";
import type { EditorStore } from "../editorStore.js";

/** How the objects of a catalog id may be turned. */
export function policyOf(store: EditorStore, catalogId: string): PlacementRotationPolicy | undefined {
  const listed = store.get().assets.find(({ id }) => id === catalogId);
  const space =
    store.session.section("assets").find(({ id }) => id === catalogId)?.space ??
    listed?.space ??
    store.playable?.game.assets?.resolve(catalogId)?.space;
  return space?.rotation;
}

/** The nearest yaw that a policy allows. */
export function allowedYaw(policy: PlacementRotationPolicy | undefined, rotationY: number): number {
  return headingToRotationY(applyRotationPolicy(policy, rotationYToHeading(rotationY)));
}

/** The least turn that suits all of some policies, in radians: 0 if any will do, and null if one allows none. */
export function leastTurn(policies: readonly (PlacementRotationPolicy | undefined)[]): number | null {
  let degrees = 0;
  for (const policy of policies) {
    if (policy?.mode === "locked") return null;
    if (policy?.mode === "snap") degrees = Math.max(degrees, policy.snapDegrees);
  }
  return (degrees * Math.PI) / 180;
}

/** `leastTurn` of the objects among some items. */
export function leastTurnOf(store: EditorStore, ids: readonly string[]): number | null {
  const kinds = new Set<string>();
  for (const id of ids) {
    const entry = store.session.get(id);
    if (entry?.section === "objects") kinds.add(entry.item.catalogId);
  }
  return leastTurn([...kinds].map((kind) => policyOf(store, kind)));
}

export const NO_TURNING = { text: "The rotation policy of this asset keeps it from turning.", isError: true };
