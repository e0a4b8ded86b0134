import { checkString } from "../base/checkOptions.js";
import type { Refusal } from "../base/result.js";
import type { Roster } from "../sim/roster.js";
import type { WorldState } from "../state/worldState.js";

/**
 * `ctx.player.possession`: which entity a player's input moves, and which they see from. A mirror knows only its own
 * player's.
 */
export interface Possession {
  /** Lets a user possess an entity. It is saved, and outlasts their visit. Everyone owns their avatar. */
  own(userId: string, entityId: string): void;
  /** Takes that right away, and returns the user to their avatar if they were using it. */
  disown(userId: string, entityId: string): void;
  owns(userId: string, entityId: string): boolean;
  /** The ids given to `own`, in order. */
  listOwned(userId: string): readonly string[];
  /** The id of the entity that a player controls: their avatar's, unless they possess another that exists. */
  active(userId: string): string;
  /**
   * Hands a player an entity until they leave, or with their own id returns them to their avatar. Gives null, or a
   * refusal: `not-a-member`, `not-owned`, `unknown-entity` or `occupied`.
   * @capability Put a player on a mount or in a vehicle
   */
  possess(userId: string, entityId: string): Refusal | null;
}

/** Makes `ctx.player.possession`. `onSwitch` hears of a player whose body is about to change. */
export function createPossession(state: WorldState, roster: Roster, onSwitch: (userId: string) => void): Possession {
  const { possessed, journal, entities } = state;
  const owned = state.table<readonly string[]>({ name: "owned", visibility: "owner" });
  roster.memberTables.push(possessed);
  const listOwned = (userId: string): readonly string[] => owned.get(userId) ?? [];
  const owns = (userId: string, entityId: string): boolean =>
    entityId === userId || listOwned(userId).includes(entityId);

  function switchTo(userId: string, entityId: string): void {
    if (state.bodyOf(userId) !== entityId) onSwitch(userId);
    possessed.put(userId, entityId === userId ? undefined : entityId);
  }

  return {
    own(userId, entityId) {
      if (!owns(userId, checkString("An entity's id", entityId)))
        owned.set(userId, [...listOwned(userId), entityId].sort());
    },
    disown: (userId, entityId) =>
      journal.transact(() => {
        const rest = listOwned(userId).filter((id) => id !== entityId);
        owned.put(userId, rest.length > 0 ? Object.freeze(rest) : undefined);
        if (possessed.get(userId) === entityId) switchTo(userId, userId);
      }),
    owns,
    listOwned,
    active: (userId) => state.bodyOf(userId),
    possess(userId, entityId) {
      if (!roster.has(userId)) return { reason: "not-a-member" };
      if (entityId !== userId) {
        if (!owns(userId, entityId)) return { reason: "not-owned" };
        if (!entities.slots.has(entityId)) return { reason: "unknown-entity" };
        const isTaken = possessed.entries().some(([other, id]) => other !== userId && id === entityId);
        if (isTaken || roster.hasVisited(entityId)) return { reason: "occupied" };
      }
      journal.transact(() => switchTo(userId, entityId));
      return null;
    },
  };
}
