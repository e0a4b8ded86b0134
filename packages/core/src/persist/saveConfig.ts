import { checkChoice, checkOptions } from "../base/checkOptions.js";
import { MAX_DELAY_MS } from "../base/scheduler.js";

/** Which rows of a command world outlast it: players' profiles, chunks, or both. A live world is saved whole. */
export type SaveScope = "player" | "chunks" | "player+chunks";

/** How a hosted world is saved: not at all, or with changes that nobody waits for stored every `auto`, such as `"5s"`. */
export type SaveConfig = "none" | { readonly auto: string; readonly scope?: SaveScope };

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

/** Whether players' rows are kept as profiles. */
export function saveScopeIncludesPlayer(scope?: SaveScope): boolean {
  return includes(scope, "player");
}

/** Whether a setting stores one kind of row. */
export function saves(save: SaveConfig, kind: "player" | "chunks"): boolean {
  return save !== "none" && includes(save.scope, kind);
}

/** Throws if a kind of world cannot honour a save setting. */
export function checkSaveConfig(save: SaveConfig, world: "live" | "command" = "live"): void {
  if (save === "none") return;
  checkOptions("save", save, ["auto", "scope"]);
  parseSaveAutoMs(save.auto);
  const { scope = "player+chunks" } = save;
  if (world === "live") checkChoice("A live world is saved whole, so save.scope", scope, ["player+chunks"]);
  else checkChoice("save.scope", scope, ["player", "chunks", "player+chunks"]);
}

function includes(scope: SaveScope | undefined, kind: "player" | "chunks"): boolean {
  return (scope ?? "player+chunks").includes(kind);
}
