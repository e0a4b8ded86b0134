import type { ScenePlacement } from "@jgengine/core/scene";
import { withAsset } from "../withAsset.js";
import { spotAt, standingAt } from "./places.js";
import type { Pointer, Stage, Tool } from "./tool.js";
import { allowedYaw, leastTurn, NO_TURNING, policyOf } from "./turning.js";

/** Puts the chosen asset down at each click, where its ghost stands. */
export function placeTool(stage: Stage): Tool {
  const { store } = stage;
  let yaw = 0;
  let last: Pointer | null = null;

  function placementAt(pointer: Pointer | null): Omit<ScenePlacement, "id"> | null {
    const catalogId = store.get().asset;
    const spot = pointer && spotAt(stage, pointer);
    if (catalogId === null || !spot) return null;
    const rotationY = allowedYaw(policyOf(store, catalogId), yaw);
    return { catalogId, ...standingAt(spot), ...(rotationY !== 0 && { rotationY }) };
  }

  function hover(pointer: Pointer | null): void {
    last = pointer;
    stage.showGhost(placementAt(pointer));
  }

  return {
    hover,
    drag: hover,
    release(pointer) {
      if (store.get().asset === null)
        return store.set({ notice: { text: "Choose an asset to place.", isError: true } });
      const item = placementAt(pointer);
      if (!item) return;
      const placed = store.run(withAsset(store, item.catalogId, { type: "add", section: "objects", item }));
      if (placed.ok) store.session.select(placed.created);
      hover(null);
    },
    key({ code, shiftKey }) {
      const { asset, snap } = store.get();
      if (code !== "KeyR" || asset === null) return false;
      const policy = policyOf(store, asset);
      const least = leastTurn([policy]);
      if (least === null) store.set({ notice: NO_TURNING });
      else yaw = allowedYaw(policy, yaw) + (shiftKey ? -1 : 1) * (least || snap.rotate);
      hover(last);
      return true;
    },
    dispose: () => stage.showGhost(null),
  };
}
