import { chargePlayer } from "@jgengine/core/economy/currency";
import { readQuantity } from "@jgengine/core/runtime/commandInput";
import { defineRuntimeCommand } from "@jgengine/core/runtime/commandRunner";
import { createGameRuntime, type RuntimeLoopContext } from "@jgengine/core/runtime/gameRuntime";
import { addToLeaderboard, type GameRuntimeSnapshot, updatePlayer } from "@jgengine/core/runtime/snapshot";
import type { Footprint } from "@jgengine/core/world/territory";
import { GOALS, isKind, type Kind } from "./catalog.js";
import { coins, type Estate, estateOf, pay, settle, unpaidIncome, updateEstate } from "./estate.js";
import { appraise, costOf, type Deed, deedOf, footprintOf, land, REACH, type Site, suitsGround } from "./sites.js";

export const GAME_ID = "builder";
export const LEADERBOARD = { stat: "income", scope: "global" } as const;

const STARTING_COINS = 120;
const MAP_BOUNDS = { min: -1_000_000, max: 1_000_000 };

const build = defineRuntimeCommand<Site>({
  decode: decodeSite,
  // One cell beyond reach, since a wide neighbour is a row of the chunk of its first cell.
  scope: (site, userId) => land.scope(footprintOf(site, REACH + 1), userId),
  validate: (_snapshot, site) => (suitsGround(site) ? null : { reason: "wrong-ground" }),
  apply(snapshot, site, userId, nowMs) {
    const cost = costOf(snapshot.players[userId], site.kind);
    const deed: Deed = { builderId: userId, income: appraise(snapshot, site).income, cost };
    const placement = { catalogId: site.kind, flags: deed };
    const placed = land.place(settle(snapshot, userId, nowMs), userId, footprintOf(site), placement, nowMs);
    if ("reason" in placed) return placed;
    const paid = chargePlayer(placed, userId, coins, cost);
    if ("reason" in paid) return paid;
    return rewardGoals(
      updateEstate(book(paid, deed, site.kind, 1), userId, { home: { x: site.x, z: site.z } }),
      userId,
    );
  },
});

/** The builder loses the income and gets half the cost back, whoever takes it down, so the scope has to name them. */
const demolish = defineRuntimeCommand<Site & { builderId: string }>({
  decode(input) {
    const site = decodeSite(input);
    if (!site.ok) return site;
    const { builderId } = input as { builderId?: unknown };
    if (typeof builderId !== "string") return { ok: false, reason: "invalid-user" };
    return { ok: true, value: { ...site.value, builderId } };
  },
  scope: (input, userId) => ({ ...land.scope(footprintOf(input), userId), players: [input.builderId] }),
  apply(snapshot, input, userId, nowMs) {
    const building = land.objectAt(snapshot, input);
    if (building?.catalogId !== input.kind) return { reason: "nothing-there" };
    const deed = deedOf(building);
    if (deed.builderId !== input.builderId) return { reason: "nothing-there" };
    const removed = land.remove(snapshot, userId, footprintOf(input));
    if ("reason" in removed) return removed;
    return pay(book(settle(removed, deed.builderId, nowMs), deed, input.kind, -1), deed.builderId, deed.cost / 2);
  },
});

// Territory checks footprints, users and roles itself, so these three need no decoder.
const claim = defineRuntimeCommand<Footprint>({
  scope: land.scope,
  apply: (snapshot, footprint, userId, nowMs) => land.claim(settle(snapshot, userId, nowMs), userId, footprint, nowMs),
});

const release = defineRuntimeCommand<Footprint>({
  scope: land.scope,
  apply: (snapshot, footprint, userId) => land.release(snapshot, userId, footprint),
});

const setRole = defineRuntimeCommand<{ userId: string; role: "editor" | "viewer" }>({
  scope: (input, ownerId) => land.roleScope(ownerId, input?.userId),
  apply: (snapshot, input, ownerId) => land.setRole(snapshot, ownerId, input?.userId, input?.role),
});

export const runtime = createGameRuntime({
  gameId: GAME_ID,
  topology: "shared",
  save: { auto: "5s" },
  commands: { build, demolish, claim, release, setRole },
  loop: { onNewPlayer: (ctx) => ctx.setSnapshot(ctx.player.isNew ? welcome(ctx) : welcomeBack(ctx)) },
});

function welcome({ snapshot, player, nowMs }: RuntimeLoopContext): GameRuntimeSnapshot {
  const estate: Estate = { income: 0, paidUntilMs: nowMs, built: {}, goalsReached: 0, home: { x: 0, z: 0 } };
  return pay(updateEstate(snapshot, player.userId, estate), player.userId, STARTING_COINS);
}

function welcomeBack({ snapshot, player: { userId }, nowMs }: RuntimeLoopContext): GameRuntimeSnapshot {
  const earnedAway = unpaidIncome(snapshot.players[userId], nowMs).amount;
  return updatePlayer(settle(snapshot, userId, nowMs), userId, (row) => ({ ...row, session: { earnedAway } }));
}

/** Enters a building in its builder's estate and on the leaderboard, or strikes it out. */
function book(snapshot: GameRuntimeSnapshot, deed: Deed, kind: Kind, sign: 1 | -1): GameRuntimeSnapshot {
  const { builderId: userId } = deed;
  const { income, built } = estateOf(snapshot.players[userId]);
  const by = sign * deed.income;
  const patch = { income: income + by, built: { ...built, [kind]: (built[kind] ?? 0) + sign } };
  return addToLeaderboard(updateEstate(snapshot, userId, patch), { ...LEADERBOARD, userId, by });
}

function rewardGoals(snapshot: GameRuntimeSnapshot, userId: string): GameRuntimeSnapshot {
  const { built, goalsReached } = estateOf(snapshot.players[userId]);
  const goal = GOALS.at(goalsReached);
  if (!goal || (built[goal.kind] ?? 0) < goal.count) return snapshot;
  return rewardGoals(
    updateEstate(pay(snapshot, userId, goal.reward), userId, { goalsReached: goalsReached + 1 }),
    userId,
  );
}

function decodeSite(input: unknown): { ok: true; value: Site } | { ok: false; reason: string } {
  const { kind, x, z } = (input ?? {}) as Record<string, unknown>;
  if (!isKind(kind)) return { ok: false, reason: "unknown-building" };
  const [column, row] = [readQuantity(x, MAP_BOUNDS), readQuantity(z, MAP_BOUNDS)];
  if (!column.ok || !row.ok) return { ok: false, reason: "invalid-footprint" };
  return { ok: true, value: { kind, x: column.quantity, z: row.quantity } };
}
