import { checkString } from "../base/checkOptions.js";
import { requireSync } from "../base/errors.js";
import { type Outcome, refuse } from "../base/result.js";
import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";

/** A player who is in a world. */
export interface LoopPlayer {
  readonly userId: string;
  /** True through the user's first visit to this world. */
  readonly isNew: boolean;
}

/** Who is in a world, who has ever been, and whose command or hook is running. */
export class Roster {
  /** The player whose command or hook is running. */
  actor: LoopPlayer | undefined;
  /** The id of the player whose `onNewPlayer` is running. */
  joining: string | undefined;
  /** Tables keyed by user id, whose rows go when their player leaves. */
  readonly memberTables: Table[] = [];
  private readonly members: Table<LoopPlayer>;
  /** By user id: whether they left an avatar behind. */
  private readonly visitors: Table<boolean>;

  constructor(private readonly state: WorldState) {
    this.members = state.table({ name: "players", visibility: "all" });
    this.visitors = state.table({ name: "visitors", visibility: "nobody" });
  }

  ids(): readonly string[] {
    return this.members.keys();
  }

  get(userId: string): LoopPlayer | null {
    return this.members.get(userId) ?? null;
  }

  has(userId: string): boolean {
    return this.members.has(userId);
  }

  hasVisited(userId: string): boolean {
    return this.visitors.has(userId);
  }

  actAs<T>(player: LoopPlayer, work: () => T): T {
    const outer = this.actor;
    this.actor = player;
    try {
      return work();
    } finally {
      this.actor = outer;
    }
  }

  /** Adds a player and runs `hook` as them, atomically. For one who is already in, it does nothing. */
  join(userId: string, mayBeNew: boolean, hook: (player: LoopPlayer) => unknown): Outcome<{ isNew: boolean }> {
    const member = this.get(checkString("A user id", userId));
    if (member) return { ok: true, isNew: member.isNew };
    const { entities, journal } = this.state;
    const slot = entities.slots.get(userId);
    if (slot !== undefined && entities.traitsAt(slot).role !== "player" && !this.visitors.get(userId)) {
      return refuse("id-taken", "The world has an entity with this id that is not a player.");
    }
    const player: LoopPlayer = Object.freeze({ userId, isNew: mayBeNew && !this.hasVisited(userId) });
    const joined = journal.attempt("onNewPlayer", () => {
      this.members.put(userId, player);
      this.visitors.put(userId, false);
      this.joining = userId;
      try {
        requireSync(this.actAs(player, () => hook(player)));
      } finally {
        this.joining = undefined;
      }
    });
    return joined ? { ok: true, isNew: player.isNew } : refuse("join-failed");
  }

  /** Runs `hook` as a player and removes them. They leave even if it throws. */
  leave(userId: string, hook: (player: LoopPlayer) => unknown): void {
    const player = this.get(userId);
    if (!player) return;
    const { entities, journal } = this.state;
    journal.transact(() => {
      journal.attempt("onPlayerLeave", () => this.actAs(player, () => hook(player)));
      for (const table of [this.members, ...this.memberTables]) table.delete(userId);
      this.visitors.put(userId, entities.slots.has(userId));
    });
  }
}
