import type { Viewpoint } from "../editorStore.js";

const keyOf = (game: string): string => `jgengine:editor:${game}`;
const isPoint = (value: unknown): boolean => Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

/** Notes, for this tab's next load, where an open editor is looking, or that it is closed. */
export function keepPlace(game: string, viewpoint: Viewpoint | undefined): void {
  try {
    sessionStorage.setItem(keyOf(game), JSON.stringify(viewpoint ?? null));
  } catch {
    // Without storage, a reload closes the editor.
  }
}

/** Where the editor was looking, if it was open when this tab was last left. */
export function keptPlace(game: string): Viewpoint | undefined {
  try {
    const { position, target } = JSON.parse(sessionStorage.getItem(keyOf(game)) ?? "null");
    return [position, target].every(isPoint) ? { position, target } : undefined;
  } catch {
    return undefined;
  }
}
