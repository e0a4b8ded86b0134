// The hosted functions under convex-test, on a clock that tests move by hand.
import { jest, onTestFinished } from "bun:test";
import { DEFAULT_WALK_CODES, defineGame, defineKeyedStore } from "@jgengine/core";
import { withStatelessWorld } from "@jgengine/core/internal";
import { anyApi } from "convex/server";
import { claimOf } from "../client/convexGameClient.js";
import { createHostedGameServerFunctions } from "../hostedServer.js";
import { escapeText } from "../storage/escapeText.js";
import { unpackValue } from "../storage/packValue.js";
import { createHarness } from "../testing/harness.fixture.js";
import { resolveGames } from "./hostedGames.js";
import { createHostedLink } from "./hostedLink.js";
import { findPages, readPages } from "./pageStore.js";

export const secret = defineKeyedStore("secret", "", { private: true });
const count = (ctx, key) => ctx.game.store.set(key, (ctx.game.store.get(key) ?? 0) + 1);

export const yard = defineGame({
  name: "yard",
  simulation: { hz: 20 },
  input: { ...DEFAULT_WALK_CODES, tap: ["KeyT"] },
  replication: { aoiRadius: 16 },
  commands: {
    tap: { apply: (ctx) => count(ctx, "taps") },
    refuse: { apply: (_ctx, reason) => ({ reason }) },
    set: { apply: (ctx, [key, value]) => ctx.game.store.set(key, value) },
    fill: { apply: (ctx, [key, length]) => ctx.game.store.set(key, "x".repeat(length)) },
    hide: { apply: (ctx, text) => secret.write(ctx, ctx.player.userId, text) },
    go: { apply: (ctx, position) => void ctx.scene.entity.setPose(ctx.player.userId, { position }) },
    spawn: { apply: (ctx, options) => void ctx.scene.entity.spawn("thing", options) },
    emit: { apply: (ctx, [payload, audience]) => ctx.game.events.emit("news", payload, audience) },
    build: {
      apply(ctx, { count, length, spacing }) {
        for (let i = 0; i < count; i++) {
          const id = ctx.scene.object.place("hut", (i % 40) * spacing, 0, Math.floor(i / 40) * spacing, {
            instanceId: `hut${i}`,
          });
          ctx.scene.object.setState(id, { sign: "s".repeat(length) });
        }
      },
    },
    paint: { apply: (ctx, id) => void ctx.scene.object.patchState(id, { color: "red" }) },
    wait: { apply: (ctx) => void ctx.time.after(1, () => {}) },
    secretly: { serverOnly: true, apply: (ctx) => count(ctx, "taps") },
  },
  loop: {
    onNewPlayer(ctx, { userId }) {
      ctx.scene.entity.spawn("hero", { id: userId, role: "player" });
      count(ctx, "joins");
    },
    onPlayerLeave(ctx, { userId }) {
      ctx.scene.entity.despawn(userId);
      count(ctx, "leaves");
    },
  },
});

/** Deploys a game as `game`. `deploy` replaces its definition. */
export function hostOnConvex(definition = yard, more = {}, modules = {}) {
  jest.useFakeTimers({ now: 1_800_000_000_000 });
  onTestFinished(() => jest.useRealTimers());
  const errors = [];
  const onError = (error, source) => void errors.push(`${source}: ${error.message}`);
  const hosted = {};
  const helpers = {};
  let options: object;
  function deploy(next) {
    options = { games: { game: { definition: next, seed: 7 } }, onError, ...more };
    const { helpers: made, ...functions } = createHostedGameServerFunctions(options);
    Object.assign(hosted, functions);
    Object.assign(helpers, made);
  }
  deploy(definition);
  const harness = createHarness({ hosted, ...modules });
  const { t } = harness;

  /**
   * Moves the clock on, in strides between which calls run. convex-test dates a call a millisecond late if another was
   * made at the same time, so `pass(1)` comes before one whose exact time matters.
   */
  async function pass(ms, stride = 1000) {
    for (let left = ms; left > 0; left -= stride) {
      jest.advanceTimersByTime(Math.min(left, stride));
      await t.finishInProgressScheduledFunctions();
      await harness.settle();
    }
  }

  /** One page's calls, with no client logic around them. */
  function player(userId, { serverId = "w", client = "page", gameId = "game", isGuest = false } = {}) {
    const convex = harness.client(isGuest ? undefined : userId);
    const link = createHostedLink(convex, anyApi.hosted, { gameId, userId });
    const seat = { serverId, client };
    const args = { gameId: escapeText(gameId), serverId: escapeText(serverId), client, ...claimOf({ userId }) };
    let seq = 0;
    return {
      join: (request) => link.join({ ...seat, sent: seq, version: undefined, ...request }),
      leave: () => link.leave(seat),
      run: (name, input, number = ++seq) => link.run(seat, number, name, input),
      send: (frame) => link.send(seat, frame),
      view: async () => unpackValue(await convex.query(anyApi.hosted.getWorld, args)),
      call: async (name, rest) => unpackValue(await convex.mutation(anyApi.hosted[name], { ...args, ...rest })),
    };
  }

  /** Reads the stored world through a context. */
  async function inspect(read, serverId = "w") {
    let pages: object[];
    await t.run(async (ctx) => {
      const world = (await ctx.db.query("jgWorlds").collect()).find((doc) => doc.serverId === escapeText(serverId));
      pages = await readPages(ctx, await findPages(ctx, world._id));
    });
    return withStatelessWorld(resolveGames(options).games.get("game").rules, pages, 0, ({ ctx }) => read(ctx));
  }

  return {
    ...harness,
    ...{ errors, helpers, deploy, pass, player, inspect },
    stored: (key, serverId) => inspect((ctx) => ctx.game.store.get(key), serverId),
    jobs: () => t.run((ctx) => ctx.db.system.query("_scheduled_functions").collect()),
    async joined(...userIds) {
      const players = userIds.map((userId) => player(userId));
      for (const each of players) if (!(await each.join()).ok) throw new Error(`A join failed. ${errors}`);
      return players;
    },
  };
}
