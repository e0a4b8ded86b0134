import { expect, test } from "bun:test";
import { createMirroredWorld } from "../host/mirroredWorld.js";
import { scenario } from "../host/scenario.fixture.js";
import { seededRng } from "../math/rng.js";
import { defineKeyedStore } from "../state/defineKeyedStore.js";
import { expectMirrored, replicated } from "./replicator.fixture.js";

const textOf = ({ frames }) => frames.map((frame) => String.fromCharCode(...frame)).join("");

test.each([0, 10, 64, 80, 81, 1000])(
  "all within a radius of %d m is seen, and little beyond, even at the world's edge",
  (aoiRadius) => {
    const rng = seededRng(aoiRadius);
    const { ctx, watch, tick } = replicated({ replication: { aoiRadius } });
    const { entity } = ctx.scene;
    const ann = watch("ann");
    for (let round = 0; round < 60; round++) {
      const remote = round % 3 === 0;
      const [x, z] = [rng(), rng()].map((share) => (remote ? 262_000 + 200 * share : Math.round(400 * share - 200)));
      const place = (id, distance, angle) =>
        entity.spawn("x", {
          id,
          position: [x + distance * Math.sin(angle), 0, z + distance * Math.cos(angle)],
          onExisting: "replace",
        });
      place("ann", 0, 0);
      for (let i = 0; i < 16; i++) place(`near${i}`, aoiRadius, (i * Math.PI) / 8);
      place("far", 1.65 * aoiRadius + 26, rng() * 7);
      tick();
      expect(ann.ctx.scene.entity.ids().filter((id) => id.startsWith("near"))).toHaveLength(16);
      if (!remote) expect(ann.ctx.scene.entity.get("far")).toBeNull();
      expectMirrored(ctx, ann);
    }
  },
);

test.each([0, 2])(
  "a creep along axis %d changes cell at the very edge, though the wire rounds both sides alike",
  (axis) => {
    const { ctx, watch, tick } = replicated({ replication: { aoiRadius: 0 } });
    const at = (steps) => [1, 1, 1].with(axis, 16 + steps / 128);
    ctx.scene.entity.spawn("x", { id: "a", position: at(-3) });
    const ann = watch("ann");
    ann.viewer.viewpoint = [1, 0, 1];
    for (const steps of [-2, -0.3, 1, 0.3, -1, 0.3, -0.3, 0.3, 2, -0.3, -2]) {
      ctx.scene.entity.setPose("a", { position: at(steps), rotationY: steps / 50 });
      tick();
      expect([steps, ann.ctx.scene.entity.ids()]).toEqual([steps, steps < 0 ? ["a"] : []]);
    }
  },
);

test("secrets are in no byte that is sent to anyone else, early or late", () => {
  const { ctx, watch, tick } = replicated();
  const [ann, bob] = [watch("ann"), watch("bob")];
  tick();
  ctx.scene.entity.spawn("SECRET-werewolf", { id: "ann", hidden: true, meta: "SECRET-meta" });
  ctx.scene.entity.stats.set("ann", "SECRET-stat", { max: 1 });
  ctx.scene.entity.spawn("SERVER-trap", { id: "SERVER-id", hidden: true });
  ctx.scene.entity.blackboard.set("ann", "plan", "SERVER-plan");
  defineKeyedStore("SECRET-table", "", { private: true }).write(ctx, "ann", "SECRET-card");
  defineKeyedStore("SERVER-deck", "", { serverOnly: true }).write(ctx, "ann", "SERVER-card");
  ctx.game.economy.grant("ann", "SECRET-coin", 1);
  tick();
  const late = watch("late");
  tick();
  expect(textOf(ann).match(/SECRET-/g)).toHaveLength(6);
  expect(textOf(ann)).not.toMatch(/SERVER|rng/);
  expect(textOf(bob) + textOf(late)).not.toMatch(/SECRET|SERVER|rng/);
});

test("wallets can be public, and a table that turns private is taken back", () => {
  const { ctx, watch, tick } = replicated({ replication: { wallets: "all" } });
  const saved = ctx.snapshot();
  ctx.hydrate({ tables: { ...saved.tables, "keyed:hand": { visibility: "all", rows: [["ann", 1]] } } });
  ctx.game.economy.grant("ann", "gold", 3);
  const bob = watch("bob");
  tick();
  expect([bob.ctx.game.economy.balance("ann", "gold"), bob.ctx.snapshot().tables["keyed:hand"].rows]).toEqual([
    3,
    [["ann", 1]],
  ]);
  defineKeyedStore("hand", 0, { private: true }).read(ctx, "ann");
  tick();
  expect(bob.ctx.snapshot().tables["keyed:hand"]).toBeUndefined();
});

