import { checkOptions } from "../../base/checkOptions.js";
import { type Outcome, refuse } from "../../base/result.js";
import { describeValue } from "../../codec/plainValue.js";
import { MAX_CHUNK_KEY_LENGTH } from "../protocol/messageLimits.js";

/** The rows that some work may read and write, besides the world's own. */
export type CommandScope = {
  /** User ids. Left out, it means every member. */
  players?: readonly string[];
  /** Left out, it means every chunk of the world, all of which must then be loaded. `[]` means none. */
  chunkKeys?: readonly string[];
};

/** A scope as a game declares it. `"actor"` stands for the player who is acting. */
export type CommandScopeDefinition = Omit<CommandScope, "players"> & { players?: readonly string[] | "actor" };

/** The scope of a command or a join that declares none. */
export const ACTOR_SCOPE: CommandScopeDefinition = { players: "actor", chunkKeys: [] };
/** The most rows of each kind that a scope may name. Players' input decides them, so they need a bound. */
const MAX_SCOPE_ROWS = 1024;

/** Checks a declared scope, and puts the actor in it. */
export function resolveScope(declared: CommandScopeDefinition, actor: string): Outcome<{ scope: CommandScope }> {
  checkOptions("A scope", declared, ["players", "chunkKeys"]);
  const players = declared.players === "actor" ? [actor] : checkKeys("players", declared.players);
  const chunkKeys = checkKeys("chunkKeys", declared.chunkKeys);
  const fits = (keys: readonly string[] = []): boolean =>
    keys.length <= MAX_SCOPE_ROWS && keys.every((key) => key.length <= MAX_CHUNK_KEY_LENGTH);
  if (fits(players) && fits(chunkKeys)) return { ok: true, scope: { players, chunkKeys } };
  const limits = `${MAX_SCOPE_ROWS} players and as many chunks, by keys of up to ${MAX_CHUNK_KEY_LENGTH} characters`;
  return refuse("scope-too-large", `A scope may name ${limits}.`);
}

function checkKeys(field: string, keys: readonly string[] | undefined): readonly string[] | undefined {
  if (keys === undefined || (Array.isArray(keys) && keys.every((key) => typeof key === "string"))) return keys;
  const found = Array.isArray(keys) ? keys.find((key) => typeof key !== "string") : keys;
  throw new TypeError(`A scope's ${field} must be a list of strings, but it has ${describeValue(found)}.`);
}
