import { expect, test } from "bun:test";
import { openCourse } from "./course.fixture.js";

const values = ({ ctx }) => ctx.camera.recent().map(({ value }) => value);
const keys = ({ ctx }) => ctx.particles.emitters().map(([key]) => key);

test("a host directs one camera or all, and a mirror its own", async () => {
  const world = openCourse({});
  const [ann, bob] = [await world.join("ann"), await world.join("bob")];
  world.ctx.camera.shake(0.1);
  world.ctx.camera.shake(0.2, { to: "bob" });
  await world.advance(200);
  ann.ctx.camera.shake(0.3);
  await world.advance(200);
  expect([values(ann), values(bob), values(world)]).toEqual([
    [0.1, 0.3],
    [0.1, 0.2],
    [0.1, 0.2],
  ]);
});

test("a latecomer gets the emitters and no past burst, and a mirror's own stay with it", async () => {
  const world = openCourse({});
  const ann = await world.join("ann");
  world.ctx.particles.attach(
    "trail",
    { preset: "dust" },
    { follow: world.ctx.scene.entity.spawn("cart", { id: "cart" }) },
  );
  world.ctx.particles.burst({ position: [0, 0, 0] }, 5);
  ann.ctx.particles.attach("own", { preset: "magic" });
  const bob = await world.join("bob");
  const bursts = [];
  bob.ctx.game.events.on("particles.burst", ({ count }) => bursts.push(count));
  world.ctx.particles.burst({ position: [0, 0, 0] }, 7);
  await world.advance(200);
  bob.ctx.particles.burst({}, 9);
  expect([keys(ann), keys(bob), bursts]).toEqual([["trail", "own"], ["trail"], [7, 9]]);
  world.ctx.scene.entity.despawn("cart");
  await world.advance(200);
  expect([keys(ann), keys(bob)]).toEqual([["own"], []]);
});
