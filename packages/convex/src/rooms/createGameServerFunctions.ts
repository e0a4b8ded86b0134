import type { Outcome } from "@jgengine/core/host";
import type { RegisteredMutation } from "convex/server";
import { v } from "convex/values";
import { unescapeText } from "../storage/escapeText.js";
import { internalMutation, mutation } from "../tables/functionBuilders.js";
import { findCaller, hasSeat } from "./findMember.js";
import { joinWorld } from "./joinWorld.js";
import { leaveWorld } from "./leaveWorld.js";
import { MemberRecord } from "./memberRecord.js";
import { callerArgs, packedArg, readArg, seatArgs, worldArgs } from "./roomArgs.js";
import { pushFeed } from "./roomFeeds.js";
import { createRoomHost, type GameServerOptions } from "./roomHost.js";
import { createRoomQueries, type GameServerQueries } from "./roomQueries.js";
import {
  answer,
  type CommandArgs,
  type FeedEntryArgs,
  type JoinServerArgs,
  type JoinServerOutcome,
  type RunCommandOutcome,
  type SeatArgs,
} from "./roomWire.js";
import { runCommand } from "./runCommand.js";
import { createServerHelpers, type GameServerHelpers } from "./serverHelpers.js";
import { flushWorlds, tickWorlds } from "./sweeps.js";

// An alias of `RegisteredMutation` or `RegisteredQuery` would hide its types from Convex's generated `api`.

/** The functions of command worlds. Export all but `helpers` from `convex/runtime.ts`. */
export interface GameServerFunctions extends GameServerQueries {
  joinServer: RegisteredMutation<"public", JoinServerArgs, Promise<JoinServerOutcome>>;
  leaveServer: RegisteredMutation<"public", SeatArgs, Promise<null>>;
  /** Tells that a client is still there. */
  keepAlive: RegisteredMutation<"public", SeatArgs, Promise<null>>;
  runCommand: RegisteredMutation<"public", CommandArgs, Promise<RunCommandOutcome>>;
  pushFeedEntry: RegisteredMutation<"public", FeedEntryArgs, Promise<Outcome>>;
  /** For a cron. Runs `onTick` in each world that has players and is due. */
  tickActiveServers: RegisteredMutation<
    "internal",
    { dueBy?: number },
    Promise<{ ticked: number; failed: number; remaining: boolean }>
  >;
  /** For a cron. As each change is stored at once, it only takes out silent members and drops unsaved chunks. */
  flushDirtyServers: RegisteredMutation<
    "internal",
    Record<string, never>,
    Promise<{ left: number; deletedChunks: number; remaining: boolean }>
  >;
  helpers: GameServerHelpers;
}

/**
 * Hosts command worlds as Convex functions.
 * @capability Host a command world on Convex
 */
export function createGameServerFunctions(options: GameServerOptions = {}): GameServerFunctions {
  const host = createRoomHost(options);
  return {
    ...createRoomQueries(host),

    joinServer: mutation({
      args: {
        ...callerArgs,
        gameId: v.string(),
        serverId: v.optional(v.string()),
        mode: v.optional(v.string()),
        visibility: v.optional(v.union(v.literal("public"), v.literal("private"))),
        joinCode: v.optional(v.string()),
        packedAttributes: packedArg,
        role: v.optional(v.union(v.literal("player"), v.literal("spectator"))),
        version: v.optional(v.number()),
        client: v.optional(v.string()),
      },
      handler: async (ctx, args) => answer(args, await joinWorld(ctx, host, args)),
    }),

    leaveServer: mutation({
      args: seatArgs,
      async handler(ctx, args) {
        const member = await findCaller(ctx, host.auth, args);
        if (member && hasSeat(member, args.client)) await leaveWorld(ctx, host, member, "left");
        return answer(args, null);
      },
    }),

    keepAlive: mutation({
      args: seatArgs,
      async handler(ctx, args) {
        const member = await findCaller(ctx, host.auth, args);
        if (member && hasSeat(member, args.client)) {
          await (await MemberRecord.load(ctx, host, member)).plan(member.doc.client).run(ctx);
        }
        return answer(args, null);
      },
    }),

    runCommand: mutation({
      args: {
        ...seatArgs,
        command: v.string(),
        input: v.optional(v.any()),
        packedInput: packedArg,
        opId: v.optional(v.string()),
      },
      async handler(ctx, args) {
        const { serverId, command, externalId, opId, packedInput, client } = args;
        const read = readArg("input", packedInput, args.input);
        if (!read.ok) return answer(args, read);
        const input = read.value;
        return answer(args, await runCommand(ctx, host, { serverId, command, input, externalId, opId }, client));
      },
    }),

    pushFeedEntry: mutation({
      args: { ...worldArgs, action: v.string(), entry: v.optional(v.any()), packedEntry: packedArg },
      async handler(ctx, args) {
        const member = await findCaller(ctx, host.auth, args);
        const read = readArg("entry", args.packedEntry, args.entry);
        if (!read.ok) return answer(args, read);
        return answer(args, await pushFeed(ctx, host, member, unescapeText(args.action), read.value));
      },
    }),

    tickActiveServers: internalMutation({
      args: { dueBy: v.optional(v.number()) },
      handler: (ctx, { dueBy = Date.now() }) => tickWorlds(ctx, host, Math.min(dueBy, Date.now())),
    }),

    flushDirtyServers: internalMutation({ args: {}, handler: (ctx) => flushWorlds(ctx, host) }),

    helpers: createServerHelpers(host),
  };
}
