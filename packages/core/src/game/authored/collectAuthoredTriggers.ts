import type { TriggerDefinition } from "../../gameplay/places/defineTriggers.js";
import type { EditorDocument } from "../scene/editorDocument.js";
import { requireDocument } from "../scene/parseEditorDocument.js";
import { volumeRegion } from "./volumeRegion.js";

/**
 * The volumes of kind "trigger" by id, for `defineTriggers`. Each takes `roles`, `kinds` and `once` from its `meta`.
 * @capability Make triggers of a scene's volumes
 */
export function collectAuthoredTriggers(document: EditorDocument, kind = "trigger"): Record<string, TriggerDefinition> {
  const volumes = requireDocument("collectAuthoredTriggers", document).volumes.filter((volume) => volume.kind === kind);
  return Object.fromEntries(
    volumes.map((volume) => {
      const { roles, kinds, once } = (volume.meta ?? {}) as Partial<TriggerDefinition>;
      return [volume.id, { region: volumeRegion(volume), roles, kinds, once }];
    }),
  );
}
