import { expect, onTestFinished, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { createHeadlessRunner } from "../index.js";
import { anglesOf, quatAbout, quatFromAngles, rotate } from "../math/quat.js";
import { createTestWorld } from "../testing/world/createTestWorld.js";

const RADIANS_PER_SECOND = 3;

/** A wheel that turns head over heels on the spot, so that its yaw and roll flip twice in each turn. */
const game = defineGame({
  name: "wheel",
  simulation: { hz: 10 },
  loop: {
    onInit: (ctx) => void ctx.scene.entity.spawn("wheel", { id: "wheel", rotationX: 0.1 }),
    onTick(ctx) {
      const [rotationX, rotationY, rotationZ] = anglesOf(
        quatAbout([1, 0, 0], 0.1 + RADIANS_PER_SECOND * ctx.time.now()),
      );
      ctx.scene.entity.setPose("wheel", { position: [0, 0, 0], rotationX, rotationY, rotationZ });
    },
  },
});

function noseOf(ctx) {
  const [, , , yaw, pitch, roll] = ctx.sim.renderTransform("wheel");
  return rotate(quatFromAngles(pitch, yaw, roll), [0, 0, 1]);
}

function expectEvenTurning(noses, seconds) {
  expect(noses.length).toBeGreaterThan(100);
  for (const [i, nose] of noses.slice(1).entries()) {
    expect(nose[0]).toBeCloseTo(0, 2);
    expect(Math.hypot(...nose.map((part, axis) => part - noses[i][axis])) / seconds / RADIANS_PER_SECOND).toBeCloseTo(
      1,
      0,
    );
  }
}

test("a solo world draws a tumbling entity evenly between steps", () => {
  const { ctx } = createHeadlessRunner({ definition: game, player: { userId: "ann" } });
  ctx.sim.advance(0.1);
  const noses = Array.from({ length: 150 }, () => ctx.sim.advance(1 / 60) && noseOf(ctx));
  expectEvenTurning(noses, 1 / 60);
  expect(ctx.sim.renderPose("wheel")).toHaveLength(4);
  expect(ctx.sim.renderTransform("nobody")).toBeNull();
});

test("a mirror draws a tumbling entity evenly between frames", async () => {
  const world = createTestWorld({ game, clientHz: 60 });
  onTestFinished(() => world.close());
  const ann = await world.join("ann");
  await world.advance(2000);
  const noses = [];
  ann.eachFrame(() => noses.push(noseOf(ann.ctx)));
  await world.advance(2500);
  expectEvenTurning(noses, 1 / 60);
});
