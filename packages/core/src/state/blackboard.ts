import { checkString } from "../base/checkOptions.js";
import { freezeValue, getOwn } from "../codec/plainValue.js";
import type { WorldState } from "./worldState.js";

/** `ctx.scene.entity.blackboard`: an entity's notes. They are saved, sent to no client, and go when it despawns. */
export interface Blackboard {
  get<T = unknown>(id: string, key: string): T | undefined;
  /**
   * False if there is no such entity.
   * @capability Give a creature a memory that clients are not sent
   */
  set(id: string, key: string, value: unknown): boolean;
  has(id: string, key: string): boolean;
  delete(id: string, key: string): boolean;
}

/** Makes `ctx.scene.entity.blackboard`. */
export function createBlackboard(state: WorldState): Blackboard {
  const table = state.table<Readonly<Record<string, unknown>>>({ name: "blackboard", visibility: "nobody" });
  state.entityTables.push(table);
  const has = (id: string, key: string): boolean => getOwn(table.get(id), key) !== undefined;
  return {
    get: <T>(id: string, key: string) => getOwn(table.get(id), key) as T | undefined,
    set(id, key, value) {
      if (!state.entities.slots.has(id)) return false;
      const note = freezeValue(value, `The blackboard of "${id}": ${checkString("A blackboard key", key)}`);
      table.put(id, Object.freeze({ ...table.get(id), [key]: note }));
      return true;
    },
    has,
    delete(id, key) {
      if (!has(id, key)) return false;
      const { [key]: _deleted, ...rest } = table.get(id) ?? {};
      table.put(id, Object.keys(rest).length > 0 ? Object.freeze(rest) : undefined);
      return true;
    },
  };
}
