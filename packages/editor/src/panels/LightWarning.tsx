import { type ReactNode, useCallback } from "react";
import { findCrowdedLights, LIGHT_BUDGET } from "../actions/findCrowdedLights.js";
import { useEditor } from "../useEditor.js";
import { lightsOf } from "./lightsOf.js";
import { useSettled } from "./useSettled.js";

const SECTIONS = ["lights", "objects"] as const;

/** Shows while some place has more lights than can shine, and selects them. */
export function LightWarning(): ReactNode {
  const store = useEditor();
  const budget = store.playable?.presentation.lights.budget ?? LIGHT_BUDGET;
  const find = useCallback(
    () => findCrowdedLights(lightsOf(store.session, store.playable?.config.lights), budget),
    [store, budget],
  );
  const ids = useSettled(SECTIONS, find);
  if (ids.length === 0) return null;

  function show(): void {
    store.session.select(ids);
    store.viewport?.frame();
  }

  return (
    <button type="button" data-tone="warn" title="Select them. Remove some, or raise lights.budget" onClick={show}>
      {ids.length} lights together, and {budget} can shine
    </button>
  );
}
