import type { GameContext, PlayableWorld } from "@jgengine/core";
import { type Context, createContext, useContext } from "react";

/** What a `GameProvider` gives the components under it. */
export interface GameScope {
  readonly ctx: GameContext;
  readonly world: PlayableWorld | undefined;
}

export const GameScopeContext: Context<GameScope | null> = createContext<GameScope | null>(null);

export function useGameScope(): GameScope {
  const scope = useContext(GameScopeContext);
  if (!scope) throw new Error("A game hook was called outside a game. Put its component in <GameProvider> or GameUI.");
  return scope;
}
