import { checkCallback, checkWhole } from "../base/checkOptions.js";
import { messageOf, requireSync } from "../base/errors.js";
import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";

/** Functions by the version that each upgrades a world to, from the one before. */
export type Migrations<C> = Readonly<Record<number, (ctx: C) => void>>;

/** A game's name and version, and the steps that lead to that version. */
export interface Versioned<C> {
  readonly name: string;
  readonly version: number;
  readonly migrations: Migrations<C>;
}

/** Throws unless a version is a whole number from 1, and each migration passes `checkStep` and is for a version from 2 up to it. */
export function checkVersion<Step>(
  { version, migrations }: { version: number; migrations: Readonly<Record<number, Step>> },
  checkStep: (name: string, step: Step) => unknown = checkCallback,
): void {
  checkWhole("A game's version", version, 1, 1_000_000);
  for (const [key, migrate] of Object.entries(migrations)) {
    if (!/^[1-9]\d*$/.test(key) || Number(key) < 2 || Number(key) > version) {
      throw new RangeError(
        `migrations has the key ${key}. Each key is the version that it upgrades to, from 2 up to the game's, ${version}.`,
      );
    }
    checkStep(`migrations[${key}]`, migrate);
  }
}

/** The version of the game that a world's state was written for. Version 1 has no row. */
function tableOf(state: WorldState): Table<number> {
  return state.table({ name: "version", visibility: "all" });
}

/** Notes that a world's state is of the game's version. */
export function markVersion(state: WorldState, { version }: { readonly version: number }): void {
  const table = tableOf(state);
  if (version > 1) table.put("game", version);
}

/**
 * Brings state that was just restored up to the game's version, and gives whether it had to. The caller opens the
 * transaction, so that a throw leaves nothing half done.
 */
export function upgradeVersion<C>(state: WorldState, game: Versioned<C>, ctx: C): boolean {
  const { name, version, migrations } = game;
  const saved = tableOf(state).get("game") ?? 1;
  if (saved === version) return false;
  const subject = `The save is from version ${saved} of "${name}"`;
  if (!(saved < version))
    throw new Error(`${subject}, which is newer than this version, ${version}. It was not changed.`);
  for (let next = saved + 1; next <= version; next++) {
    const migrate = migrations[next];
    if (!migrate) throw new Error(`${subject}, and migrations has no step to version ${next}. It was not changed.`);
    try {
      requireSync(migrate(ctx));
    } catch (cause) {
      throw new Error(`${subject}, and was not changed, as the migration to ${next} failed: ${messageOf(cause)}`, {
        cause,
      });
    }
  }
  markVersion(state, game);
  return true;
}
