import type { GameContext, SceneEntity, SceneObject } from "@jgengine/core";
import { checkNumber, checkOptions, checkWhole } from "@jgengine/core/internal";
import { checkFunction, withDefaults } from "../checks.js";

/** Labels over things near the player. Each function is asked after a commit, and gives plain text, or null for none. */
export interface NameTagConfig {
  readonly entity?: (ctx: GameContext, entity: SceneEntity) => string | null;
  readonly object?: (ctx: GameContext, object: SceneObject) => string | null;
  /** Metres from the player. Defaults to 40. */
  readonly range?: number;
  /** The nearest this many entities have theirs shown, and as many objects. Defaults to 64. */
  readonly max?: number;
}

export const noTag = (): null => null;

export function resolveNameTags(config: NameTagConfig = {}): Required<NameTagConfig> {
  checkOptions("nameTags", config, ["entity", "object", "range", "max"]);
  const tags = withDefaults<NameTagConfig>({ entity: noTag, object: noTag, range: 40, max: 64 }, config);
  checkFunction("nameTags.entity", tags.entity);
  checkFunction("nameTags.object", tags.object);
  checkNumber("nameTags.range", tags.range, 0);
  checkWhole("nameTags.max", tags.max, 0, 1000);
  return tags;
}
