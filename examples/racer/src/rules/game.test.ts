import { expect, onTestFinished, test } from "bun:test";
import { createHeadlessRunner, distanceBetween } from "@jgengine/core";
import { createTestWorld } from "@jgengine/core/testing";
import { markOf } from "./cars.js";
import { LAPS, race, route } from "./circuit.js";
import { game } from "./game.js";
import { COUNTDOWN_SECONDS, heat, RESULT_SECONDS } from "./heats.js";
import { markAt, metresAhead } from "./racingLine.js";

/** Lines up a heat of Ann and the rivals that are named. */
function play(...rivals) {
  const runner = createHeadlessRunner({ definition: game, player: { userId: "ann" } });
  onTestFinished(() => runner.dispose());
  const { ctx } = runner;
  const { entity } = ctx.scene;
  const wait = (seconds, held = []) => {
    for (let step = 0; step < 30 * seconds; step++) runner.step(1 / 30, { held });
  };
  wait(0.1);
  for (const id of entity.ids().filter((id) => id !== "ann" && !rivals.includes(id))) {
    race.remove(ctx, id);
    entity.despawn(id);
  }
  const standing = (id) => race.standings(ctx).find((other) => other.id === id);
  return { ctx, entity, wait, standing, mark: (id) => markOf(ctx, id, entity.get(id).position) };
}

test("a fast rival passes a slow one, and both finish a lap without touching the city", () => {
  const { ctx, wait, standing } = play("rival-1", "rival-4");
  const hit = [];
  ctx.game.events.on("vehicle.impact", ({ target }) => target.kind !== "entity" && hit.push(target.id));
  expect(standing("rival-1").place).toBeLessThan(standing("rival-4").place);
  for (let second = 0; second < 70 && standing("rival-1").lap === 1; second++) wait(1);
  expect(race.standings(ctx).map(({ id, lap }) => `${id} ${lap}`)).toEqual(["rival-4 2", "rival-1 2", "ann 1"]);
  expect(hit).toEqual([]);
});

test("a car that leaves the circuit is put back on it", () => {
  const { entity, wait, mark } = play();
  wait(COUNTDOWN_SECONDS);
  entity.setPose("ann", { position: [900, 1, 900] });
  wait(0.6);
  expect(distanceBetween(entity.get("ann").position, markAt(mark("ann")).position)).toBeLessThan(3);
});

test.each([
  ["with its nose to a barrier backs away", 6.5, 0],
  ["on its roof is put back", 11, Math.PI],
])("a rival %s, and drives on", (_, seconds, rotationZ) => {
  const { entity, wait, mark } = play("rival-4");
  wait(COUNTDOWN_SECONDS);
  const { position, rotationY } = route.seals[0];
  const near = [
    position[0] + 2.7 * Math.sin(rotationY),
    position[1] + (rotationZ && 1.3),
    position[2] + 2.7 * Math.cos(rotationY),
  ];
  entity.setPose("rival-4", { position: near, rotationY: rotationY + Math.PI, rotationZ });
  wait(seconds);
  expect(distanceBetween(entity.get("rival-4").position, near)).toBeGreaterThan(15);
  expect(distanceBetween(entity.get("rival-4").position, markAt(mark("rival-4")).position)).toBeLessThan(5);
});

test("the grid waits for the countdown, and a reset gains nothing from a short cut", () => {
  const { ctx, entity, wait, mark, standing } = play();
  const [start, place] = [mark("ann"), entity.get("ann").position];
  wait(COUNTDOWN_SECONDS - 1, ["moveForward"]);
  expect(entity.get("ann").position).toEqual(place);
  expect(ctx.game.commands.run("reset", {}).status).toBe("rejected");
  wait(2, ["moveForward"]);
  expect(metresAhead(start, mark("ann"))).toBeGreaterThan(2);
  entity.setPose("ann", { position: route.checkpoints[3].center, rotationZ: Math.PI });
  expect(ctx.game.commands.run("reset", {}).status).toBe("applied");
  expect(entity.get("ann")).toMatchObject({ rotationZ: 0, velocity: [0, 0, 0] });
  expect(metresAhead(start, mark("ann"))).toBeWithin(-30, 50);
  expect(standing("ann").nextCheckpoint).toBe(0);
});

test("once every player is in, the result stands and then a full grid lines up", () => {
  const { ctx, entity, wait, standing } = play();
  wait(COUNTDOWN_SECONDS);
  for (const { center } of Array(LAPS).fill(route.checkpoints).flat()) {
    entity.setPose("ann", { position: center });
    wait(1 / 30);
  }
  wait(RESULT_SECONDS - 1);
  expect(standing("ann").finishTime).toBeGreaterThan(0);
  wait(1.5);
  expect([heat.read(ctx).number, race.status(ctx), standing("ann").place]).toEqual([2, "countdown", 6]);
});

test("a latecomer waits for the next heat, which starts when the last player has gone", async () => {
  const world = createTestWorld({ game, seed: 1 });
  const ann = await world.join("ann");
  await world.advance(200);
  const bob = await world.join("bob");
  await world.advance(200);
  const racers = () => race.standings(bob.ctx).map(({ id }) => id);
  expect([racers().includes("ann"), racers().includes("bob")]).toEqual([true, false]);
  ann.close();
  await world.until(() => racers().includes("bob"));
  expect([racers().length, racers().includes("ann"), race.status(bob.ctx)]).toEqual([6, false, "countdown"]);
  await world.close();
});
