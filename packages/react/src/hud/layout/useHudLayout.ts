import { checkFlag, checkNumber, checkOptions, checkString, isPlainObject } from "@jgengine/core/internal";
import type { EditorUiDocument } from "@jgengine/core/scene";
import { useMemo, useState } from "react";
import { pageStorage } from "../../pageStorage.js";

/** Where a panel was put, as shares of the room that it has: 0 touches the left or top, and 1 the right or bottom. */
export interface HudPlacement {
  readonly x: number;
  readonly y: number;
}

/** What `useHudLayout` takes. */
export interface HudLayoutOptions {
  /** The name under which the layout is kept in `localStorage`. Without one it lasts while the component does. */
  readonly storageKey?: string;
  /** Pixels between the places where a moved panel may stop. Defaults to 8, and 0 is any place. */
  readonly snap?: number;
  /** Keeps the player from editing. What they have moved stays where it is. */
  readonly locked?: boolean;
  /**
   * A scene document's `ui`. Its panels start where it says, whatever is stored, and go back there on `reset`.
   * @capability Lay out the HUD from a scene document
   */
  readonly documentUi?: EditorUiDocument;
}

/** Where a player has put the panels of a `HudCanvas`. */
export interface HudLayout {
  /** By panel id. A panel without one is at its anchor. */
  readonly placements: ReadonlyMap<string, HudPlacement>;
  /** Whether panels can be dragged now. */
  readonly editing: boolean;
  readonly locked: boolean;
  readonly snap: number;
  setEditing(editing: boolean): void;
  /** Puts a panel somewhere, or with null back at its anchor, or where `documentUi` has it. */
  place(id: string, placement: HudPlacement | null): void;
  /** Puts every panel back so. */
  reset(): void;
}

type Placements = HudLayout["placements"];

/**
 * The layout for a `HudCanvas`. It re-renders when editing starts or ends and when a panel is put down, not during a drag.
 * @capability Let players rearrange the HUD
 */
export function useHudLayout(options: HudLayoutOptions = {}): HudLayout {
  checkOptions("useHudLayout", options, ["storageKey", "snap", "locked", "documentUi"]);
  const { storageKey } = options;
  const key = storageKey === undefined ? null : `jgengine:hud:${checkString("useHudLayout's storageKey", storageKey)}`;
  const snap = checkNumber("useHudLayout's snap", options.snap ?? 8, 0);
  const locked = checkFlag("useHudLayout's locked", options.locked);
  const [editing, setEditing] = useState(false);
  if (editing && locked) setEditing(false);
  // As text, so that an equal document in each render does not undo a player's moves.
  const authoredText = JSON.stringify(placementsOf(options.documentUi));
  // Kept outside React's state as well, so that two changes between renders add up.
  const kept = useMemo(() => {
    const authored: Placements = new Map(JSON.parse(authoredText));
    return { key, authored, placements: new Map([...load(key), ...authored]) as Placements };
  }, [key, authoredText]);
  const [, setShown] = useState<Placements>();
  const { placements } = kept;

  return useMemo(() => {
    function keep(next: Placements): void {
      kept.placements = next;
      save(kept.key, next);
      setShown(next);
    }
    function place(id: string, placement: HudPlacement | null): void {
      const next = new Map(kept.placements);
      const to = placement ?? kept.authored.get(id);
      if (to) next.set(id, checkPlacement(to));
      else next.delete(id);
      keep(next);
    }
    return { placements, editing, locked, snap, setEditing, place, reset: () => keep(kept.authored) };
  }, [kept, placements, editing, locked, snap]);
}

function checkPlacement({ x, y }: Partial<HudPlacement>): HudPlacement {
  return { x: checkNumber("A placement's x", x, 0, 1), y: checkNumber("A placement's y", y, 0, 1) };
}

function placementsOf(ui: EditorUiDocument | undefined): [string, HudPlacement][] {
  if (ui === undefined) return [];
  checkOptions("useHudLayout's documentUi", ui, ["panels"]);
  return Object.entries(ui.panels ?? {}).map(([id, placement]) => [id, checkPlacement(placement)]);
}

function load(key: string | null): Placements {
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

function save(key: string | null, placements: Placements): void {
  try {
    if (key) pageStorage()?.setItem(key, JSON.stringify(Object.fromEntries(placements)));
  } catch {
    // With storage full or forbidden, the layout lasts for this visit.
  }
}
