import { isPlainObject } from "@jgengine/core/internal";
import { pageStorage } from "../../pageStorage.js";

/** Where a panel was put, as shares of the room that it has: 0 touches the left or top, and 1 the right or bottom. */
export interface HudPlacement {
  readonly x: number;
  readonly y: number;
}

type Placements = ReadonlyMap<string, HudPlacement>;

/** The layout that is kept under a key, less what is malformed. */
export function loadLayout(key: string | null): Placements {
  const placements = new Map<string, HudPlacement>();
  const isShare = (value: unknown): value is number => typeof value === "number" && value >= 0 && value <= 1;
  try {
    for (const [id, at] of Object.entries(JSON.parse((key && pageStorage()?.getItem(key)) || "{}"))) {
      if (isPlainObject(at) && isShare(at.x) && isShare(at.y)) placements.set(id, { x: at.x, y: at.y });
    }
  } catch {
    // What cannot be read leaves the panels at their anchors.
  }
  return placements;
}

/** Keeps a layout under a key, if there is one. */
export function saveLayout(key: string | null, placements: Placements): void {
  try {
    if (key) pageStorage()?.setItem(key, JSON.stringify(Object.fromEntries(placements)));
  } catch {
    // With storage full or forbidden, the layout lasts for this visit.
  }
}
