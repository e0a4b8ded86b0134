import type { GameContext, Vec3 } from "@jgengine/core";
import { checkFlag, checkList, checkNumber, checkOptions, checkString } from "@jgengine/core/internal";
import { checkFunction, checkVec3, entriesOf } from "../checks.js";

/** A command of the player's, by name or with its input; seconds of play; or a change to the world, as a system makes one. */
export type GameCaptureStep =
  | string
  | { readonly command: string; readonly input?: unknown }
  | { readonly wait: number }
  | ((ctx: GameContext) => void);

/** One picture that `jgengine shoot` takes, of a new solo world. */
export interface GameCaptureView {
  /** False leaves out the config's `play` steps, for a title screen. */
  readonly play?: boolean;
  /** What leads from there to this view. */
  readonly steps?: readonly GameCaptureStep[];
  /** In place of the game's own camera. `fov` is in degrees, and is the game's by default. */
  readonly camera?: { readonly position: Vec3; readonly lookAt: Vec3; readonly fov?: number };
  /** False hides the `GameUI` and the name tags. */
  readonly hud?: boolean;
}

/** How `jgengine shoot` reaches a game's screens, and what it pictures. A visitor's page runs none of it. */
export interface GameCaptureConfig {
  /** What leads from a new world to live play. */
  readonly play?: readonly GameCaptureStep[];
  /** By the name of each one's file: letters, digits, `-` and `_`. Defaults to one view of live play, `play`. */
  readonly views?: Readonly<Record<string, GameCaptureView>>;
  /** Measures of progress, such as the score, which are reported with each picture. */
  readonly metrics?: (ctx: GameContext) => Readonly<Record<string, number>>;
}

const MAX_WAIT_SECONDS = 3600;

/** Throws for what is wrong in a game's `capture`, or that its kind of scene could not honour. */
export function checkCapture(
  config: GameCaptureConfig = {},
  lens: "perspective" | "orthographic" | "none",
): GameCaptureConfig {
  checkOptions("capture", config, ["play", "views", "metrics"]);
  checkSteps("capture.play", config.play);
  checkFunction("capture.metrics", config.metrics);
  const views = entriesOf("capture.views", config.views);
  if (config.views && views.length === 0) throw new TypeError("capture.views is empty. Name a view, or leave it out.");
  const files = new Set<string>();
  for (const [name, view] of views) {
    const path = `capture.views.${name}`;
    if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(name)) {
      throw new TypeError(
        `capture.views has ${JSON.stringify(name)}, which names a file: use letters, digits, - and _.`,
      );
    }
    if (files.has(name.toLowerCase())) throw new TypeError(`${path} differs from another view only in case.`);
    files.add(name.toLowerCase());
    checkOptions(path, view, ["play", "steps", "camera", "hud"]);
    for (const flag of ["play", "hud"] as const) checkFlag(`${path}.${flag}`, view[flag]);
    checkSteps(`${path}.steps`, view.steps);
    if (lens === "none" && (view.camera || view.hud === false)) {
      throw new TypeError(`${path} asks for a scene, and with presentation: "hud" there is none.`);
    }
    if (view.camera !== undefined) checkFraming(`${path}.camera`, view.camera, lens === "perspective");
  }
  return config;
}

function checkFraming(path: string, camera: NonNullable<GameCaptureView["camera"]>, hasFov: boolean): void {
  checkOptions(path, camera, ["position", "lookAt", "fov"]);
  const { position, lookAt, fov } = camera;
  checkVec3(`${path}.position`, position);
  checkVec3(`${path}.lookAt`, lookAt);
  if (`${position}` === `${lookAt}`) throw new RangeError(`${path} looks at its own position.`);
  if (fov === undefined) return;
  if (!hasFov) throw new TypeError(`${path}.fov means nothing to an orthographic camera.`);
  checkNumber(`${path}.fov`, fov, 1, 179);
}

function checkSteps(path: string, steps: readonly GameCaptureStep[] = []): void {
  for (const [index, step] of checkList(path, steps).entries()) {
    if (typeof step === "string" || typeof step === "function") continue;
    const name = `${path}[${index}]`;
    checkOptions(name, step, ["command", "input", "wait"]);
    if ("wait" in step) {
      checkOptions(name, step, ["wait"]);
      checkNumber(`${name}.wait`, step.wait, 0, MAX_WAIT_SECONDS);
    } else checkString(`${name}.command`, step.command);
  }
}
