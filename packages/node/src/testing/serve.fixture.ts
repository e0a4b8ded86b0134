import { connectWorld } from "@jgengine/ws";
import { createWorldGameServer, memoryWorldPersistence } from "../index.js";
import { atEnd } from "./atEnd.fixture.js";
import { bank } from "./bank.fixture.js";

/** A server of the bank, on a free local port, which closes when the test ends. */
export function bankServer(options = {}) {
  const server = createWorldGameServer({
    resolveGame: (gameId) => (gameId === "bank" ? { game: bank } : null),
    persistence: memoryWorldPersistence(),
    ...(!options.authenticate && { allowAnonymous: true }),
    ...(!options.server && { port: 0 }),
    ...options,
  });
  atEnd(server.close);
  return server;
}

/** A bank server that is listening. */
export async function serve(options) {
  const server = bankServer(options);
  await server.start();
  return server;
}

/** Asks to join the bank on a local port. The world closes when the test ends. */
export async function connect(port, userId, { path = "", ...options } = {}) {
  const url = `ws://127.0.0.1:${port}${path}`;
  const joined = await connectWorld({
    url,
    game: bank,
    userId,
    reconnectDelayMs: 10,
    maxReconnectDelayMs: 50,
    ...options,
  });
  if (joined.ok) atEnd(joined.world.close);
  return joined;
}
