import type { GameEventMap } from "@jgengine/core";
import { useEffect } from "react";
import { useGameScope } from "./gameScope.js";
import { useLatest } from "./useLatest.js";

/**
 * Calls the latest `listener` for each event of a name that reaches this player while the component is mounted. Events
 * are not kept, so whatever a latecomer must know belongs in a store.
 * @capability Play an effect when something happens
 */
export function useGameEvent<K extends keyof GameEventMap>(name: K, listener: (payload: GameEventMap[K]) => void): void;
/** The same for an event of the game's own, whose payload is a `T`. */
export function useGameEvent<T = unknown>(name: string, listener: (payload: T) => void): void;
export function useGameEvent<T>(name: string, listener: (payload: T) => void): void {
  const { ctx } = useGameScope();
  const latest = useLatest(listener);
  useEffect(() => ctx.game.events.on<T>(name, (payload) => void latest.current(payload)), [ctx, name]);
}
