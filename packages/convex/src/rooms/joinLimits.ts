import type { Outcome } from "@jgengine/core/host";
import { refuse } from "@jgengine/core/internal";
import { countedRequests, rateLimit } from "../social/rateLimit.js";
import type { JGMutationCtx } from "../tables/jgengineTables.js";
import type { Visit } from "./roomWire.js";

const windowMs = 60_000;
const NEW_WORLDS_PER_MINUTE = 10;

/**
 * Runs `decide` with what a `Doorman` needs to count wrong join codes, and stores a miss. As on any host, a user has 10
 * a minute and a game's users 300 together, and past either limit no code is checked.
 */
export async function withCodeGuesses<T>(
  ctx: JGMutationCtx,
  { gameId, userId, code, attributes }: Visit,
  decide: (guesses: { allows(): boolean; noteMiss(): void }) => Promise<T>,
): Promise<T> {
  const limits = [
    { key: `jg:codes:user:${userId}`, max: 10, windowMs },
    { key: `jg:codes:game:${gameId}`, max: 300, windowMs },
  ];
  let isAllowed = true;
  let isMiss = false;
  if ((code ?? attributes?.joinCode) !== undefined) {
    for (const { key, max } of limits) isAllowed &&= (await countedRequests(ctx, key)) < max;
  }
  const decision = await decide({
    allows: () => isAllowed,
    noteMiss() {
      isMiss = true;
    },
  });
  if (isMiss) for (const limit of limits) await rateLimit(ctx, limit);
  return decision;
}

/** Counts a new world against its maker's 10 a minute and the deployment's `maxWorlds`, or refuses and writes nothing. */
export async function countNewWorld(ctx: JGMutationCtx, userId: string, maxWorlds: number): Promise<Outcome> {
  // No world is ever deleted, so this window never ends.
  const total = { key: "jg:worlds", max: maxWorlds, windowMs: Number.MAX_SAFE_INTEGER };
  if ((await countedRequests(ctx, total.key)) + 1 > maxWorlds) {
    return refuse("too-many-worlds", `The deployment has its ${maxWorlds} worlds already.`);
  }
  const own = await rateLimit(ctx, { key: `jg:worlds:${userId}`, max: NEW_WORLDS_PER_MINUTE, windowMs });
  if (!own.ok) return refuse("rate-limited", "Too many worlds were made. Wait a while.");
  await rateLimit(ctx, total);
  return { ok: true };
}
