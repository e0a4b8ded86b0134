import { expect, onTestFinished, test } from "bun:test";
import { createTestWorld } from "@jgengine/core/testing";
import { EYE_HEIGHT, feetOf, fighters, isAlive } from "./fighters.js";
import { game } from "./game.js";
import { collecting } from "./pickups.js";
import { aimAt, range, TARGET } from "./range.fixture.js";
import { FRAG_LIMIT, winner } from "./rounds.js";

const LAGGY = { rttMs: 150, jitterMs: 30 };
const WITHOUT_BOTS = { ...game, systems: [collecting] };

/** Players who have come in and outlasted their shields, each at the place given. */
async function open(rules, places) {
  const world = createTestWorld({ game: rules, link: LAGGY });
  onTestFinished(() => world.close());
  const players = {};
  for (const [id, position] of Object.entries(places)) {
    players[id] = await world.join(id);
    expect(await world.wait(players[id].run("enter"))).toEqual({ ok: true });
    if (position) world.ctx.scene.entity.setPose(id, { position });
  }
  await world.advance(2000);
  const health = (id) => world.ctx.scene.entity.stats.get(id, "health").current;
  const shoot = (from, at, height = 1, rewind = true) =>
    world.wait(from.run("shoot", { direction: aimAt(from.ctx, from.userId, at, height), rewind }));
  return { world, health, shoot, ...players };
}

function hear(client, name) {
  const heard = [];
  client.ctx.game.events.on(name, (payload) => void heard.push(payload));
  return heard;
}

test("a body takes 25 and a head 50, a frag scores, and the fallen come back whole and shielded", async () => {
  const { world, health, shoot, ann, bob } = await open(WITHOUT_BOTS, { ann: [-6, 0, 13], bob: [6, 0, 13] });
  const frags = hear(bob, "frag");
  const left = [];
  for (const height of [1, 1.7, 1]) left.push(await shoot(ann, "bob", height).then(() => health("bob")));
  expect(left).toEqual([75, 25, 0]);
  expect(await world.wait(bob.run("shoot", { direction: [1, 0, 0] }))).toMatchObject({ reason: "not-in-the-fight" });
  expect(await world.wait(bob.run("enter"))).toMatchObject({ reason: "not-yet" });
  expect(frags).toEqual([{ by: "ann", victim: "bob", at: [6, 0, 13] }]);
  expect([fighters.read(bob.ctx, "ann").frags, fighters.read(ann.ctx, "bob").deaths]).toEqual([1, 1]);
  expect(ann.ctx.scene.entity.get("bob")).toBeNull();

  await world.advance(2500);
  await world.wait(bob.run("enter"));
  world.ctx.scene.entity.setPose("bob", { position: [6, 0, 13] });
  await world.advance(500);
  await shoot(ann, "bob");
  expect(health("bob")).toBe(100);
  await world.advance(1000);
  await shoot(ann, "bob");
  expect(health("bob")).toBe(75);
});

test("a screen stops a shot, whose tracer ends on it", async () => {
  const { health, shoot, ann } = await open(WITHOUT_BOTS, { ann: [0, 0, 12], bob: [0, 0, 21] });
  const shots = hear(ann, "shot");
  await shoot(ann, "bob", EYE_HEIGHT);
  expect(health("bob")).toBe(100);
  expect(shots).toMatchObject([{ victim: null, to: [0, 1.6, 16.1].map((part) => expect.closeTo(part)) }]);
});

test("at 150 ms, shots at a runner as it is drawn all hit, and without rewinding none does", async () => {
  const { world, shoot, ann } = await open(range, { ann: null });
  const shots = hear(ann, "shot");
  for (const rewind of [true, false]) {
    for (let i = 0; i < 20; i++) await shoot(ann, TARGET, 1, rewind).then(() => world.advance(130));
    expect(shots.splice(0).map(({ victim }) => victim)).toEqual(Array(20).fill(rewind ? TARGET : null));
  }
});

test("a flood of shots gets no more than a short burst, and a bad direction is refused", async () => {
  const { world, ann } = await open(WITHOUT_BOTS, { ann: null });
  const run = (direction) => ann.run("shoot", { direction });
  expect(await world.wait(run([0, 0, 0]))).toMatchObject({ ok: false });
  const outcomes = await world.wait(Promise.all(Array.from({ length: 30 }, () => run([0, 1, 0]))));
  expect(outcomes.filter(({ ok }) => ok)).toHaveLength(3);
});

test("a pad throws a player up to the double damage, and neither that nor a dash needs a correction", async () => {
  const { world, health, shoot, ann } = await open(WITHOUT_BOTS, { ann: [0, 0, 13], bob: [0, 3, -4] });
  const before = ann.stats.corrections;
  const collected = hear(ann, "collected");
  ann.setInput({ held: ["moveForward"], look: { yaw: Math.PI, pitch: 0 } });
  await world.until(() => ann.ctx.sim.renderPose("ann")[2] < 0.5);
  ann.setInput({ held: [] });
  await world.advance(500);
  expect(collected).toEqual(["overcharge"]);
  await shoot(ann, "bob");
  expect(health("bob")).toBe(50);

  ann.setInput({ held: ["moveForward", "dash"], look: { yaw: Math.PI / 2, pitch: 0 } });
  await world.until(() => world.ctx.scene.entity.get("ann").velocity[0] > 20);
  await world.advance(1000);
  expect(ann.stats.corrections).toBe(before);
});

test("a health pack waits for the hurt, and comes back", async () => {
  const { world, health } = await open(WITHOUT_BOTS, { ann: [0, 0, 18.5] });
  const { stats } = world.ctx.scene.entity;
  stats.set("ann", "health", { current: 10 });
  await world.advance(11_000);
  expect(health("ann")).toBe(60);
  await world.advance(2000);
  expect(health("ann")).toBe(100);
});

test("bots roam and fight to the end of a round, and the next begins even across a restart", async () => {
  const { world, ann } = await open(game, { ann: [5.5, 0, 13] });
  const scores = () => fighters.ids(world.ctx).map((id) => fighters.read(world.ctx, id).frags);
  const shots = hear(ann, "shot");
  await world.until(() => !isAlive(world.ctx, "ann"), 120_000);
  const visited = new Set();
  for (let seconds = 0; seconds < 600 && winner.read(world.ctx) === null; seconds++) {
    await world.advance(1000);
    const [x, , z] = feetOf(world.ctx, "bot-Moss");
    visited.add(`${x > 0},${z > 0}`);
  }
  expect(visited.size).toBe(4);
  expect(shots.some(({ victim }) => victim === "ann")).toBe(true);
  expect(Math.max(...scores())).toBe(FRAG_LIMIT);
  expect(await world.wait(ann.run("enter"))).toMatchObject({ reason: "not-yet" });

  await world.restart();
  await world.advance(10_000);
  expect([winner.read(ann.ctx), Math.max(...scores())]).toEqual([null, 0]);
  expect(await world.wait(ann.run("enter"))).toEqual({ ok: true });
});
