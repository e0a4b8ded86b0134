// A catalog is a function, so its entries cannot be listed. Each is checked when the first thing of its kind is made.

import { checkChoice, checkFlag, checkList, checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import { namedEntries } from "../codec/namedEntries.js";
import { resolveColliders } from "../movement/colliders/resolveColliders.js";
import type { GameContextContent, GameContextEntityEntry, SlotLayout } from "../state/content.js";
import { checkLayout } from "./items/containers.js";

/** Gives a check that throws, with its path, at a wrong entry of a kind of entity. One that passes is not read again. */
export function createKindCheck(content: GameContextContent): (kind: string) => void {
  const sound = new Set<string>();
  return (kind) => {
    const entry = sound.has(kind) ? null : content.entityById?.(kind);
    if (!entry) return;
    checkEffectRules(kind, entry);
    resolveColliders(entry.colliders, `The colliders of entity "${kind}"`);
    sound.add(kind);
  };
}

/** If a kind has `stats`, its `receive` and `vital` must name those. */
function checkEffectRules(kind: string, { receive, vital, stats }: GameContextEntityEntry): void {
  const checkStat = (path: string, stat: string): string =>
    stats ? checkChoice(path, stat, Object.keys(stats)) : checkString(path, stat);
  if (vital !== undefined) checkStat(`entityById("${kind}").vital`, vital);
  if (receive === undefined) return;
  for (const [effect, rule] of namedEntries(`entityById("${kind}").receive`, receive)) {
    const path = `entityById("${kind}").receive.${effect}`;
    checkOptions(path, rule, ["order", "restores", "scale"]);
    checkFlag(`${path}.restores`, rule.restores);
    checkNumber(`${path}.scale`, rule.scale ?? 1, 0);
    for (const stat of checkList(`${path}.order`, rule.order)) checkStat(`Each of ${path}.order`, stat);
  }
}

/** The slots of a kind of object, if it has any. Wrong ones throw, with their path. */
export function slotLayoutOf(content: GameContextContent, catalogId: string): SlotLayout | undefined {
  const layout = content.objectById?.(catalogId)?.slotInventory;
  return layout && checkLayout(`objectById("${catalogId}").slotInventory`, layout);
}
