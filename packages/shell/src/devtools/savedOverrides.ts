import { devtools, type OverrideApplyResult } from "@jgengine/core/devtools/devtools";
import { loadEditorManifest, saveToProject } from "@jgengine/core/devtools/saveEndpoint";

const keyOf = (gameName: string): string => `jgengine:tuning:${gameName}`;

/** "1 value", "2 values". */
export function countValues(count: number): string {
  return `${count} ${count === 1 ? "value" : "values"}`;
}

/** Applies what this browser has saved for a game. It says so in the console, as the game then differs from its source. */
export function loadOverrides(gameName: string): OverrideApplyResult {
  let text: string | null = null;
  try {
    text = localStorage.getItem(keyOf(gameName));
  } catch {
    // Where storage is withheld, nothing was saved.
  }
  const result = text === null ? { applied: 0, skipped: [] } : devtools.overrides.apply(text);
  if (result.applied > 0) console.info(`[jgengine] Saved overrides change ${countValues(result.applied)}.`);
  for (const { detail } of result.skipped) console.warn(`[jgengine] A saved override was skipped. ${detail}`);
  return result;
}

/** Keeps the changed values in this browser, in place of those that it had. It throws if storage is withheld or full. */
export function saveOverrides(gameName: string): string[] {
  const overrides = devtools.overrides.export();
  const count = Object.keys(overrides.values).length;
  if (count > 0) localStorage.setItem(keyOf(gameName), JSON.stringify(overrides));
  else localStorage.removeItem(keyOf(gameName));
  return [count > 0 ? `Saved ${countValues(count)} in this browser.` : "This browser now keeps no overrides."];
}

export function downloadOverrides(gameName: string): string[] {
  const text = `${JSON.stringify(devtools.overrides.export(), null, 2)}\n`;
  const href = `data:application/json,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: `${gameName}.overrides.json` }).click();
  return [];
}

/** The lines that tell what was applied. */
export function describeApplied({ applied, skipped }: OverrideApplyResult): string[] {
  if (applied + skipped.length === 0) return [];
  return [`Overrides set ${countValues(applied)}.`, ...skipped.map(({ detail }) => `Skipped: ${detail}`)];
}

/** Has the dev server write the changed values into the source. It throws if there is no endpoint. */
export async function writeToSource(url: string | undefined): Promise<string[]> {
  const deltas = devtools.controls.deltas();
  const { gameId } = await loadEditorManifest(url);
  const { ok, reason, detail, skipped = [] } = await saveToProject({ kind: "tunables", gameId, deltas }, url);
  const outcome = ok ? `Wrote ${countValues(deltas.length - skipped.length)}.` : `Not written: ${detail ?? reason}`;
  return [outcome, ...skipped.map((refusal) => `Skipped: ${refusal.reason}`)];
}
