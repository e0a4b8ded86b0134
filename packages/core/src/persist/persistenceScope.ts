import { checkChoice, checkList, checkOptions, checkString } from "../base/checkOptions.js";

/** Run state goes when a run ends. Meta state, such as unlocks, lasts from run to run. */
export type PersistenceScope = "run" | "meta";

/** Which fields of some state belong to the run. The rest are meta. */
export interface ScopeSchema {
  readonly run: readonly string[];
}

/** State split by scope. */
export interface ScopedState<T = Record<string, unknown>> {
  readonly run: Partial<T>;
  readonly meta: Partial<T>;
}

/** What to reset when a game's scenario starts over. */
export interface ScenarioReset {
  readonly gameId: string;
  /** Without one, every world of the game. */
  readonly serverId?: string;
  /** Defaults to true. */
  readonly wipeChunks?: boolean;
  /** Defaults to true. */
  readonly wipeServerSession?: boolean;
  /** Defaults to `"run"`, which clears each player's `runFields`. */
  readonly resetPlayers?: "run" | "none";
  readonly runFields?: readonly string[];
}

/** A scenario reset with its defaults filled in. */
export interface NormalizedScenarioReset extends Required<Omit<ScenarioReset, "serverId">> {
  readonly serverId: string | null;
}

/** Splits state into its run and meta fields. */
export function partitionScopes<T extends Record<string, unknown>>(state: T, schema: ScopeSchema): ScopedState<T> {
  const runFields = checkFields(schema.run);
  const part = (isRun: boolean): Partial<T> =>
    Object.fromEntries(Object.entries(state).filter(([field]) => runFields.includes(field) === isRun)) as Partial<T>;
  return { run: part(true), meta: part(false) };
}

/** Joins the scopes again. */
export function mergeScopes<T extends Record<string, unknown>>({ run, meta }: ScopedState<T>): Partial<T> {
  return { ...meta, ...run };
}

/**
 * Keeps the meta state, and drops the run's.
 * @capability Start a run over and keep its unlocks
 */
export function resetRun<T extends Record<string, unknown>>({ meta }: ScopedState<T>): ScopedState<T> {
  return { run: {}, meta };
}

/** A player's row with its run fields emptied: a list to `[]`, an object to `{}`, and anything else left out. `userId` stays. */
export function clearRunFields<TPlayer extends { readonly userId: string }>(
  player: TPlayer,
  runFields: readonly string[],
): TPlayer {
  const cleared = checkFields(runFields).filter((field) => field !== "userId");
  const fields = Object.entries(player).flatMap(([field, value]: [string, unknown]) => {
    if (!cleared.includes(field)) return [[field, value]];
    return typeof value === "object" && value !== null ? [[field, Array.isArray(value) ? [] : {}]] : [];
  });
  return Object.fromEntries(fields);
}

/** The next revision of a profile, with its player's run fields emptied. `now` is in milliseconds. */
export function applyRunReset<
  TProfile extends {
    readonly playerState: { readonly userId: string };
    readonly revision: number;
    readonly updatedAt: number;
  },
>(profile: TProfile, runFields: readonly string[], now: number): TProfile {
  const playerState = clearRunFields(profile.playerState, runFields);
  return { ...profile, playerState, revision: profile.revision + 1, updatedAt: now };
}

/** Checks a scenario reset, and fills in its defaults. */
export function planScenarioReset(reset: ScenarioReset): NormalizedScenarioReset {
  checkOptions("A scenario reset", reset, [
    "gameId",
    "serverId",
    "wipeChunks",
    "wipeServerSession",
    "resetPlayers",
    "runFields",
  ]);
  return {
    gameId: checkString("gameId", reset.gameId),
    serverId: reset.serverId === undefined ? null : checkString("serverId", reset.serverId),
    wipeChunks: checkChoice("wipeChunks", reset.wipeChunks ?? true, [true, false]),
    wipeServerSession: checkChoice("wipeServerSession", reset.wipeServerSession ?? true, [true, false]),
    resetPlayers: checkChoice("resetPlayers", reset.resetPlayers ?? "run", ["run", "none"]),
    runFields: checkFields(reset.runFields ?? []),
  };
}

function checkFields(fields: readonly string[]): string[] {
  return checkList("Run fields", fields).map((field) => checkString("A run field", field));
}
