import { devtools, type OverrideApplyResult } from "@jgengine/core/devtools/devtools";
import { loadEditorManifest, saveToProject } from "@jgengine/core/devtools/saveEndpoint";

/** A write to several files may reload the page several times, within about this long. */
const RELOADS_MS = 10_000;

const keyOf = (gameName: string): string => `jgengine:tuning:${gameName}`;

function countValues(count: number): string {
  return `${count} ${count === 1 ? "value" : "values"}`;
}

/** Where storage is withheld, nothing was kept and nothing can be. */
function ifAllowed<T>(useStorage: () => T): T | null {
  try {
    return useStorage();
  } catch {
    return null;
  }
}

/**
 * Applies what this browser has saved for a game, then what was being written to the source when the page reloaded. It
 * says so in the console, as the game then differs from its source, and gives the same lines.
 */
export function loadOverrides(gameName: string): string[] {
  const key = keyOf(gameName);
  const texts = [ifAllowed(() => localStorage.getItem(key)), ifAllowed(() => sessionStorage.getItem(key))];
  const forget = (): unknown => sessionStorage.getItem(key) === texts[1] && sessionStorage.removeItem(key);
  if (texts[1] !== null) setTimeout(forget, RELOADS_MS);
  const lines = texts.flatMap((text) => (text === null ? [] : skippedLines(devtools.overrides.apply(text))));
  const count = devtools.controls.deltas().length;
  if (count > 0) lines.unshift(`Overrides keep ${countValues(count)} different from the source.`);
  for (const line of lines) console.warn(`[jgengine] ${line}`);
  return lines;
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

export async function importOverrides(file: File): Promise<string[]> {
  const result = devtools.overrides.apply(await file.text());
  return [`Imported ${countValues(result.applied)}.`, ...skippedLines(result)];
}

function skippedLines({ skipped }: OverrideApplyResult): string[] {
  return skipped.map(({ detail }) => `Skipped an override: ${detail}`);
}

/** Has the dev server write the changed values into the source. It throws if there is no endpoint. */
export async function writeToSource(gameName: string, url: string | undefined): Promise<string[]> {
  const deltas = devtools.controls.deltas();
  const { gameId } = await loadEditorManifest(url);
  // A write reloads the page, perhaps before its answer comes. The values that it skips must outlast that.
  ifAllowed(() => sessionStorage.setItem(keyOf(gameName), JSON.stringify(devtools.overrides.export())));
  const { ok, reason, detail, skipped = [] } = await saveToProject({ kind: "tunables", gameId, deltas }, url);
  if (reason === "nothing-written") ifAllowed(() => sessionStorage.removeItem(keyOf(gameName)));
  if (!ok && skipped.length === 0) return [`Not written: ${detail ?? reason}`];
  return [`Wrote ${countValues(deltas.length - skipped.length)}.`, ...skipped.map((refusal) => refusal.detail)];
}
