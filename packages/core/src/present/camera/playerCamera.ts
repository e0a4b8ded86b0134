import { getOwn } from "../../codec/plainValue.js";
import { exp } from "../../math/exponential.js";
import type { Pose } from "../../math/pose.js";
import { smoothstep } from "../../math/scalar.js";
import { type Vec3, ZERO } from "../../math/vec3.js";
import { type HasSurroundings, SURROUNDINGS } from "../../movement/slideWalker.js";
import type { GameEvents } from "../../sim/gameEvents.js";
import type { EntityStore } from "../../state/entityStore.js";
import { type HasState, STATE } from "../../state/worldState.js";
import type { ScreenEffectsController } from "../effects/screenEffects.js";
import { FixedRig, InspectionRig, OrbitRig } from "./boomRigs.js";
import type { CameraCue, CameraDirector } from "./cameraDirector.js";
import { blendPoses, type CameraPose } from "./cameraPose.js";
import type { CameraRig, Subject } from "./cameraRig.js";
import type { ResolvedCamera, RigName } from "./cameraTypes.js";
import { ChaseRig } from "./chaseRig.js";
import { sampleCinematic } from "./cinematic.js";
import { BLEND_SECONDS, Direction } from "./direction.js";
import { FirstPersonRig } from "./firstPersonRig.js";
import { type OrthographicFrustum, pixelPerfectFrustum, snapToPixelGrid } from "./pixelPerfect.js";

const ZOOM_PER_PIXEL = 0.001;
/** Metres above an entity's feet that a cinematic looks at. */
const CHEST_HEIGHT = 1;

/** A `GameContext`, as far as a camera needs one. */
export interface CameraContext extends HasState, HasSurroundings {
  readonly camera: Pick<CameraDirector, "recent">;
  readonly scene: { readonly entity: Pick<EntityStore, "get"> };
  readonly game: { readonly events: GameEvents };
  readonly sim: { renderPose(id: string): Pose | null };
  readonly world: { groundHeightAt(x: number, z: number): number };
}

/** What a camera is told of each frame. */
export interface CameraFrame {
  readonly seconds: number;
  /** The canvas in its own pixels. */
  readonly canvas: { readonly width: number; readonly height: number };
  /** What to follow while the player has no body, such as a spectator's place. */
  readonly home: Vec3;
  /** Follows `home` even if an entity has the user's id. */
  readonly isSpectator?: boolean;
  /** Leaves out shake, leaning and a lens that widens with speed. */
  readonly reducedMotion?: boolean;
}

/** What to draw a frame from. */
export interface CameraShot extends CameraPose {
  /** The pose without shake, for aiming. */
  readonly steady: CameraPose;
  /** Present if the projection is orthographic. */
  readonly frustum?: OrthographicFrustum;
}

/**
 * One player's camera: their rig, under the direction of `ctx.camera`. It listens for as long as the world lasts.
 * @capability Use the camera rigs in my own renderer
 */
export class PlayerCamera {
  private readonly rigs: Record<RigName, CameraRig> & { readonly chase: ChaseRig };
  private name: RigName;
  private readonly direction: Direction;
  private followed: string | Vec3 | null = null;
  private pose: CameraPose | undefined;
  private blend: { readonly from: CameraPose; readonly seconds: number; time: number } | undefined;

  constructor(
    private readonly ctx: CameraContext,
    private readonly userId: string,
    private readonly config: ResolvedCamera,
  ) {
    const { orbit, first, chase, topDown, side, inspection } = config.options;
    const obstacles = { ...ctx.world, solids: ctx[SURROUNDINGS].solids };
    this.rigs = {
      orbit: new OrbitRig(orbit, obstacles),
      first: new FirstPersonRig(first),
      chase: new ChaseRig(chase, obstacles),
      topDown: new FixedRig(topDown, obstacles),
      side: new FixedRig(side, obstacles),
      inspection: new InspectionRig(inspection),
    };
    this.name = config.rig;
    this.direction = new Direction(config);
    const take = (cue: CameraCue): void => {
      // A solo world's listeners hear what is meant for anyone.
      if ([cue.to ?? userId].flat().includes(userId)) this.direction.take(cue, this.pose?.focus ?? ZERO);
    };
    for (const cue of ctx.camera.recent()) ctx[STATE].journal.attempt(`camera.${cue.call}`, () => take(cue));
    ctx.game.events.on("camera", take);
  }

  /** The heading that walking follows. */
  get yaw(): number {
    return this.rigs[this.name].yaw;
  }

  get pitch(): number {
    return this.rigs[this.name].pitch;
  }

  /** The screen effects that the director has asked for. `update` moves them on. */
  get screen(): ScreenEffectsController {
    return this.direction.screen;
  }

  turnTo(yaw: number, pitch: number): void {
    this.rigs[this.name].turnTo?.(yaw, pitch);
  }

