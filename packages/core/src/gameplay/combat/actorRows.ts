import type { Table } from "../../state/table.js";
import { ENTITY_PREFIX, type HasState, STATE } from "../../state/worldState.js";
import { partTable } from "../partContext.js";

/** What tells a player from any other actor. */
export interface ActorContext extends HasState {
  readonly game: { readonly players: { has(userId: string): boolean } };
}

/** A row for each actor. `undefined` deletes one. */
export interface ActorRows<T> {
  declare(ctx: HasState): void;
  get(ctx: HasState, id: string): T | undefined;
  set(ctx: ActorContext, id: string, row: T | undefined): void;
}

/**
 * A player's row is sent to them and outlasts their avatar, so that leaving or respawning resets nothing. Any other
 * entity's is sent to nobody and goes when it despawns.
 */
export function actorRows<T>(name: string): ActorRows<T> {
  const [players, others] = [partTable<T>(name, "owner"), partTable<T>(ENTITY_PREFIX + name, "nobody")];
  const tablesOf = (ctx: HasState): Table<T>[] => [players(ctx), others(ctx)];
  return {
    declare: (ctx) => void tablesOf(ctx),
    get(ctx, id) {
      const [ofPlayers, ofOthers] = tablesOf(ctx);
      return ofPlayers.get(id) ?? ofOthers.get(id);
    },
    set(ctx, id, row) {
      const [ofPlayers, ofOthers] = tablesOf(ctx);
      const isPlayer = ofPlayers.has(id) || ctx.game.players.has(id);
      const [own, other] = isPlayer ? [ofPlayers, ofOthers] : [ofOthers, ofPlayers];
      ctx[STATE].journal.transact(() => {
        other.delete(id);
        if (row === undefined) own.delete(id);
        else own.set(id, row);
      });
    },
  };
}
