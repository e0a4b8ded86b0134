import { expect, test } from "bun:test";
import { play } from "../../game/play.fixture.js";
import { heard } from "../heard.fixture.js";
import { defineRace } from "./defineRace.js";

const race = defineRace("cup", { laps: 2, checkpoints: [100, 0].map((z) => ({ center: [0, 0, z], radius: 10 })) });

function start(countdown) {
  const { ctx, steps, failures } = play({ systems: [race.system] });
  for (const id of ["a", "b"]) ctx.scene.entity.spawn("car", { id });
  race.start(ctx, ["a", "b"], countdown);
  const drive = (places) => {
    for (const [id, z] of Object.entries(places)) ctx.scene.entity.setPose(id, { position: [0, 0, z] });
    steps(1);
    expect(failures).toEqual([]);
  };
  return { ctx, drive, steps, order: () => race.standings(ctx).map(({ id }) => id) };
}

test("checkpoints count in order at any speed, and a close finish is timed within its step", () => {
  const { ctx, drive, order } = start();
  const events = heard(ctx, "race.lap", "race.finished");
  drive({ a: 20, b: 50 });
  expect([order(), race.standings(ctx)[1]]).toMatchObject([["b", "a"], { place: 2, lap: 1, nextCheckpoint: 0 }]);
  drive({ a: 200, b: 200 });
  drive({ a: -180, b: -180 });
  drive({ a: 110, b: 110 });
  expect(race.status(ctx)).toBe("racing");
  drive({ a: -290, b: -90 });
  expect(race.standings(ctx)).toMatchObject([
    {
      id: "a",
      lap: 2,
      finishTime: expect.closeTo(0.2125, 6),
      lapTimes: [expect.closeTo(0.125, 6), expect.closeTo(0.0875, 6)],
    },
    { id: "b", finishTime: expect.closeTo(0.225, 6) },
  ]);
  drive({ a: 100 });
  expect([race.status(ctx), events.length]).toEqual(["finished", 6]);
});

test("nothing counts in the countdown or in a relocation", () => {
  const { ctx, drive, steps } = start(0.5);
  drive({ a: 200 });
  expect([race.status(ctx), race.elapsed(ctx)]).toEqual(["countdown", expect.closeTo(-0.45)]);
  steps(10);
  ctx.scene.entity.setPose("b", { position: [0, 0, 200] });
  race.relocate(ctx, "b");
  drive({});
  expect(race.standings(ctx).map(({ nextCheckpoint }) => nextCheckpoint)).toEqual([0, 0]);
});

test("a racer that despawns falls behind, and can be removed", () => {
  const { ctx, drive, order } = start();
  ctx.scene.entity.despawn("a");
  drive({});
  expect(order()).toEqual(["b", "a"]);
  race.remove(ctx, "a");
  expect(order()).toEqual(["b"]);
  race.stop(ctx);
  expect([race.status(ctx), order()]).toEqual(["idle", []]);
});

test("a bad track throws with its path", () => {
  const checkpoints = [{ center: [0, 0, 0], radius: -1 }];
  expect(() => defineRace("cup", { checkpoints })).toThrow("checkpoints[0].radius");
  expect(() => defineRace("cup", { checkpoints, laps: 3 })).toThrow("checkpoints must list at least 2");
});
