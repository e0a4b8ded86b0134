import { defineGame } from "../../game/defineGame.js";
import { Simulation } from "../../game/simulation.js";
import { forwardOf } from "./cameraPose.js";
import { PlayerCamera } from "./playerCamera.js";
import { resolveCamera } from "./resolveCamera.js";

const SIZES = { wall: [10, 10, 1], post: [0.4, 10, 0.4], fern: [10, 10, 1] };

/** A world with the player "ann" at the origin, and her camera. */
export function stage(config, game = {}, before = (_ctx) => {}) {
  const errors = [];
  const content = { objectById: (id) => ({ size: SIZES[id], solid: id !== "fern" }) };
  const definition = defineGame({ name: "stage", content, ...game });
  const onError = (error) => errors.push(error.message);
  const world = new Simulation({ definition, player: { userId: "ann" }, onError }, "solo");
  const { ctx } = world;
  world.join("ann");
  ctx.scene.entity.spawn("hero", { id: "ann" });
  before(ctx);
  const camera = new PlayerCamera(ctx, "ann", resolveCamera(config));
  const frame = { canvas: { width: 320, height: 180 }, home: [0, 0, 0], reducedMotion: false };
  const move = (position, rotationY = 0, id = "ann") => ctx.scene.entity.setPose(id, { position, rotationY });
  /** Draws frames for some seconds, and gives the last. `each` is told the time before each. */
  function run(seconds, each = (_time) => {}, hz = 30) {
    let shot = seconds > 0 ? undefined : camera.update({ ...frame, seconds: 0 });
    for (let i = 1; i <= Math.round(seconds * hz); i++) {
      each(i / hz);
      shot = camera.update({ ...frame, seconds: 1 / hz });
    }
    return shot;
  }
  return { ctx, camera, errors, frame, move, run };
}

/** Where a pose's middle ray meets the level `y`. */
export function pointAtHeight({ position, yaw, pitch }, y) {
  const forward = forwardOf(yaw, pitch);
  return position.map((part, axis) => part + (forward[axis] * (y - position[1])) / forward[1]);
}