  drag(rightPixels: number, downPixels: number): void {
    const { radiansPerPixel } = this.rigs[this.name];
    this.turnTo(this.yaw - rightPixels * radiansPerPixel, this.pitch - downPixels * radiansPerPixel);
  }

  /** Adds trauma to this camera alone. */
  shake(trauma: number): void {
    this.direction.take({ call: "shake", value: trauma }, ZERO);
  }

  /** Drags the scene by heights of the view. */
  pan(right: number, up: number): void {
    this.rigs[this.name].pan?.(right, up);
  }

  /** Zooms by a wheel's pixels. The pointer is `right` and `up` of the middle, in heights of the view. */
  zoom(outPixels: number, right = 0, up = 0): void {
    this.rigs[this.name].zoom?.(exp(outPixels * ZOOM_PER_PIXEL), right, up);
  }

  /** Call it once a frame, after the world has advanced. */
  update(frame: CameraFrame): CameraShot {
    const { seconds, canvas, reducedMotion = false } = frame;
    const { direction, config, rigs } = this;
    rigs.chase.options = direction.chase;
    rigs.chase.isCalm = reducedMotion;
    const steady = this.blendTo(this.play(this.follow(frame), seconds), seconds);
    this.pose = steady;
    direction.screen.advance(seconds);
    const strength = direction.shake.advance(seconds, rigs[this.name].trauma ?? 0);
    const shot = { ...direction.shake.apply(steady, reducedMotion ? 0 : strength, config.orthographic), steady };
    if (!config.orthographic) return shot;
    const { pixelsPerUnit } = config.options[this.name as "side" | "topDown"];
    const top = shot.viewHeight / 2;
    const right = (top * canvas.width) / Math.max(canvas.height, 1);
    if (!pixelsPerUnit) return { ...shot, frustum: { left: -right, right, top, bottom: -top } };
    const position = snapToPixelGrid(shot.position, pixelsPerUnit, shot.yaw, shot.pitch);
    return { ...shot, position, frustum: pixelPerfectFrustum(canvas, pixelsPerUnit, shot.viewHeight) };
  }

  private follow({ home, seconds, isSpectator }: CameraFrame): CameraPose {
    const { ctx, userId, config, rigs, direction } = this;
    const { target } = direction;
    const body = isSpectator ? null : ctx[STATE].bodyOf(userId);
    const followed = target === null || (typeof target === "string" && !ctx.scene.entity.get(target)) ? body : target;
    const kind = typeof followed === "string" ? ctx.scene.entity.get(followed)?.name : undefined;
    const name = (kind === undefined ? undefined : getOwn(config.rigByKind, kind)) ?? config.rig;
    const isChosen = followed !== body;
    // A first-person camera looks at anything else from outside.
    const rig = rigs[name === "first" && isChosen ? "orbit" : name];
    if (followed !== this.followed || name !== this.name) {
      if (name !== this.name) rigs[name].turnTo?.(this.yaw, rigs[name].pitch);
      rig.reset?.();
      direction.blendSeconds ??= name === "first" && !isChosen && target === null ? 0 : BLEND_SECONDS;
    }
    [this.followed, this.name] = [followed, name];
    if (rig !== rigs[name]) rig.turnTo?.(this.yaw, this.pitch - config.options.orbit.tilt);
    const [x, y, z, yaw = rig.yaw] =
      typeof followed === "string" ? (ctx.sim.renderPose(followed) ?? home) : (followed ?? home);
    const subject: Subject = { feet: [x, y, z], yaw, walks: followed === userId, isChosen };
    return rig.place(subject, seconds);
  }

  private play(pose: CameraPose, seconds: number): CameraPose {
    const { direction } = this;
    const { playing } = direction;
    if (!playing) return pose;
    const { cinematic } = playing;
    playing.time += seconds;
    if (!cinematic.hold && playing.time > cinematic.keyframes[cinematic.keyframes.length - 1].time) {
      direction.playing = undefined;
      direction.blendSeconds = playing.blendSeconds;
      return pose;
    }
    return sampleCinematic(cinematic, playing.time, pose.fov, (id) => {
      const [x, y, z] = this.ctx.sim.renderPose(id) ?? pose.focus;
      return [x, y + CHEST_HEIGHT, z];
    });
  }

  private blendTo(pose: CameraPose, seconds: number): CameraPose {
    const { direction } = this;
    if (direction.blendSeconds !== undefined)
      this.blend = this.pose && { from: this.pose, seconds: direction.blendSeconds, time: 0 };
    direction.blendSeconds = undefined;
    const { blend } = this;
    if (!blend) return pose;
    blend.time += seconds;
    return blend.time < blend.seconds ? blendPoses(blend.from, pose, smoothstep(0, blend.seconds, blend.time)) : pose;
  }
}
