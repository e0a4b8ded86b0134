import { type Context, createContext } from "react";
import type { HudLayout } from "./useHudLayout.js";

export const ANCHOR_ROWS = [
  ["top-left", "top", "top-right"],
  ["left", "center", "right"],
  ["bottom-left", "bottom", "bottom-right"],
] as const;

/** The corner, edge or middle where a panel starts. */
export type HudAnchor =
  "top-left" | "top" | "top-right" | "left" | "center" | "right" | "bottom-left" | "bottom" | "bottom-right";

/** What a `HudCanvas` gives the parts under it. */
export interface HudScope {
  readonly root: HTMLElement;
  readonly layout: HudLayout | undefined;
  /** Names a panel's handle for a screen reader. */
  readonly moveLabel: (panel: string) => string;
}

export const HudScopeContext: Context<HudScope | null> = createContext<HudScope | null>(null);
