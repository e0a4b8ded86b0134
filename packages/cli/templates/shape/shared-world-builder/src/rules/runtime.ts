import { chargePlayer } from "@jgengine/core/economy/currency";
import { defineRuntimeCommand } from "@jgengine/core/runtime/commandRunner";
import { createGameRuntime, type RuntimeLoopContext } from "@jgengine/core/runtime/gameRuntime";
import type { GameRuntimeSnapshot } from "@jgengine/core/runtime/snapshot";
import { z } from "zod";
import { coins, estateOf, HOUSE, land, pay, STARTING_COINS, setEstate, settle } from "./economy.js";

export const GAME_ID = "%SLUG%";

const cell = z.object({ x: z.int(), z: z.int() });

// A command loads only its scope: here the actor's row, and the chunk of the cell.
const claim = defineRuntimeCommand({
  input: cell,
  scope: land.scope,
  apply: (snapshot, at, userId, nowMs) => land.claim(settle(snapshot, userId, nowMs), userId, at, nowMs),
});

/** It buys the cell too, if that is free. */
const build = defineRuntimeCommand({
  input: cell,
  scope: land.scope,
  apply(snapshot, at, userId, nowMs) {
    const placed = land.place(settle(snapshot, userId, nowMs), userId, at, { catalogId: "house" }, nowMs);
    if ("reason" in placed) return placed;
    const paid = chargePlayer(placed, userId, coins, HOUSE.cost);
    if ("reason" in paid) return paid;
    return setEstate(paid, userId, { houses: estateOf(paid.players[userId]).houses + 1 });
  },
});

/** For `convex/online.ts`. */
const accrue = defineRuntimeCommand({
  serverOnly: true,
  scope: () => ({ players: "actor", chunkKeys: [] }),
  apply: (snapshot, _input, userId, nowMs) => settle(snapshot, userId, nowMs),
});

export const runtime = createGameRuntime({
  gameId: GAME_ID,
  topology: "shared",
  save: { auto: "5s" },
  commands: { claim, build, accrue },
  loop: { onNewPlayer: (ctx) => ctx.setSnapshot(welcome(ctx)) },
});

function welcome({ snapshot, player: { userId, isNew }, nowMs }: RuntimeLoopContext): GameRuntimeSnapshot {
  if (!isNew) return settle(snapshot, userId, nowMs);
  return pay(setEstate(snapshot, userId, { houses: 0, paidUntilMs: nowMs }), userId, STARTING_COINS);
}