test("a still world costs a byte a tick and nothing between ticks, and a steady walker four more", () => {
  const { ctx, watch, tick } = replicated();
  ctx.scene.entity.spawn("x", { id: "a" });
  const ann = watch("ann");
  const sizeOf = (work) => {
    ann.frames.length = 0;
    work();
    return ann.frames.map(({ length }) => length);
  };
  const stride = (step) => [ctx.scene.entity.setPose("a", { position: [step / 4, 0, 0] }), tick()];
  tick();
  expect([sizeOf(tick), sizeOf(() => tick(0))]).toEqual([[1], []]);
  stride(1);
  // The channel, the record's head, and two bytes of change from the last move.
  expect(sizeOf(() => stride(2))).toEqual([5]);
});

test("a mirror derives others' velocity, and draws them a frame behind", () => {
  const { ctx, watch, tick } = replicated();
  ctx.scene.entity.spawn("x", { id: "a" });
  const { ctx: mirror } = watch("ann");
  const moveTo = (x) => [ctx.scene.entity.setPose("a", { position: [x, 0, 0] }), tick()];
  const speed = () => mirror.scene.entity.get("a").velocity[0];
  const drawnAfter = (seconds) => mirror.sim.advance(seconds) && Number(mirror.sim.renderPose("a")[0].toFixed(6));
  tick();
  moveTo(1);
  expect([speed(), drawnAfter(0), drawnAfter(0.025), drawnAfter(0.025)]).toEqual([20, 0, 0.5, 1]);
  moveTo(2);
  // With no further frame it goes on for 100 ms, and then comes back.
  expect([0.025, 0.025, 0.1, 0.05, 0.05, 9].map(drawnAfter)).toEqual([1.5, 2, 4, 3, 2, 2]);
  tick();
  expect([speed(), drawnAfter(0.05)]).toEqual([0, 2]);
  moveTo(100);
  expect([speed(), drawnAfter(0.04), drawnAfter(0.02)]).toEqual([0, 2, 100]);
});

test("a mirror refuses every kind of write", () => {
  const { ctx, watch, tick } = replicated({ commands: { go: { apply() {} } } });
  ctx.scene.entity.spawn("x", { id: "a" });
  const ann = watch("ann");
  tick();
  const { scene, game, time, rng, hydrate } = ann.ctx;
  const writes = [
    () => scene.entity.spawn("x"),
    () => scene.entity.setPose("a", { position: [1, 0, 0] }),
    () => scene.entity.despawn("a"),
    () => scene.object.place("x", 0, 0, 0),
    () => game.store.set("k", 1),
    () => game.commands.run("go"),
    () => hydrate({ entities: [] }),
    time.pause,
    rng,
  ];
  for (const write of writes) expect(write).toThrow("world.run(");
  expectMirrored(ctx, ann);
});

test("a client that falls behind is sent nothing until it drains, and then one baseline", () => {
  const { ctx, watch, tick } = replicated({ replication: { aoiRadius: 20 } });
  const [slow, quick] = [watch("slow"), watch("quick")];
  ctx.scene.entity.spawn("x", { id: "gone" });
  ctx.scene.object.place("x", 0, 0, 0, { instanceId: "gone" });
  ctx.game.store.set("gone", 1);
  tick();
  slow.backlog = 2 << 20;
  ctx.scene.entity.despawn("gone");
  ctx.scene.object.remove("gone");
  ctx.game.store.delete("gone");
  for (let i = 0; i < 5; i++) [ctx.scene.entity.spawn("x"), tick()];
  slow.backlog = 0;
  tick();
  expect([slow.frames.length, quick.frames.length]).toEqual([2, 7]);
  for (const client of [slow, quick]) expectMirrored(ctx, client);
});

test("a large baseline is split, and more names than a client is taught still arrive", () => {
  const { ctx, watch, tick } = replicated();
  for (let i = 0; i < 3000; i++) ctx.scene.entity.spawn(`kind${i}`, { meta: "x".repeat(200) });
  const ann = watch("ann");
  tick();
  expect(ann.frames.map(({ length }) => length <= 256 * 1024 + 1)).toEqual([true, true, true]);
  expectMirrored(ctx, ann);
});

test.each([
  ["makes no promise", false, 0],
  ["releases frames, but has not sent them yet", true, 1],
])("frames stay whole for a sink that %s", (_, releasesFrames, perFrame) => {
  const { definition, ctx, world, session, tick } = replicated(scenario.game);
  const held = [];
  world.watch({ userId: "quick" }, { releasesFrames: true, backlog: () => 0, send() {} });
  world.watch(
    { userId: "ann" },
    { releasesFrames, backlog: () => perFrame * held.length, send: (frame) => held.push(frame) },
  );
  session.join("ann");
  const mirror = createMirroredWorld({ definition, player: { userId: "ann" } });
  for (let step = 1; step <= 100; step++) {
    tick();
    if (step % 10 === 0) for (const frame of held.splice(0)) mirror.apply(frame);
  }
  expectMirrored(ctx, { viewer: { userId: "ann" }, ctx: mirror.ctx });
});
