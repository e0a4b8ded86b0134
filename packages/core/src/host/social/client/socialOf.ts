import type { ConnectedWorld } from "../../client/connectWorld.js";
import { CONNECTION, type WorldConnection } from "../../client/worldConnection.js";
import { createSocialClient } from "./createSocialClient.js";
import type { SocialClient } from "./socialClient.js";

const clients = new WeakMap<WorldConnection, SocialClient>();

/**
 * The chat, feeds, leaderboards, presence and voice of a world from `connectWorld` or `connectPresence`, over its
 * connection. It gives the same object each time.
 * @capability Reach chat, leaderboards or voice from a connected world
 */
export function socialOf(world: Pick<ConnectedWorld, "serverId">): SocialClient {
  const connection = (world as { [CONNECTION]?: WorldConnection } | undefined)?.[CONNECTION];
  if (!connection) throw new TypeError("socialOf needs a world from connectWorld. A solo world has nobody to talk to.");
  const known = clients.get(connection);
  if (known) return known;
  const { link, topics: board } = connection;
  const client = createSocialClient(link, (serverId) => {
    if (serverId === world.serverId) return board;
    throw new TypeError(`This is the world ${JSON.stringify(world.serverId)}, not ${JSON.stringify(serverId)}.`);
  });
  clients.set(connection, client);
  return client;
}
