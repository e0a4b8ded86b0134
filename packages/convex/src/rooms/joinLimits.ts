import type { Outcome } from "@jgengine/core/host";
import { DEFAULT_JOIN_CODE_LIMITS, refuse } from "@jgengine/core/internal";
import { countedRequests, rateLimit } from "../social/rateLimit.js";
import type { JGMutationCtx } from "../tables/jgengineTables.js";
import type { Visit } from "./roomWire.js";

const NEW_WORLDS_PER_MINUTE = 10;

/**
 * Runs `decide` with what a `Doorman` needs to count wrong join codes, and stores a miss. The limits are those of any
 * host, with a game's users in place of the host's.
 */
export async function withCodeGuesses<T>(
  ctx: JGMutationCtx,
  { gameId, userId, code, attributes }: Visit,
  decide: (guesses: { allows(): boolean; noteMiss(): void }) => Promise<T>,
): Promise<T> {
  const { user, host } = DEFAULT_JOIN_CODE_LIMITS;
  const limits = [
    { key: `jg:codes:user:${userId}`, max: user.count, windowMs: user.perMs },
    { key: `jg:codes:game:${gameId}`, max: host.count, windowMs: host.perMs },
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
  const own = await rateLimit(ctx, { key: `jg:worlds:${userId}`, max: NEW_WORLDS_PER_MINUTE, windowMs: 60_000 });
  if (!own.ok) return refuse("rate-limited", "Too many worlds were made. Wait a while.");
  await rateLimit(ctx, total);
  return { ok: true };
}
