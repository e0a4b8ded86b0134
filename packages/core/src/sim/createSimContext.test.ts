import { expect, test } from "bun:test";
import { createHeadlessRunner } from "../game/headlessRunner.js";
import { createSimContext } from "./createSimContext.js";

function setUp() {
  const { ctx } = createHeadlessRunner({ definition: { name: "preview" } });
  const entities = ctx.scene.entity;
  entities.spawn("cart", { id: "cart" });
  const roll = (_dt, tick) => entities.setPose("cart", { position: [tick, 0, 0] });
  return { ctx, entities, roll, sim: createSimContext({ config: { hz: 4 }, entities }) };
}

test("it steps at its own rate, draws between steps, and leaves the game's clock alone", () => {
  const { ctx, sim, roll } = setUp();
  expect(sim.advance(0.625, roll)).toEqual({ steps: 2, dropped: 0, tick: 2, alpha: 0.5 });
  expect([sim.renderPose("cart"), sim.renderPose("none"), ctx.sim.tick()]).toEqual([[1.5, 0, 0, 0], null, 0]);
  const saved = sim.snapshot();
  sim.advance(1);
  sim.restore(saved);
  expect([sim.tick(), sim.renderPose("cart")]).toEqual([2, [1.5, 0, 0, 0]]);
});

test("stages run around the movement, and a movement that throws is undone", () => {
  const { entities, sim, roll } = setUp();
  const seen = [];
  for (const phase of ["afterMovement", "beforeMovement"]) {
    sim.addStage({ phase, run: (store, dt) => seen.push([store.get("cart").position[0], dt]) });
  }
  sim.advance(0.25, roll);
  expect(seen).toEqual([
    [0, 0.25],
    [1, 0.25],
  ]);
  const derail = (dt, tick) => {
    roll(dt, tick);
    throw new Error("derailed");
  };
  expect(() => sim.advance(0.25, derail)).toThrow("derailed");
  expect(entities.get("cart").position).toEqual([1, 0, 0]);
  expect(() => createSimContext({ entities: {} })).toThrow("ctx.scene.entity");
});
