import { checkCallback, checkOptions, checkString } from "../base/checkOptions.js";
import { freezeValue } from "../codec/plainValue.js";
import type { Vec3 } from "../math/vec3.js";
import { checkPosition } from "../state/checkPosition.js";
import type { Journal } from "../state/journal.js";

/** Which clients hear of an event. By default all do. With both `to` and `near`, a client must pass both. */
export interface EventAudience {
  /** Only these users. An empty list keeps it on the host. */
  readonly to?: string | readonly string[];
  /** Only those who can see this point. */
  readonly near?: Vec3;
}

/** A committed event. */
export interface GameEvent {
  readonly name: string;
  readonly payload: unknown;
  readonly to: readonly string[] | undefined;
  readonly near: Vec3 | undefined;
}

/** `ctx.game.events`: news within one world. On a mirror, listeners hear the events that its player is sent. */
export interface GameEvents {
  /**
   * Listens until the function that it gives is called. Each call of the listener is atomic, and may write.
   * @capability Hear of an event
   */
  on<T = unknown>(name: string, listener: (payload: T) => void): () => void;
  /**
   * Tells listeners once the running step or command has committed, and never if it is undone. The rules' own listeners hear every event.
   * @capability Tell clients and other systems that something happened
   */
  emit(name: string, payload?: unknown, audience?: EventAudience): void;
}

type Listener = (payload: unknown) => unknown;

/** Makes `ctx.game.events`. `publish` takes each committed event, to send it on. */
export function createGameEvents(journal: Journal, publish: (event: GameEvent) => void): GameEvents {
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
    emit(name, payload, audience = {}) {
      checkString("An event's name", name);
      const frozen = payload === undefined ? undefined : freezeValue(payload, `The payload of event "${name}"`);
      const event: GameEvent = { name, payload: frozen, ...checkAudience(name, audience) };
      journal.afterCommit(() => {
        publish(event);
        const named = listeners.get(name) ?? [];
        for (const listener of named) {
          const isOn = listeners.get(name) === named || listeners.get(name)?.includes(listener);
          if (isOn) journal.attempt(`a listener of "${name}"`, () => listener(frozen));
        }
      });
    },
  };
}

function checkAudience(name: string, audience: EventAudience): Pick<GameEvent, "to" | "near"> {
  const label = `event "${name}"`;
  checkOptions(`The audience of ${label}`, audience, ["to", "near"]);
  // A `to` that came out undefined must not make a secret public.
  const to =
    "to" in audience
      ? [audience.to].flat().map((id) => checkString(`Each user in the \`to\` of ${label}`, id))
      : undefined;
  return { to, near: audience.near === undefined ? undefined : [...checkPosition(label, audience.near)] };
}
