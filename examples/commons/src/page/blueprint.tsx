import { createContext, type ReactNode, useContext, useState } from "react";
import type { BuildingKind } from "../rules/catalog.js";

type Blueprint = readonly [kind: BuildingKind | null, choose: (kind: BuildingKind | null) => void];

const BlueprintContext = createContext<Blueprint>([null, () => {}]);

/** Holds the building that the player is about to place, which the HUD chooses and the scene previews. */
export function BlueprintProvider({ children }: { readonly children: ReactNode }): ReactNode {
  return <BlueprintContext value={useState<BuildingKind | null>(null)}>{children}</BlueprintContext>;
}

export function useBlueprint(): Blueprint {
  return useContext(BlueprintContext);
}
