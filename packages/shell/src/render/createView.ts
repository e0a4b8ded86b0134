import type { PlayableWorld, RenderPose } from "@jgengine/core";
import { type Camera, type Scene, Vector3 } from "three";
import { OrbitRig } from "../camera/orbitRig.js";
import type { PlayableGame } from "../defineGame.js";
import { createControls } from "../input/createControls.js";
import { createGround } from "./createGround.js";
import { createLights } from "./createLights.js";
import { createNameTags } from "./createNameTags.js";
import { createSky } from "./createSky.js";
import { InstanceLayer } from "./instanceLayer.js";
import { entitySource, objectSource } from "./instanceSources.js";
import type { Frame, Layer } from "./layer.js";

/** A longer gap between frames, as after a hidden tab, is not made up for. */
const MAX_FRAME_SECONDS = 0.25;

/** What a view shows, and where. */
interface ViewOptions {
  readonly playable: PlayableGame;
  readonly world: PlayableWorld;
  readonly scene: Scene;
  readonly camera: Camera;
  readonly canvas: HTMLElement;
  readonly tagContainer: HTMLElement;
}

/** A world on the screen. */
export interface View {
  /** Advances the world, then brings the camera and each layer up to date. Call it once for each drawn frame. */
  update(seconds: number, size: Frame["size"]): void;
  dispose(): void;
}

export function createView({ playable, world, scene, camera, canvas, tagContainer: container }: ViewOptions): View {
  const { game, presentation } = playable;
  const { environment, nameTags } = presentation;
  const { ctx, userId } = world;
  const rig = new OrbitRig(presentation.camera, game.world);
  const entities = new InstanceLayer(entitySource(playable, ctx, userId), environment);
  const objects = new InstanceLayer(objectSource(playable, ctx), environment);
  const tagging = { ctx, container, range: nameTags.range };
  const layers: Layer[] = [
    createControls(world, game.input, rig, canvas),
    createSky(environment),
    createLights(environment),
    createGround(game.world, presentation.ground, environment.fogFar),
    entities,
    objects,
    createNameTags({ ...tagging, layer: objects, textOf: nameTags.object, className: "jg-tag jg-object-tag" }),
    createNameTags({ ...tagging, layer: entities, textOf: nameTags.entity, className: "jg-tag jg-entity-tag" }),
  ];
  for (const { object } of layers) if (object) scene.add(object);

  const focus = new Vector3(0, game.world.groundHeightAt(0, 0), 0);
  const frame: Frame = { camera, focus, seconds: 0, size: { width: 0, height: 0 } };
  const avatar: RenderPose = [0, 0, 0, 0];
  return {
    update(seconds, size) {
      frame.seconds = Math.min(seconds, MAX_FRAME_SECONDS);
      frame.size = size;
      world.advance(frame.seconds);
      if (ctx.sim.renderPose(userId, avatar)) focus.fromArray(avatar);
      rig.place(camera, focus, frame.seconds);
      for (const layer of layers) layer.update(frame);
    },
    dispose() {
      for (const layer of layers) {
        layer.object?.removeFromParent();
        layer.dispose();
      }
    },
  };
}
