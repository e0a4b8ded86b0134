import type { Outcome } from "@jgengine/core/host";
import { findViewArea, refuse, type StatelessView, withStatelessWorld } from "@jgengine/core/internal";
import { escapeText } from "../storage/escapeText.js";
import type { JGQueryCtx } from "../tables/jgengineTables.js";
import { findWorld } from "./chooseWorld.js";
import type { HostedGame } from "./hostedGames.js";
import { findPlacedPages, findUnplacedPages, readPages } from "./pageStore.js";

/** What one page may see of a world. It reads only the chunks that may be in view. `serverId` and `client` are escaped. */
export async function viewWorld(
  ctx: JGQueryCtx,
  { gameId, rules }: HostedGame,
  userId: string,
  { serverId, client }: { serverId: string; client: string },
): Promise<Outcome<StatelessView>> {
  const doc = await findWorld(ctx, escapeText(gameId), serverId);
  if (doc?.fault) return refuse("world-unavailable", `The world has stopped (${doc.fault}). The log has the cause.`);
  if (!doc?.memberCount) return refuse("not-a-member");
  const unplaced = await readPages(ctx, await findUnplacedPages(ctx, doc._id));
  const found = findViewArea(unplaced, { userId, client }, rules.definition.replication.aoiRadius);
  if (!found.ok) return found;
  const placed = await readPages(ctx, await findPlacedPages(ctx, doc._id, found.area));
  // Convex does not cache a query that reads the clock or draws at random, and a view needs neither.
  return withStatelessWorld({ ...rules, seed: rules.seed ?? 0 }, [...unplaced, ...placed], 0, (world) =>
    world.view(userId, client),
  );
}
