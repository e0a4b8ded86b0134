import { expect, test } from "bun:test";
import { createGameContext } from "@jgengine/core/runtime/gameContext";
import { createWorldMirror } from "@jgengine/core/runtime/worldMirror";
import { createRig } from "../testing/createRig.fixture.js";
import { gold, notes, shop } from "../testing/shop.fixture.js";

const serverId = "shop";

/** A backend that has joined the shop, and a context that its views are mirrored into. */
async function mirrored(rig, userId) {
  const backend = rig.backend(userId);
  const ctx = createGameContext({ definition: shop, player: { userId } });
  const mirror = createWorldMirror(ctx);
  const kinds = [];
  const unsubscribe = backend.feeds.subscribeServer(serverId, (view) => {
    const state = view?.serverState;
    kinds.push(state?.kind ?? null);
    if (state?.kind === "baseline") mirror.applyBaseline(state.revision, state.snapshot);
    else if (state) mirror.applyDiff(state.diff);
  });
  const joined = await rig.wait(backend.transport.joinServer({ gameId: "shop" }));
  const run = (command, input) => backend.transport.runCommand({ serverId, command, input });
  return { backend, ctx, kinds, unsubscribe, joined, run };
}

test("views feed a mirror: a baseline, diffs, a baseline after a crash, and null at the end", async () => {
  const rig = createRig({ ticking: false });
  const { backend, ctx, kinds, joined, run } = await mirrored(rig, "ann");
  expect(joined).toMatchObject({ ok: true, serverId, isNew: true, resumeTicket: { userId: "ann" } });
  const buy = () => rig.wait(run("buy").then(() => gold(ctx, "ann")));
  expect(await buy()).toBe(90);
  rig.crash();
  expect(await buy()).toBe(80);
  expect(await buy()).toBe(70);
  await rig.wait(backend.transport.leaveServer({ serverId }));
  expect(kinds).toEqual(["baseline", "diff", "baseline", "diff", null]);
  expect(await run("buy")).toEqual({ ok: false, reason: "not-a-member" });
});

test("a client that is behind gets one diff when it drains, and its answer after that", async () => {
  const rig = createRig({ ticking: false });
  const { backend, ctx, kinds, run } = await mirrored(rig, "ann");
  backend.wire.backlog = 2 ** 21;
  const seen = Promise.all([1, 2].map((n) => run("note", { n }))).then(() => notes.read(ctx));
  await rig.clock.advance(500);
  backend.wire.backlog = 0;
  expect([await rig.wait(seen), kinds]).toEqual([
    [1, 2],
    ["baseline", "diff"],
  ]);
});

test("after unsubscribing, the host sends no views", async () => {
  const rig = createRig();
  const { backend, unsubscribe } = await mirrored(rig, "ann");
  unsubscribe();
  await rig.clock.advance(0);
  backend.wire.received.length = 0;
  await rig.clock.advance(1000);
  expect(backend.wire.received).toEqual([]);
});

test("a subscriber that throws is reported, and the others are still served", async () => {
  const rig = createRig({ ticking: false });
  const backend = rig.backend("ann");
  const views = [];
  const unsubscribe = backend.feeds.subscribeServer(serverId, () => JSON.parse("{"));
  backend.feeds.subscribeServer(serverId, (view) => views.push(view));
  await rig.wait(backend.transport.joinServer({ gameId: "shop" }));
  unsubscribe();
  expect([views.length, rig.takeErrors()]).toEqual([1, [expect.stringContaining("a listener")]]);
});

test("one connection holds several worlds, but each under one role", async () => {
  const rig = createRig({ policy: { spectators: true } });
  const { transport, wire } = rig.backend("ann");
  const requests = [{ serverId: "a" }, { serverId: "b" }, { serverId: "a" }, { serverId: "a", role: "spectator" }];
  const joins = requests.map((request) => transport.joinServer({ gameId: "shop", ...request }));
  expect((await rig.wait(Promise.all(joins))).map(({ reason }) => reason ?? "ok")).toEqual([
    "ok",
    "ok",
    "ok",
    "already-joined",
  ]);
  await rig.wait(transport.runCommand({ serverId: "b", command: "buy" }));
  expect([gold(rig.ctx("a"), "ann"), gold(rig.ctx("b"), "ann"), wire.connections.length]).toEqual([100, 90, 1]);
});

test("the identity that the host issued can be read back, and a closed backend joins nothing", async () => {
  const rig = createRig({ router: { authenticate: () => ({ userId: "guest", token: "signed" }) } });
  const backend = rig.backend(undefined);
  await rig.wait(backend.transport.joinServer({ gameId: "shop" }));
  expect([backend.userId, backend.token]).toEqual(["guest", "signed"]);
  backend.close();
  expect(await backend.transport.joinServer({ gameId: "shop" })).toEqual({ ok: false, reason: "closed" });
});
