import { describe, expect, test } from "bun:test";
import { createSoloWorld } from "@jgengine/core";
import { recordWorld, replayRecording } from "@jgengine/core/runtime/replay";
import { createTestWorld } from "@jgengine/core/testing";
import { BACKENDS, BALL, DOWN, watched, yard, yardGame } from "./yard.fixture.js";

const loop = {
  onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, position: [0, 0, -9] }),
};

describe.each(BACKENDS)("hosted bodies on %s", (_, backend) => {
  test("a mirror gets the poses and shapes of what it sees, and of nothing else", async () => {
    const world = createTestWorld({ game: yardGame(backend, { loop, replication: { aoiRadius: 32 } }).game });
    const ann = await world.join("ann");
    const { entity } = world.ctx.scene;
    entity.spawn("crate", { id: "crate", position: [0, 3, 0], rotationX: 0.5 });
    for (const [id, x, hidden] of [
      ["own", 5, false],
      ["hidden", 10, true],
      ["far", 500, false],
    ]) {
      entity.spawn("thing", { id, position: [x, 2, 0], hidden, body: { shape: BALL, kind: "static" } });
    }
    await world.advance(4000);
    const [real, seen] = [entity, ann.ctx.scene.entity].map((side) => side.get("crate"));
    expect(real.position[1]).toBeLessThan(1);
    expect(seen.position[1]).toBeCloseTo(real.position[1], 2);
    expect(seen.rotationX).toBeCloseTo(real.rotationX, 2);
    const below = (x) => ann.ctx.physics.raycast({ origin: [x, 9, 0], ...DOWN }).id;
    expect([0, 5, 10, 500].map(below)).toEqual(["crate", "own", "ground", "ground"]);
    expect(ann.ctx.scene.entity.get("own").movement).toEqual({});
    expect(() => ann.ctx.physics.applyImpulse("crate", [0, 1, 0])).toThrow("read-only mirror");
    world.ctx.physics.removeBody("crate");
    entity.despawn("own");
    await world.advance(200);
    expect([0, 5].map(below)).toEqual(["ground", "ground"]);
    await world.close();
  });

  test("a body flies on after its host restarts, and every backend is freed", async () => {
    const watch = watched(backend);
    const { game } = yardGame(watch.make, { loop });
    const world = createTestWorld({ game });
    const ann = await world.join("ann");
    world.ctx.scene.entity.spawn("thing", { id: "t", position: [0, 9, 0], body: { shape: BALL, gravityScale: 0 } });
    world.ctx.physics.applyImpulse("t", [2, 0, 0]);
    await world.advance(500);
    await world.restart();
    await world.advance(3000);
    expect(world.ctx.physics.body("t").velocity[0]).toBeCloseTo(2, 5);
    expect(ann.ctx.scene.entity.get("t").position[0]).toBeGreaterThan(3);
    ann.ctx.physics.raycast({ origin: [0, 9, 0], ...DOWN });
    expect(watch.open).toBeGreaterThan(1);
    await world.close();

    const solo = createSoloWorld({ game });
    solo.ctx.scene.entity.spawn("crate");
    solo.advance(0.1);
    await solo.close();
    expect(watch.open).toBe(0);
  });

  test("a world whose physics keeps failing closes, and its save stays good", async () => {
    const watch = watched(backend);
    const world = createTestWorld({ game: yardGame(watch.make, { loop }).game });
    const ann = await world.join("ann");
    const { ctx } = world;
    ctx.scene.entity.spawn("crate", { id: "c", position: [0, 90, 0] });
    await world.advance(1500);
    watch.beforeStep = () => {
      throw new Error("trap");
    };
    await world.until(() => ann.status !== "connected");
    watch.beforeStep = () => {};
    expect(world.takeErrors().at(-1).error.message).toContain("Physics failed in 3 steps in a row");
    const { position, velocity } = (await world.saved()).physics.body("c");
    expect(position[1] + (velocity[1] * velocity[1]) / 20).toBeCloseTo(90, 0);
    await world.close();
  });

  test("a recording that starts amid contacts replays to the same hashes", async () => {
    const { runner, spawn, run } = yard(backend);
    for (let i = 0; i < 6; i++) spawn("crate", `c${5 - i}`, [i / 7, 1 + i * 1.1, i / 9]);
    run(1);
    const texts = [];
    const recorder = recordWorld(runner, { write: (text) => void texts.push(text) });
    run(1);
    recorder.stop();
    const recording = texts.join("");
    expect(await replayRecording({ game: yardGame(backend).game, recording })).toMatchObject({ ok: true, ticks: 30 });
  });
});
