// A part, such as a set of quests, is in no list of its game's, and declares its table when the rules first use it. A
// restarted world must send that table before then, and yet never one that the game has dropped. So each definition
// notes its table here.
//
// This is the one thing that the games of a process share. It holds names and audiences from the loaded code, and nothing
// of any world. Another game's part of the same name can at worst have stored rows sent to those who were sent them before
// the save: the saved audience is never widened, and a table takes its own game's audience before any row is written.

import type { TableDefinition } from "./table.js";
import type { Visibility } from "./visibility.js";

const byName = new Map<string, Set<Visibility>>();

/** Notes that some part has this table. */
export function notePartTable({ name, visibility }: TableDefinition): void {
  byName.set(name, (byName.get(name) ?? new Set<Visibility>()).add(visibility));
}

/** Who may be sent a stored table that is not declared yet: those whom both the save and a part allow, if any. */
export function partVisibility(name: string, saved: Visibility): Visibility | undefined {
  const defined = byName.get(name);
  if (defined?.has(saved)) return saved;
  const isOwners = (saved === "all" && defined?.has("owner")) || (saved === "owner" && defined?.has("all"));
  return isOwners ? "owner" : undefined;
}
