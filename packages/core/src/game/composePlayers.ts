import type { GameContextInventories } from "../gameplay/items/inventoryTypes.js";
import type { InputFrame } from "../input/inputFrame.js";
import type { PlayerBodies } from "../movement/playerBodies.js";
import type { LoopPlayer, Roster } from "../sim/roster.js";
import type { GameContextPlayer, GameContextPlayers } from "./gameContextTypes.js";

/** What a context's players are made of. */
export interface PlayerParts {
  readonly roster: Roster;
  readonly bodies: PlayerBodies;
  readonly inventories: GameContextInventories;
  /** A host has none, unless it also plays. */
  readonly local: { readonly userId: string; readonly isNew?: boolean } | undefined;
  inputOf(userId: string): InputFrame;
}

/** Makes `ctx.game.players`. */
export function composePlayers({ roster, bodies, inputOf }: PlayerParts): GameContextPlayers {
  return {
    list: () => roster.ids().map((userId) => roster.get(userId) as LoopPlayer),
    ids: () => roster.ids(),
    get: (userId) => roster.get(userId),
    has: (userId) => roster.has(userId),
    count: () => roster.ids().length,
    input: (userId) => (roster.has(userId) ? inputOf(userId) : null),
    motion: (userId) => bodies.intentsOf(userId),
  };
}

/** Makes the getter of `ctx.player`. What it gives in a command stays that player, if a timer keeps it. */
export function composePlayer({ roster, bodies, inventories, local }: PlayerParts): () => GameContextPlayer {
  function current(): LoopPlayer {
    if (roster.actor) return roster.actor;
    if (local) return roster.get(local.userId) ?? { userId: local.userId, isNew: local.isNew ?? true };
    throw new Error("A host has a ctx.player only in a command, onNewPlayer or onPlayerLeave. Use ctx.game.players.");
  }
  const facadeOf = (who: () => LoopPlayer): GameContextPlayer => ({
    get userId() {
      return who().userId;
    },
    get isNew() {
      return who().isNew;
    },
    get motion() {
      return bodies.intentsOf(who().userId);
    },
    get inventory() {
      return inventories.of(who().userId);
    },
    possession: bodies.possession,
  });
  const whoever = facadeOf(current);
  const facades = new WeakMap<LoopPlayer, GameContextPlayer>();
  return () => {
    const { actor } = roster;
    if (!actor) return whoever;
    if (!facades.has(actor))
      facades.set(
        actor,
        facadeOf(() => actor),
      );
    return facades.get(actor) as GameContextPlayer;
  };
}
