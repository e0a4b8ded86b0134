import { expect, test } from "bun:test";
import { defineNavAgents } from "../../ai/nav/agents/defineNavAgents.js";
import { createNavMesh } from "../../ai/nav/createNavMesh.js";
import { planOf } from "../../ai/nav/plans.fixture.js";
import { createEmptyEditorDocument } from "../../entries/scene.js";
import { defineScene } from "../../game/authored/defineScene.js";
import { defineGame } from "../../game/defineGame.js";
import { createSoloWorld } from "../../game/soloWorld.js";
import { DEFAULT_WALK_CODES } from "../../input/bindings.js";
import { createPhysicsWorldBackend } from "../../movement/bodies/createPhysicsWorldBackend.js";
import { defineKeyedStore } from "../../state/defineKeyedStore.js";
import { STATE } from "../../state/worldState.js";
import { createTestWorld } from "../../testing/world/createTestWorld.js";
import { createDevtools } from "../createDevtools.js";
import { collidersNear } from "./collidersNear.js";
import { inspectEntity } from "./inspectEntity.js";
import { navMeshesOf, navMeshLines, viewCellsOf, viewerOf } from "./outlines.js";
import { watchWorld } from "./watchWorld.js";

const onNewPlayer = (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" });

test("solo, each system has its time, and the world is the same as one that nobody watched", async () => {
  let nowMs = 0;
  const spend = (ms) => (ctx) => {
    nowMs += ms;
    ctx.game.store.set("draw", ctx.rng());
  };
  const game = defineGame({
    name: "timed",
    simulation: { hz: 10 },
    systems: [
      { id: "quick", update: spend(1) },
      { id: "slow", tick: { type: "interval", every: 0.3 }, update: spend(40) },
    ],
    commands: { shout: { apply: spend(5) } },
  });
  const [watched, plain] = [createSoloWorld({ game }), createSoloWorld({ game })];
  const tools = createDevtools({ now: () => nowMs });
  const watch = watchWorld(watched, tools);
  async function play(world) {
    world.advance(0.2);
    await world.run("shout", {});
    world.advance(0.2);
    world.advance(0);
  }
  await play(watched);
  expect(tools.tick.stats()).toMatchObject({ samples: 4, minMs: 1, maxMs: 41 });
  expect(tools.frame.longFrames()).toMatchObject([{ frameMs: 42, simMs: 42, culprit: 'system "slow"' }]);
  expect(tools.frame.stats().phases.slice(0, 3)).toEqual([
    { name: 'system "slow"', avgMs: 20, maxMs: 40 },
    { name: 'command "shout"', avgMs: 2.5, maxMs: 5 },
    { name: 'system "quick"', avgMs: 2, maxMs: 2 },
  ]);
  watch.skipFrame();
  await play(plain);
  watched.advance(0);
  watch.stop();
  watched.advance(0);
  expect([tools.frame.stats().samples, tools.net.latest(), tools.latency.stats()]).toEqual([2, null, null]);
  expect(watched.ctx.sim.hash()).toBe(plain.ctx.sim.hash());
  expect(Object.hasOwn(watched.ctx[STATE].journal, "attempt")).toBe(false);
});

test("hosted, the figures are those of the link, and nothing is claimed of the host's steps", async () => {
  const commands = { say: { apply: (ctx, text) => ctx.game.store.set("said", text + text) } };
  const game = defineGame({
    name: "linked",
    simulation: { hz: 20 },
    input: DEFAULT_WALK_CODES,
    physics: { backend: createPhysicsWorldBackend() },
    commands,
    loop: { onNewPlayer },
  });
  const world = createTestWorld({ game, seed: 1, link: { rttMs: 100 } });
  const ann = await world.join("ann");
  const tools = createDevtools({ now: () => world.now() });
  watchWorld(ann, tools);
  await world.wait(ann.run("say", "x".repeat(10_000)));
  await world.until(() => tools.net.latest().bytesInPerSecond > 0);
  const { rttMs, bytesInPerSecond, bytesOutPerSecond, ticksPerSecond, corrections } = tools.net.latest();
  expect([Math.round(rttMs), Math.round(ticksPerSecond / 4), corrections]).toEqual([100, 5, 0]);
  expect(bytesOutPerSecond).toBeWithin(9800, 13_000);
  expect(bytesInPerSecond).toBeWithin(19_600, 23_000);
  expect(tools.latency.stats().lastMs).toBeWithin(100, 200);

  ann.setInput({ held: ["moveForward"] });
  await world.advance(500);
  const [x, y, z] = world.ctx.scene.entity.get("ann").position;
  world.ctx.scene.entity.setPose("ann", { position: [x + 1, y, z] });
  await world.advance(500);
  expect(tools.net.latest()).toMatchObject({ corrections: 1, lastCorrection: 1 });
  expect(tools.tick.stats()).toBeNull();
  expect(collidersNear(ann.ctx, viewerOf(ann), 5)).toMatchObject([{ id: "ann", purpose: "body" }]);
  await world.close();
});

test("the view cells are those whose entities a client is sent", () => {
  const game = defineGame({ name: "cells", replication: { aoiRadius: 30 }, loop: { onNewPlayer } });
  const world = createSoloWorld({ game });
  const { entity } = world.ctx.scene;
  entity.setPose("player", { position: [5, 0, -21] });
  for (let x = -72; x < 80; x += 16) for (let z = -88; z < 80; z += 16) entity.spawn("post", { position: [x, 0, z] });
  const sent = JSON.stringify(world.ctx.snapshot({ userId: "player" }));
  const middles = entity.list().filter(({ id, name }) => name === "post" && sent.includes(`"${id}"`));
  const cells = viewCellsOf(game)(viewerOf(world));
  expect(cells.length).toBeGreaterThan(12);
  expect(cells.map(([x, z]) => `${x + 8},0,${z + 8}`).sort()).toEqual(
    middles.map(({ position }) => `${position}`).sort(),
  );
  expect(viewCellsOf(defineGame({ name: "all" }))([0, 0, 0])).toEqual([]);
});

test("colliders are given as they collide: boxes for walkers, and exact shapes with a backend", () => {
  const ball = { kind: "sphere", radius: 2 };
  const content = {
    objectById: () => ({ colliders: { body: { name: "body", shape: ball, offset: [0, 2, 3] } } }),
  };
  const listed = (physics, body) => {
    const { ctx } = createSoloWorld({ game: defineGame({ name: "shapes", content, physics }) });
    ctx.scene.object.place("boulder", 10, 0, 0, { instanceId: "near", rotation: Math.PI / 2 });
    ctx.scene.object.place("boulder", 100, 0, 0);
    ctx.scene.entity.spawn("thing", { id: "e", position: [1, 5, 0] });
    if (body) ctx.physics.addBody("e", body);
    return collidersNear(ctx, [0, 0, 0], 20).map(
      ({ id, purpose, shape, position }) => `${id} ${purpose} ${shape.kind} ${position.map((n) => +n.toFixed(3))}`,
    );
  };
  expect(listed({})).toEqual(["e hitbox cylinder 1,5.9,0", "near solid box 13,2,0"]);
  expect(listed({ backend: createPhysicsWorldBackend() }, { shape: ball, offset: [0, 2, 0] })).toEqual([
    "e body sphere 1,7,0",
    "near solid sphere 13,2,0",
  ]);
});

test("a game's navmesh is found, and its border is told from its inner edges", () => {
  const mesh = createNavMesh(planOf(["..", ".#"]));
  expect(navMeshesOf(defineGame({ name: "nav", systems: [defineNavAgents({ mesh }).system] }))).toEqual([mesh]);
  const scene = defineScene({
    ...createEmptyEditorDocument(),
    bakes: [{ id: "yard", settings: {}, mesh: planOf(["."]) }],
  });
  expect(navMeshesOf(defineGame({ name: "baked", scene }))).toEqual([scene.navMesh("yard")]);
  const { border, inner, links } = navMeshLines(mesh);
  expect([border.length / 2, inner.length / 2, links.length]).toEqual([8, 2, 0]);
});

test("an entity's report has its stats and its rows", () => {
  const content = { entityById: () => ({ stats: { health: { max: 9 } } }) };
  const { ctx } = createSoloWorld({ game: defineGame({ name: "report", content }) });
  ctx.scene.entity.spawn("wolf", { id: "w" });
  defineKeyedStore("mood", "calm").write(ctx, "w", "cross");
  expect(inspectEntity(ctx, "w")).toEqual({
    entity: ctx.scene.entity.get("w"),
    stats: { health: { current: 9, max: 9, min: 0 } },
    rows: { "keyed:mood": "cross" },
  });
  expect(inspectEntity(ctx, "nobody")).toBeNull();
});
