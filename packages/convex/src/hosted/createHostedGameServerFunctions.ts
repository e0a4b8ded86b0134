import type { Outcome } from "@jgengine/core/host";
import { refuse, seatRefusal } from "@jgengine/core/internal";
import type { Auth } from "convex/server";
import { v } from "convex/values";
import { isId, resolveUserId, UNKNOWN_CALLER } from "../identity.js";
import { escapeText, unescapeText } from "../storage/escapeText.js";
import { packValue } from "../storage/packValue.js";
import { internalMutation, mutation, query } from "../tables/functionBuilders.js";
import type { JGMutationCtx } from "../tables/jgengineTables.js";
import { callWorld, closeWorld } from "./callWorld.js";
import { queryAwake } from "./chooseWorld.js";
import { type HostedGame, type HostedGameServerOptions, resolveGames } from "./hostedGames.js";
import { type HostedWorldInvocation, invokeWorld } from "./invokeWorld.js";
import { SIZE_FOR_TICKS } from "./pageStore.js";
import { joinWorld, leaveWorld, runCommand, type SeatedCall, sendInput } from "./playerCalls.js";
import { findSeat } from "./seatStore.js";
import { scheduleTick, type WorldDoc } from "./tickLoop.js";
import { viewWorld } from "./viewWorld.js";

interface CallerArgs {
  readonly gameId: string;
  readonly serverId?: string;
  readonly client: string;
  readonly externalId?: string;
}

const CALLER = { gameId: v.string(), serverId: v.string(), client: v.string(), externalId: v.optional(v.string()) };
/** Within the 1,000 jobs that one transaction may schedule. */
const MAX_SWEPT = 500;

/**
 * The functions that run live worlds. Export all but `helpers` from one module under these names, by default `convex/hosted.ts`.
 * They need no cron. Ids in their arguments are escaped, and their results are JSON text in pieces.
 * @capability Host a live world on Convex
 */
export function createHostedGameServerFunctions(options: HostedGameServerOptions) {
  const { auth, games } = resolveGames(options);

  /** Finds a call's game and user, and packs the outcome so that any string survives. */
  async function answer(
    ctx: { auth: Auth },
    { gameId, serverId, client, externalId }: CallerArgs,
    work: (game: HostedGame, userId: string) => Promise<Outcome>,
  ): Promise<string[]> {
    const userId = await resolveUserId(ctx, auth, externalId);
    const game = games.get(gameId);
    if (userId === null) return packValue(UNKNOWN_CALLER);
    if (!game) return packValue(refuse("unknown-game"));
    const isSound = (id = "-"): boolean => isId(unescapeText(id)) && escapeText(unescapeText(id)) === id;
    if (isSound(serverId) && isSound(client)) return packValue(await work(game, userId));
    return packValue(
      refuse("malformed-message", "serverId and client must be escaped ids, neither empty nor too long."),
    );
  }

  function seated<TArgs extends Required<Omit<CallerArgs, "externalId">>>(
    work: (call: SeatedCall, args: TArgs) => Promise<Outcome>,
  ): (ctx: JGMutationCtx, args: TArgs) => Promise<string[]> {
    return (ctx, args) =>
      answer(ctx, args, async (game, userId) => {
        const seat = await findSeat(ctx, { ...args, userId: escapeText(userId) });
        return seat?.client === args.client ? work({ ctx, game, seat }, args) : seatRefusal(seat);
      });
  }

  async function tick(ctx: JGMutationCtx, world: WorldDoc): Promise<void> {
    const game = games.get(world.gameId);
    if (!game) return closeWorld(ctx, world, "unknown-game");
    const called = await callWorld(ctx, game, world, { limit: SIZE_FOR_TICKS, work: () => ({ ok: true }) });
    if (!called.ok) return closeWorld(ctx, world, called.reason);
    const { doc, hasBacklog } = called;
    // Frames that one batch could not take would otherwise pile up for good.
    if (doc.memberCount > 0 && doc.loop === world.loop) await scheduleTick(ctx, world, hasBacklog ? 0 : game.tickMs);
  }

  /** Each world gets a transaction of its own, so that none can hold up another. */
  async function tickAllDue(ctx: JGMutationCtx): Promise<void> {
    let left = MAX_SWEPT;
    for (const gameId of games.keys()) {
      for await (const world of queryAwake(ctx, gameId)) {
        if (world.dueAtMs > Date.now()) continue;
        if (left-- === 0) return;
        await scheduleTick(ctx, world, 0);
      }
    }
  }

  return {
    joinServer: mutation({
      args: {
        ...CALLER,
        serverId: v.optional(v.string()),
        sent: v.optional(v.number()),
        version: v.optional(v.number()),
      },
      handler: (ctx, { sent = 0, version, ...args }) =>
        answer(ctx, args, async (game, userId) => {
          const own = game.rules.definition.version;
          if ((version ?? own) !== own) return refuse("reload-required", `The server runs version ${own} of the game.`);
          if (!Number.isSafeInteger(sent) || sent < 0)
            return refuse("malformed-message", "sent must be a whole number.");
          return joinWorld(ctx, game, userId, { ...args, sent }, options.authorize);
        }),
    }),
    leaveServer: mutation({ args: CALLER, handler: seated(leaveWorld) }),
    runCommand: mutation({
      args: { ...CALLER, seq: v.number(), command: v.string(), input: v.optional(v.string()) },
      handler: (ctx, args) => seated<typeof args>(runCommand)(ctx, args),
    }),
    sendInput: mutation({
      args: { ...CALLER, frame: v.optional(v.string()) },
      handler: (ctx, args) => seated<typeof args>(sendInput)(ctx, args),
    }),
    getWorld: query({
      args: CALLER,
      handler: (ctx, args) => answer(ctx, args, (game, userId) => viewWorld(ctx, game, userId, args)),
    }),
    /** Takes one world's batch of steps, and schedules its next. Without arguments, it starts those of all that are due. */
    tickHostedWorlds: internalMutation({
      args: { worldId: v.optional(v.id("jgWorlds")), loop: v.optional(v.number()) },
      async handler(ctx, { worldId, loop }): Promise<void> {
        if (!worldId) return tickAllDue(ctx);
        const world = await ctx.db.get(worldId);
        if (world && world.memberCount > 0 && (loop ?? world.loop) === world.loop) await tick(ctx, world);
      },
    }),
    helpers: {
      /**
       * Runs code of yours on a stored world, awake or asleep, in your mutation's transaction. It checks no caller.
       * @capability Change a live world from a Convex mutation of my own
       */
      invokeWorld: <T>(ctx: JGMutationCtx, invocation: HostedWorldInvocation<T>) => invokeWorld(ctx, games, invocation),
    },
  };
}
