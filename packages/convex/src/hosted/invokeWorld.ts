import type { GameContext } from "@jgengine/core";
import type { Outcome } from "@jgengine/core/host";
import { checkOptions, checkString, refuse } from "@jgengine/core/internal";
import { escapeText } from "../storage/escapeText.js";
import type { JGMutationCtx } from "../tables/jgengineTables.js";
import { callWorld } from "./callWorld.js";
import { findWorld } from "./chooseWorld.js";
import type { HostedGame } from "./hostedGames.js";
import { SIZE_FOR_PLAYERS } from "./pageStore.js";

/** A live world, by its ids as game code sees them, and what to do to it. */
export interface HostedWorldInvocation<T> {
  readonly gameId: string;
  readonly serverId: string;
  /** Gets the world once it has caught up with the present. It cannot wait. If it throws, nothing is written. */
  op(world: GameContext): T;
}

/** What an invocation came to. */
export interface HostedWorldOutcome<T> {
  /** What `op` gave. */
  readonly value: T;
  /** Whether anything was saved, by `op` or by the steps that were due. */
  readonly changed: boolean;
  readonly members: readonly string[];
}

/** `helpers.invokeWorld`. It makes no world, and wakes none. */
export async function invokeWorld<T>(
  ctx: JGMutationCtx,
  games: ReadonlyMap<string, HostedGame>,
  invocation: HostedWorldInvocation<T>,
): Promise<Outcome<HostedWorldOutcome<T>>> {
  checkOptions("invokeWorld", invocation, ["gameId", "serverId", "op"]);
  if (typeof invocation.op !== "function") throw new TypeError("invokeWorld needs op, a function of the world.");
  const gameId = escapeText(checkString("gameId", invocation.gameId));
  const game = games.get(gameId);
  if (!game) return refuse("unknown-game");
  const doc = await findWorld(ctx, gameId, escapeText(checkString("serverId", invocation.serverId)));
  if (!doc) return refuse("unknown-world", "Nobody has joined a world with that serverId.");
  const called = await callWorld(ctx, game, doc, {
    limit: SIZE_FOR_PLAYERS,
    leavesTicks: true,
    work(world) {
      const value = invocation.op(world.ctx);
      if (value instanceof Promise) throw new TypeError("op cannot be async. Read your own tables before the call.");
      return { ok: true, value, members: [...world.members()] };
    },
  });
  return called.ok ? { ...called.result, changed: called.isChanged } : called;
}
