import type { Vec3 } from "../../math/vec3.js";

/** What a camera keeps clear of: the ground and solid objects, the ground alone, or nothing. */
export type CameraCollision = boolean | "ground";

/** A camera that stands some way from what it looks at. The wheel zooms it between its limits. */
export interface BoomOptions {
  /** Metres from the target at the start. The default is kept within the limits. */
  readonly distance?: number;
  readonly minDistance?: number;
  readonly maxDistance?: number;
  /** The way that it faces at the start, in radians. 0 is +Z. */
  readonly yaw?: number;
  /** How far it looks down at the start, in radians. */
  readonly tilt?: number;
  /** The vertical field of view in degrees. */
  readonly fov?: number;
}

/** The orbit rig: 12 m away (3 to 30), with a `tilt` of 0.4 (-0.2 to 1.45) and a `fov` of 50. Drag turns it. */
export interface OrbitOptions extends BoomOptions {
  /** Metres from the body's feet up to the point that it looks at. Defaults to 1.6. */
  readonly targetHeight?: number;
  /** Defaults to true. */
  readonly collision?: CameraCollision;
}

/** The first-person rig. A click captures the mouse, and Escape frees it. The player's body is not drawn. */
export interface FirstPersonOptions {
  /** Metres from the feet up to the camera. It never lags or bobs, so rules can tell where it was. Defaults to 1.6. */
  readonly eyeHeight?: number;
  /** The way that it faces at the start, in radians. Defaults to 0, which is +Z. */
  readonly yaw?: number;
  /** Radians of turn for each pixel that the mouse moves. Defaults to 0.0022. */
  readonly sensitivity?: number;
  /** The vertical field of view in degrees. Defaults to 70. */
  readonly fov?: number;
}

/** The chase rig, which swings in behind what it follows. Drag looks around for a moment. */
export interface ChaseCameraConfig {
  /** Metres behind. Defaults to 7. */
  readonly distance?: number;
  /** Metres above the body's feet. Defaults to 3. */
  readonly height?: number;
  /** Metres from the feet up to the point that it looks at. Defaults to 1.2. */
  readonly lookHeight?: number;
  /** How tightly it keeps up, per second: it trails by the speed over this. Defaults to 12. */
  readonly springDamping?: number;
  /** Degrees, or a widening from `base` at rest to `max` at `speedForMax` m/s. Defaults to 55, and 68 at 30 m/s. */
  readonly fov?: number | { readonly base: number; readonly max: number; readonly speedForMax: number };
  /** It looks at where the body will be in this many seconds. Defaults to 0.15. */
  readonly lead?: number;
  /** Radians that it leans into a turn of one radian a second. Defaults to 0.04. */
  readonly bank?: number;
  /** Trauma for each metre per second. Defaults to 0. */
  readonly shakePerSpeed?: number;
  /** From 0, behind the body's nose, to 1, behind its travel, which shows a drift. Defaults to 0.4. */
  readonly velocityYaw?: number;
  /** How quickly it swings round, per second. Defaults to 4. */
  readonly yawResponse?: number;
  /** Defaults to true. */
  readonly collision?: CameraCollision;
}

/** Changes to the chase rig's options while the game runs. */
export type ChaseCameraTuning = Omit<ChaseCameraConfig, "collision">;

/**
 * The top-down and side rigs, which do not turn. Both face -Z, so +X is to the right, with a `fov` of 40. Top-down is
 * 24 m away (10 to 48) with a `tilt` of 1, and side is 16 m away (8 to 32) and level.
 */
export interface FixedViewOptions extends BoomOptions {
  /** Metres from the body's feet up to the point that it looks at. Defaults to 0.8 from above, and 2 from the side. */
  readonly targetHeight?: number;
  /** How tightly it keeps up, per second. 0 fixes it to the body. Defaults to 8. */
  readonly springDamping?: number;
  /** Defaults to `"perspective"`, unless `viewHeight` or `pixelsPerUnit` is given. */
  readonly projection?: "perspective" | "orthographic";
  /** The metres that an orthographic view spans from top to bottom, before zooming. Defaults to what `fov` would show. */
  readonly viewHeight?: number;
  /**
   * Pixels of art to the metre. Each is then a whole number of the canvas's, and the camera moves by whole ones.
   * @capability Draw pixel art without shimmer
   */
  readonly pixelsPerUnit?: number;
}

/** What zooming closes in on. The centre of the view is the target, so those two are the same. */
export type InspectionZoomAnchor = "target" | "cursor" | "center";

/** The inspection rig, which circles a point and follows nobody: 6 m away (0.5 to 60), with a `tilt` of 0.35. */
export interface InspectionCameraConfig extends BoomOptions {
  /** Defaults to `[0, 1, 0]`. */
  readonly target?: Vec3;
  /** Defaults to `"cursor"`. */
  readonly zoomAnchor?: InspectionZoomAnchor;
  /** Whether the player may slide the target. Defaults to true. */
  readonly pan?: boolean;
}

/** Each rig's options, by its name. */
export interface RigOptions {
  readonly orbit: OrbitOptions;
  readonly first: FirstPersonOptions;
  readonly chase: ChaseCameraConfig;
  readonly topDown: FixedViewOptions;
  readonly side: FixedViewOptions;
  readonly inspection: InspectionCameraConfig;
}

/** What `camera.rig` may be. */
export type RigName = keyof RigOptions;

/** What a camera takes whatever its rig: blocks of options named after rigs, and when to change rig. */
export interface RigBlocks extends Partial<RigOptions> {
  /**
   * Other rigs for when it follows these kinds of entity, as in `{ buggy: "chase" }`. They must share one projection.
   * @capability Change the camera when the player gets into a vehicle
   */
  readonly rigByKind?: Readonly<Record<string, Exclude<RigName, "first">>>;
}

/**
 * A camera that circles the player's body, or the origin while there is none.
 * @capability Follow the player from behind or above
 */
export interface OrbitCameraConfig extends OrbitOptions, RigBlocks {
  readonly rig?: "orbit";
}

/**
 * A camera in the head of the player's body.
 * @capability Play in first person
 */
export interface FirstPersonCameraConfig extends FirstPersonOptions, Pick<RigBlocks, "first"> {
  readonly rig: "first";
}

/**
 * The camera, chosen by `rig`. The rig's options stand beside that, or in a block named after it.
 * @capability Chase a vehicle, look down on the player, play from the side or inspect a model
 */
export type GameCameraConfig =
  | OrbitCameraConfig
  | FirstPersonCameraConfig
  | (RigBlocks & ChaseCameraConfig & { readonly rig: "chase" })
  | (RigBlocks & FixedViewOptions & { readonly rig: "topDown" | "side" })
  | (RigBlocks & InspectionCameraConfig & { readonly rig: "inspection" });

/** A checked camera, with every option of every rig filled in. */
export interface ResolvedCamera {
  readonly rig: RigName;
  readonly rigByKind: Readonly<Record<string, RigName>>;
  readonly orthographic: boolean;
  readonly options: { readonly [K in RigName]: Required<RigOptions[K]> };
}
