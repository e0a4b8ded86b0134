import type { PlayableWorld } from "@jgengine/core";
import { armFallbackSeams, fallbackSeamsSnapshot } from "@jgengine/core/devtools/fallbackSeams";
import { checkNumber } from "@jgengine/core/internal";
import type { RootState } from "@react-three/fiber";
import type { InstancedBufferGeometry, InstancedMesh, PerspectiveCamera, Scene } from "three";
import type { Rig } from "../camera/rig.js";
import { entriesOf } from "../checks.js";
import { pendingLoads } from "../models/pendingLoads.js";
import type { GameCaptureConfig, GameCaptureView } from "./captureConfig.js";
import { holdTime } from "./holdTime.js";
import { nextTask, runSteps } from "./runSteps.js";

/** A mounted game. One that is only a HUD has no `three`. */
export interface CaptureSubject {
  readonly config: GameCaptureConfig;
  readonly world: PlayableWorld;
  readonly rig: Rig;
  readonly three?: Pick<RootState, "gl" | "scene">;
}

/** What `jgengine shoot` calls, in this order, for one picture. */
export interface Capture {
  /** Waits for the game to be mounted, and gives the names of its views. */
  views(): Promise<string[]>;
  /** Takes a view's steps, and aims the camera. */
  stage(name: string): Promise<void>;
  /** Gives frames, in which no time passes, until files are decoded and the scene has stopped growing. */
  settle(): Promise<void>;
  /** Plays for a second, in which chunks load, things spring up and the camera comes to rest. */
  play(): void;
  /** Draws the picture. `standIns` are the kinds that have no model. */
  draw(): { metrics: Record<string, number>; standIns: string[] };
}

/** Layers build a few cells in each frame, and all may be out of view. The slowest needs about this many for all of its own. */
const QUIET_FRAMES = 160;
const [PLAY_FRAMES, PLAY_FRAME_SECONDS] = [10, 0.1];

/** Takes over a page's time. `subjectOf` gives the game once it is mounted. */
export function createCapture(subjectOf: () => CaptureSubject | undefined): Capture {
  const time = holdTime();
  const subject = (): CaptureSubject => subjectOf() as CaptureSubject;
  const viewsOf = (): NonNullable<GameCaptureConfig["views"]> => subject().config.views ?? { play: {} };
  armFallbackSeams();

  /** A frame that fills no pixels of the scene, which in software is nearly all of its cost. */
  function blindFrame(seconds: number): void {
    const { gl, scene } = subjectOf()?.three ?? {};
    if (!gl) return void time.frame(seconds);
    const { render } = gl;
    gl.render = (root, camera) => (root === scene ? root.updateMatrixWorld() : render.call(gl, root, camera));
    time.frame(seconds);
    gl.render = render;
  }

  return {
    async views() {
      while (!isReady(subjectOf())) {
        blindFrame(0);
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      blindFrame(0);
      return Object.keys(viewsOf());
    },
    async stage(name) {
      const { config, world, rig } = subject();
      const view = viewsOf()[name];
      time.reseed();
      await world.ctx.game.save?.load();
      if (view.play !== false) await runSteps(world, time, "capture.play", config.play);
      await runSteps(world, time, `capture.views.${name}.steps`, view.steps);
      if (view.camera) aim(rig, view.camera);
      if (view.hud === false) {
        const textContent = ".jg-host > :not(:has(canvas)), .jg-ui { display: none !important }";
        document.head.append(Object.assign(document.createElement("style"), { textContent }));
      }
    },
    async settle() {
      let last = "";
      for (let quiet = 0; quiet < QUIET_FRAMES; quiet++) {
        blindFrame(0);
        const loads = pendingLoads();
        await Promise.allSettled(loads);
        if (quiet % 20 === 0) await nextTask();
        const now = censusOf(subject().three?.scene);
        if (now !== last || loads.length > 0) quiet = 0;
        last = now;
      }
    },
    play() {
      time.reseed();
      for (let i = 0; i < PLAY_FRAMES; i++) blindFrame(PLAY_FRAME_SECONDS);
    },
    draw() {
      const { config, world } = subject();
      time.frame(0);
      const given = entriesOf("What capture.metrics gives", config.metrics?.(world.ctx));
      const metrics = given.map(([name, value]) => [name, checkNumber(`capture.metrics' ${name}`, value)]);
      const standIns = fallbackSeamsSnapshot().flatMap(({ cause, kind }) => (cause === "noModel" ? kind : []));
      return { metrics: Object.fromEntries(metrics), standIns };
    },
  };
}

function isReady(subject: CaptureSubject | undefined): boolean {
  return subject !== undefined && (subject.three?.gl.domElement.hasAttribute("data-ready") ?? true);
}

/** Has the last word on the camera in each frame. Ground and grass are finest about what it looks at. */
function aim(rig: Rig, { position, lookAt, fov }: NonNullable<GameCaptureView["camera"]>): void {
  const { place } = rig;
  rig.place = (frame) => {
    place(frame);
    const { camera } = frame;
    camera.position.copy(rig.origin.fromArray(position));
    camera.lookAt(rig.focus.fromArray(lookAt));
    camera.updateMatrixWorld();
    camera.getWorldDirection(rig.direction);
    if (fov !== undefined) Object.assign(camera as PerspectiveCamera, { fov }).updateProjectionMatrix();
  };
}

/** Changes whenever something is added to a scene or taken from it. */
function censusOf(scene: Scene | undefined): string {
  let [ids, instances] = [0, 0];
  scene?.traverse((object) => {
    const { count = 0, geometry } = object as Partial<InstancedMesh<InstancedBufferGeometry>>;
    ids += object.id;
    instances += count + (Number.isFinite(geometry?.instanceCount) ? Number(geometry?.instanceCount) : 0);
  });
  return `${ids} ${instances}`;
}
