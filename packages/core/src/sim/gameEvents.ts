import { checkCallback, checkString } from "../base/checkOptions.js";
import { freezeValue } from "../codec/plainValue.js";
import type { Journal } from "../state/journal.js";

/** `ctx.game.events`: news within one world. Events are not sent to clients. */
export interface GameEvents {
  /** Listens until the function that it gives is called. Each call of the listener is atomic, and may write. */
  on<T = unknown>(name: string, listener: (payload: T) => void): () => void;
  /** Tells listeners once the running step or command has committed, and never if it is undone. */
  emit(name: string, payload?: unknown): void;
}

type Listener = (payload: unknown) => unknown;

/** Makes `ctx.game.events`. */
export function createGameEvents(journal: Journal): GameEvents {
  const listeners = new Map<string, readonly Listener[]>();

  function setListeners(name: string, named: readonly Listener[]): void {
    if (named.length > 0) listeners.set(name, named);
    else listeners.delete(name);
  }

  function changeListeners(name: string, change: (named: readonly Listener[]) => Listener[]): void {
    const before = listeners.get(name) ?? [];
    setListeners(name, change(before));
    journal.onUndo(() => setListeners(name, before));
  }

  return {
    on<T>(name: string, listener: (payload: T) => void) {
      checkCallback(`A listener of "${checkString("An event's name", name)}"`, listener);
      const own: Listener = (payload) => listener(payload as T);
      changeListeners(name, (named) => [...named, own]);
      return () => changeListeners(name, (named) => named.filter((other) => other !== own));
    },
    emit(name, payload) {
      checkString("An event's name", name);
      const frozen = payload === undefined ? undefined : freezeValue(payload, `The payload of event "${name}"`);
      journal.afterCommit(() => {
        const named = listeners.get(name) ?? [];
        for (const listener of named) {
          const isOn = listeners.get(name) === named || listeners.get(name)?.includes(listener);
          if (isOn) journal.attempt(`a listener of "${name}"`, () => listener(frozen));
        }
      });
    },
  };
}
