// A catalog is a function, so its entries cannot be listed. Each is checked when the first thing of its kind is made.

import { checkChoice, checkFlag, checkList, checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import { namedEntries } from "../codec/namedEntries.js";
import type { GameContextContent, SlotLayout } from "../state/content.js";
import { checkLayout } from "./items/containers.js";

/** Throws, with its path, at a wrong `receive` or `vital` of a kind of entity. If it has `stats`, they must name those. */
export function checkEffectRules(content: GameContextContent, kind: string): void {
  const { receive, vital, stats } = content.entityById?.(kind) ?? {};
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
