import { checkChoice, checkOptions } from "../base/checkOptions.js";
import { MAX_DELAY_MS } from "../base/scheduler.js";

/** How a hosted world is saved: not at all, or with changes that nobody waits for stored every `auto`, such as `"5s"`. */
export type SaveConfig = "none" | { readonly auto: string; readonly scope?: "player+chunks" };

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** The milliseconds in a duration such as `"500ms"`, `"5s"`, `"2m"` or `"1h"`. Anything else throws. */
export function parseSaveAutoMs(auto: string): number {
  const match = /^(\d+(?:\.\d+)?) ?(ms|s|m|h)$/.exec(String(auto).trim());
  const ms = match ? Number(match[1]) * UNIT_MS[match[2]] : NaN;
  if (ms <= MAX_DELAY_MS) return ms;
  throw new TypeError(
    `save.auto must be like "500ms", "5s", "2m" or "1h", and under 24 days, not ${JSON.stringify(auto)}.`,
  );
}

/** Throws if a live world cannot honour a save setting. */
export function checkSaveConfig(save: SaveConfig): void {
  if (save === "none") return;
  checkOptions("save", save, ["auto", "scope"]);
  parseSaveAutoMs(save.auto);
  checkChoice("A live world is saved whole, so save.scope", save.scope ?? "player+chunks", ["player+chunks"]);
}
