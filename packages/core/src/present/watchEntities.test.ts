import { expect, test } from "bun:test";
import { createHeadlessRunner, defineGame } from "../index.js";
import { watchEntities } from "./watchEntities.js";

function watched(onTick) {
  const definition = defineGame({ name: "watch", simulation: { hz: 10 }, loop: { onTick } });
  const { ctx } = createHeadlessRunner({ definition, player: { userId: "ann" }, onError() {} });
  ctx.scene.entity.spawn("rock", { id: "old" });
  const watch = watchEntities(ctx);
  const slots = new Map();
  function follow() {
    const seen = {};
    watch.follow((id, entity, slot) => {
      seen[id] = entity?.name ?? null;
      slots.set(id, slot);
    });
    return seen;
  }
  return { ctx, entity: ctx.scene.entity, watch, follow, slots };
}

test("a watch tells of what came, went or was recast, and not of moves or undone writes", () => {
  const { ctx, entity, watch, follow } = watched();
  expect(follow()).toEqual({ old: "rock" });
  entity.setPose("old", { position: [1, 2, 3] });
  ctx.game.commands.define("fail", {
    apply() {
      entity.despawn("old");
      entity.spawn("ghost");
      throw new Error("no");
    },
  });
  expect(() => ctx.game.commands.run("fail", {})).not.toThrow();
  expect(follow()).toEqual({});
  const saved = ctx.sim.snapshot();
  entity.despawn("old");
  entity.spawn("tree", { id: "new" });
  expect(follow()).toEqual({ old: null, new: "tree" });
  entity.update("new", { name: "stump" });
  expect(follow()).toEqual({ new: "stump" });
  ctx.sim.restore(saved);
  expect(follow()).toEqual({ old: "rock", new: null });
  watch.close();
  entity.despawn("old");
  expect(follow()).toEqual({});
});

test("each entity is drawn between its own two poses, while the order of movers and their slots change", () => {
  const { ctx, entity, watch, follow, slots } = watched((ctx) => {
    const tick = ctx.sim.tick();
    const ids = tick % 3 === 0 ? [...entity.ids()].reverse() : entity.ids();
    for (const id of ids) if (id !== "old") entity.setPose(id, { position: [Number(id), 0, tick] });
  });
  const out = [0, 0, 0, 0, 0, 0];
  ctx.sim.advance(0.05);
  for (let tick = 1; tick <= 40; tick++) {
    entity.despawn(String(tick - 7));
    entity.spawn("ant", { id: String(tick), position: [tick, 0, tick - 1] });
    ctx.sim.advance(0.1);
    follow();
    for (const id of entity.ids()) {
      watch.readPose(slots.get(id), out);
      expect([out[0], out[2]]).toEqual(id === "old" ? [0, 0] : [Number(id), expect.closeTo(tick - 0.5, 6)]);
    }
  }
});

test("what comes and goes between two reads does not pile up, and what was seen is still told to go", () => {
  const { entity, watch, follow } = watched();
  follow();
  watch.touch("old");
  entity.despawn("old");
  for (let i = 0; i < 5000; i++) entity.despawn(entity.spawn("spark"));
  const seen = follow();
  expect(seen.old).toBeNull();
  expect(Object.keys(seen).length).toBeLessThan(1100);
});
