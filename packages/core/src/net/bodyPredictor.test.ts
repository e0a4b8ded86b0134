import { expect, test } from "bun:test";
import { BodyPredictor } from "./bodyPredictor.js";

test("a burst of frames that agree with the prediction is replayed once, and one that differs always is", () => {
  const at = (z) => ({ position: [0, 0, z], rotationY: 0 });
  let [host, steps] = [at(0), 0];
  const step = ({ position }) => {
    steps++;
    return at(position[2] + 1);
  };
  const predictor = new BodyPredictor({ read: () => host, step, dt: () => 1, snapDistance: 10 });
  predictor.restart(0);
  predictor.advance(0, 1, 30, 99);
  steps = 0;
  for (let tick = 1; tick <= 20; tick++) {
    host = at(tick);
    predictor.reconcile(tick, true);
  }
  expect(steps).toBeWithin(29, 33);
  expect([predictor.unconfirmedTicks, predictor.draw([0, 0, 0, 0])[2]]).toEqual([10, 30]);
  host = at(26);
  predictor.reconcile(21, true);
  expect([predictor.corrections.count, predictor.draw([0, 0, 0, 0])[2]]).toEqual([1, 35]);
});
