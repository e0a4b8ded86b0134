import type { GameContext, RenderTransform } from "@jgengine/core";
import type { SpriteAtlas, SpriteClipState } from "@jgengine/core/sprites";
import type { Vector3 } from "three";
import { seemsGrounded } from "../render/seemsGrounded.js";
import type { SpriteMotion } from "./spriteConfig.js";

/** Metres a second below which a thing stands. */
const LEAST_SPEED = 0.1;
/** A pause shorter than this, as between two frames from a host, does not start a walk again. */
const REST_SECONDS = 0.08;
/** The clips that will do for each action, best first. */
const STAND_INS = {
  idle: ["idle"],
  walk: ["walk", "run", "idle"],
  run: ["run", "walk", "idle"],
  jump: ["jump", "fall", "idle"],
  fall: ["fall", "jump", "idle"],
};

/** What one sprite is doing, which exists only on the screen. */
export class SpriteActor implements SpriteMotion {
  action: SpriteMotion["action"] = "idle";
  facing: SpriteMotion["facing"] = "down";
  speed = 0;
  /** The way that it last went across the screen. Undefined until it has. */
  side: "left" | "right" | undefined;
  playing: SpriteClipState | null = null;
  /** A clip that plays through once, over any other. */
  cue: string | undefined;
  private readonly last: number[];
  private stillSeconds = 0;

  constructor(pose: RenderTransform) {
    this.last = pose.slice(0, 3);
  }

  /** `right` is the camera's. */
  move(ctx: GameContext, pose: RenderTransform, seconds: number, right: Vector3, runSpeed: number): void {
    if (seconds <= 0) return;
    const { last } = this;
    const x = pose[0] - last[0];
    const rise = pose[1] - last[1];
    const z = pose[2] - last[2];
    for (let axis = 0; axis < 3; axis++) last[axis] = pose[axis];
    const across = (x * right.x + z * right.z) / seconds;
    const away = (x * right.z - z * right.x) / seconds;
    this.speed = Math.hypot(x, z) / seconds;
    const isMoving = this.speed > LEAST_SPEED;
    if (Math.abs(across) > LEAST_SPEED) this.side = across > 0 ? "right" : "left";
    // An exact diagonal counts as sideways, so that rounding does not make it flicker.
    if (isMoving)
      this.facing =
        1.05 * Math.abs(across) >= Math.abs(away) ? (across > 0 ? "right" : "left") : away > 0 ? "up" : "down";
    const isGrounded = seemsGrounded(ctx, pose, rise);
    this.stillSeconds = isMoving || !isGrounded ? 0 : this.stillSeconds + seconds;
    if (!isGrounded) this.action = rise > 0 ? "jump" : "fall";
    else if (isMoving) this.action = this.speed > runSpeed ? "run" : "walk";
    else if (this.stillSeconds >= REST_SECONDS) this.action = "idle";
  }
}

/** Gives a function that finds the clip for a motion, such as `walk_up`, else `walk`, whatever its case. */
export function movementClips({ clips }: SpriteAtlas): (motion: SpriteMotion) => string | undefined {
  const names = new Map(Object.keys(clips).map((name) => [name.toLowerCase().replace(/[-_ /]/g, "_"), name]));
  const find = (actions: string[], ways: string[]): string | undefined =>
    actions
      .flatMap((action) => [...ways.map((way) => `${action}_${way}`), action])
      .map((key) => names.get(key))
      .find(Boolean);
  const byAction = Object.entries(STAND_INS).map(([action, actions]) => [
    action,
    {
      left: find(actions, ["left", "side", "right"]),
      right: find(actions, ["right", "side", "left"]),
      up: find(actions, ["up"]) ?? find(actions, ["side", "right", "left"]),
      down: find(actions, ["down"]) ?? find(actions, ["side", "right", "left"]),
    },
  ]);
  const table: Record<string, Record<string, string | undefined>> = Object.fromEntries(byAction);
  return ({ action, facing }) => table[action][facing];
}

/** The way that each clip's art faces, where its name tells. */
export function facesOfClips({ clips }: SpriteAtlas): Map<string | undefined, "left" | "right" | "none"> {
  const faces = new Map<string | undefined, "left" | "right" | "none">();
  for (const name of Object.keys(clips)) {
    const way = /[-_ /](left|right|up|down)$/.exec(name.toLowerCase())?.[1];
    if (way) faces.set(name, way === "left" || way === "right" ? way : "none");
  }
  return faces;
}
