import { checkCallback, checkNumber, checkOptions } from "../../base/checkOptions.js";
import type { InputFrame } from "../../input/inputFrame.js";
import { exp } from "../../math/exponential.js";
import { lerp } from "../../math/scalar.js";
import { cos, sin } from "../../math/trig.js";
import { type Vec3, ZERO } from "../../math/vec3.js";
import type { MovementTools } from "../stepBody.js";
import type { WalkerState } from "../stepWalker.js";

/** How a glider flies. Speeds are in m/s, through the air. */
export interface GlideConfig {
  /** The way that its player looks. Defaults to 10. */
  readonly speed?: number;
  /** Defaults to 2. */
  readonly sinkSpeed?: number;
  /** How fast it takes up those speeds, per second. Defaults to 3. */
  readonly response?: number;
  /** The air's own velocity at a place, such as an updraft. It must be pure. */
  windAt?(position: Vec3): Vec3;
}

/**
 * A slow fall that flies forward. It has no state, so calling it in `movement.step` is all that prediction needs.
 * @capability Let players glide
 */
export class Glide {
  private readonly config: Required<GlideConfig>;

  constructor(config: GlideConfig = {}) {
    checkOptions("Glide", config, ["speed", "sinkSpeed", "response", "windAt"]);
    this.config = {
      speed: checkNumber("Glide: speed", config.speed ?? 10, 0),
      sinkSpeed: checkNumber("Glide: sinkSpeed", config.sinkSpeed ?? 2, 0),
      response: checkNumber("Glide: response", config.response ?? 3, 0),
      windAt: checkCallback("Glide: windAt", config.windAt ?? (() => ZERO)),
    };
  }

  /** A step with the glider open, in place of `tools.walk`. On the ground it is a step of walking. */
  step<T extends WalkerState>(
    body: T,
    input: InputFrame,
    dt: number,
    { walk }: Pick<MovementTools<unknown>, "walk">,
  ): T {
    const { speed, sinkSpeed, response, windAt } = this.config;
    const [x, y, z] = body.velocity;
    const fallen = walk(body, input, dt);
    if (y === 0 || fallen.velocity[1] === 0) return fallen;

    const wind = windAt(body.position);
    const yaw = input.look?.yaw ?? body.rotationY;
    const ease = 1 - exp(-response * dt);
    const steady = wind[1] - sinkSpeed;
    const rise = y > steady ? Math.max(fallen.velocity[1], steady) : lerp(y, steady, ease);
    const push = [lerp(x, speed * sin(yaw) + wind[0], ease), lerp(z, speed * cos(yaw) + wind[2], ease)] as const;
    // Walking does the colliding. It also pulls down, by what the free fall showed, so half of that is given first.
    const start = rise + (y - fallen.velocity[1]) / 2;
    const flown = walk({ ...body, velocity: [x, start, z], push }, { ...input, held: [], axes: {} }, dt);
    const [flownX, flownY, flownZ] = flown.velocity;
    return { ...flown, rotationY: yaw, velocity: [flownX, flownY === 0 ? 0 : rise, flownZ] };
  }
}
