import type { GameContext, PlayableWorld } from "@jgengine/core";
import { type ReactNode, useMemo } from "react";
import { GameScopeContext, useGameScope } from "./gameScope.js";

/** A world to read and play, or a bare context only to read. */
export type GameProviderProps = { readonly children?: ReactNode } & (
  | { readonly world: PlayableWorld; readonly context?: never }
  | { readonly context: GameContext; readonly world?: never }
);

/**
 * Gives the hooks under it their game. It neither advances nor closes the world.
 * @capability Use the hooks without the shell
 */
export function GameProvider({ world, context, children }: GameProviderProps): ReactNode {
  const scope = useMemo(() => {
    const ctx = world?.ctx ?? context;
    if (!ctx || (world && context)) throw new TypeError("GameProvider takes either a world or a context.");
    return { ctx, world };
  }, [world, context]);
  return <GameScopeContext value={scope}>{children}</GameScopeContext>;
}

/** The game's context, for event handlers and frame callbacks. It does not re-render: `useGameStore` does. */
export function useGameContext(): GameContext {
  return useGameScope().ctx;
}
