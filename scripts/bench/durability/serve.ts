import type { GameContext, GameDefinition } from "@jgengine/core";
import type { Seat } from "@jgengine/core/host";
import { createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import type { WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";
import { createWorldGameServer, type WorldGameServer } from "@jgengine/node";

/** A running server with one game, whose players are seated on its host without sockets. */
export interface Served {
  readonly server: WorldGameServer;
  /** Runs a command with an operation id, as the player at that place. It rejects unless the command was stored. */
  run(player: number, seq: number, command: string, input: unknown): Promise<void>;
}

/** Starts a server, and seats `userIds` in its world. */
export async function serve(
  game: GameDefinition,
  persistence: WorldPersistence,
  userIds: readonly string[],
): Promise<Served> {
  const server = createWorldGameServer({ resolveGame: () => ({ game }), persistence, allowAnonymous: true, port: 0 });
  await server.start();
  const client = crypto.randomUUID();
  const seats: Seat[] = [];
  for (const userId of userIds) {
    const joined = await server.host.join({ gameId: game.name, userId, operations: { client, sent: 0 } });
    if (!joined.ok) throw new Error(`${userId} could not join: ${joined.reason}.`);
    seats.push(joined.seat);
  }
  return {
    server,
    async run(player, seq, command, input) {
      const outcome = await seats[player].run({ command, input, opId: `${client}:${seq}` });
      if (!outcome?.ok) throw new Error(`The command ${command} failed: ${outcome?.reason ?? "its seat ended"}.`);
    },
  };
}

/** Boots a game's world from what is stored, and gives it with the milliseconds that this took. */
export async function reload(game: GameDefinition, persistence: WorldPersistence): Promise<[GameContext, number]> {
  await persistence.open?.();
  const store = persistence.store({ gameId: game.name, serverId: game.name });
  const start = performance.now();
  const session = await createHostedWorldSessionAsync({ definition: game, store });
  const ms = performance.now() - start;
  await store.close?.();
  await persistence.close?.();
  return [session.runner().context(), ms];
}
