import { checkFlag, checkNumber, checkOptions, checkString } from "@jgengine/core/internal";
import type { EditorUiDocument } from "@jgengine/core/scene";
import { useMemo, useState } from "react";
import { type HudPlacement, loadLayout, saveLayout } from "./storedLayout.js";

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
    return { key, authored, placements: new Map([...loadLayout(key), ...authored]) as Placements };
  }, [key, authoredText]);
  const [, setShown] = useState<Placements>();
  const { placements } = kept;

  return useMemo(() => {
    function keep(next: Placements): void {
      kept.placements = next;
      saveLayout(kept.key, next);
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
