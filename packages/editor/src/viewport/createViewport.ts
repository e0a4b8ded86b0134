import { pickGround } from "@jgengine/core/input";
import type { SceneDriver, SceneView } from "@jgengine/shell/internal";
import { Group, type Vector2, Vector3 } from "three";
import type { EditorStore } from "../editorStore.js";
import { footingAt } from "../tools/places.js";
import { boundsOf } from "../tools/selectionEdits.js";
import type { Hit, Stage } from "../tools/tool.js";
import { createToolDriver } from "../tools/toolDriver.js";
import { createBakePreview } from "./bakePreview.js";
import { bindInput } from "./bindInput.js";
import { createEditorCamera } from "./editorCamera.js";
import { ForeignThings } from "./foreignThings.js";
import { GhostLayer } from "./ghostLayer.js";
import { ItemLayers, sceneObjectOf } from "./itemLayers.js";
import { LiveScene } from "./liveScene.js";
import { createMarquee } from "./marquee.js";

/** Joins the document, the tools and the camera to a view. */
export function createViewport(store: EditorStore, view: SceneView): SceneDriver {
  const { session } = store;
  const { camera, canvas } = view;
  const setting = { store, groundHeightAt: (x: number, z: number): number => scene.ground.heightAt(x, z) };
  const items = new ItemLayers(setting, view);
  const foreign = new ForeignThings(store, view);
  const ghost = new GhostLayer(view);
  const bake = createBakePreview(store);
  const marquee = createMarquee(canvas);
  const scene: LiveScene = new LiveScene(store, view, {
    onGround: (area) => items.reground(area),
    onGame(playable, hasNewModels) {
      if (hasNewModels) for (const layer of [items, foreign, ghost]) layer.dress(playable);
      foreign.follow(playable);
    },
  });
  scene.settle();
  const level = setting.groundHeightAt(0, 0);
  const eye = createEditorCamera(
    camera,
    canvas,
    store.viewpoint ?? { position: [9, level + 12, 16], target: [0, level, 0] },
  );

  function surfaceAt({ at }: { readonly at: Pick<Vector2, "x" | "y"> }): Hit | null {
    const hit = view.pick(at.x, -at.y);
    if (!hit) return null;
    const point = new Vector3(...hit.point);
    const isAuthored = hit.object !== undefined && session.get(hit.object) !== null;
    return isAuthored ? { point, id: hit.object } : { point, foreign: foreign.at(hit) };
  }

  const stage: Stage = {
    ...setting,
    camera,
    groundAt({ ray }) {
      const traced = { origin: ray.origin.toArray(), direction: ray.direction.toArray(), maxDistance: camera.far };
      const distance = pickGround(traced, scene.ground.heightAt);
      return distance === null ? null : ray.at(distance, new Vector3());
    },
    surfaceAt,
    pick: (pointer) => items.pickSign(pointer.ray) ?? surfaceAt(pointer),
    boxOf: (id) => items.boxOf(id),
    showGhost: (item) => ghost.show(item ? sceneObjectOf(setting, { ...item, id: "ghost" }) : undefined),
    showMarquee: marquee.show,
    inspect: (thing) => foreign.inspect(thing),
  };
  const tools = createToolDriver(stage);
  const overlay = new Group().add(items.object, foreign.object, ghost.object, bake.object, tools.object);
  view.scene.add(overlay);
  const life = new AbortController();
  bindInput({ canvas, tools, camera: eye, isListening: () => !store.get().isPlaying }, life.signal);

  let lastGraphics: Parameters<SceneDriver["update"]>[1] | undefined;
  let farGraphics = lastGraphics;
  const draw = (seconds: number): void => {
    const graphics = store.get().seesFar ? farGraphics : lastGraphics;
    if (graphics && !life.signal.aborted) view.update(seconds, eye.target, graphics);
  };
  const stop = session.subscribe((change) => {
    // A layer takes a moment to get a model that it has not had. Asked now, it has that by the next frame.
    if (items.follow(change)) queueMicrotask(() => draw(0));
  });

  store.viewport = {
    groundHeightAt: setting.groundHeightAt,
    viewpoint: eye.viewpoint,
    frame(ids = session.selection()) {
      const box = boundsOf(stage, ids.length > 0 ? ids : session.children(null));
      if (eye.distanceToFrame(box) > 0.5 * camera.far && !store.get().seesFar) {
        store.set({ seesFar: true });
        scene.settle();
      }
      eye.frame(box);
    },
    footing() {
      return footingAt(stage, surfaceAt({ at: { x: 0, y: 0 } }) ?? { point: eye.target });
    },
  };

  return {
    update(seconds, graphics) {
      if (graphics !== lastGraphics) farGraphics = { ...graphics, cullDistance: Infinity };
      lastGraphics = graphics;
      eye.update(seconds);
      tools.update(seconds);
      scene.update(seconds, tools.isPressed());
      draw(seconds);
      for (const part of [items, foreign, ghost, bake]) part.update();
      canvas.toggleAttribute("data-ready", true);
    },
    dispose() {
      store.viewpoint = eye.viewpoint();
      store.viewport = undefined;
      life.abort();
      stop();
      overlay.removeFromParent();
      for (const part of [tools, scene, eye, items, foreign, ghost, bake, marquee]) part.dispose();
    },
  };
}
