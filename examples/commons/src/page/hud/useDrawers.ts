import type { HudAnchor, HudPanelProps } from "@jgengine/react";
import { useState, useSyncExternalStore } from "react";

export const DRAWERS = ["Build", "Bag", "Beacon", "People"] as const;
type Drawer = (typeof DRAWERS)[number];

interface Drawers {
  readonly isSmall: boolean;
  readonly open: Drawer | null;
  setOpen(drawer: Drawer | null): void;
  /** Where a drawer's panel goes. It stays mounted while closed, as it answers keys and announces news. */
  place(drawer: Drawer, anchor: HudAnchor): Pick<HudPanelProps, "anchor" | "style">;
}

const small = matchMedia("(width < 900px) or (height < 600px)");

function onResize(listener: () => void): () => void {
  small.addEventListener("change", listener);
  return () => small.removeEventListener("change", listener);
}

/** A large screen shows every panel. A small one shows one drawer at a time. */
export function useDrawers(): Drawers {
  const isSmall = useSyncExternalStore(onResize, () => small.matches);
  const [open, setOpen] = useState<Drawer | null>(null);
  return {
    isSmall,
    open: isSmall ? open : null,
    setOpen,
    place: (drawer, anchor) =>
      isSmall ? { anchor: "bottom", style: drawer === open ? undefined : { display: "none" } } : { anchor },
  };
}
