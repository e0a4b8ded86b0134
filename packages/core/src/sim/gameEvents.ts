import { checkString } from "../base/checkOptions.js";
import { freezeValue } from "../codec/plainValue.js";
import type { Journal } from "../state/journal.js";

/** `ctx.game.events`: news within one world. Events are not sent to clients. */
export interface GameEvents {
  /** Listens until the function that it gives is called. Each call of the listener is atomic, and may write. */
  on<T = unknown>(name: string, listener: (payload: T) => void): () => void;
  /** Tells listeners once the running step or command has committed, and never if it is undone. */
  emit(name: string, payload?: unknown): void;
}

/** Makes `ctx.game.events`. */
export function createGameEvents(journal: Journal): GameEvents {
  const listeners = new Map<string, Set<(payload: unknown) => unknown>>();
  return {
    on<T>(name: string, listener: (payload: T) => void) {
      const own = (payload: unknown): unknown => listener(payload as T);
      const named = listeners.get(name) ?? new Set();
      listeners.set(name, named.add(own));
      const off = (): void => {
        if (named.delete(own) && named.size === 0) listeners.delete(name);
      };
      journal.onUndo(off);
      return off;
    },
    emit(name, payload) {
      checkString("An event's name", name);
      const frozen = payload === undefined ? undefined : freezeValue(payload, `The payload of event "${name}"`);
      journal.afterCommit(() => {
        const named = listeners.get(name);
        for (const listener of [...(named ?? [])]) {
          if (named?.has(listener)) journal.attempt(`a listener of "${name}"`, () => listener(frozen));
        }
      });
    },
  };
}
