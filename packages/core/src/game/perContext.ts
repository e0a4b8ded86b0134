import type { GameContext } from "./gameContextTypes.js";

/**
 * Gives each world its own value, made on first use and freed with the world. It is for caches of what can be derived:
 * the value is not saved, sent or undone, so state belongs in a store.
 * @capability Cache what can be derived from a world
 */
export function perContext<T>(init: (ctx: GameContext) => T): (ctx: GameContext) => T {
  const values = new WeakMap<GameContext, T>();
  return (ctx) => {
    if (!values.has(ctx)) values.set(ctx, init(ctx));
    return values.get(ctx) as T;
  };
}
