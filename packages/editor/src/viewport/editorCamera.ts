import type { Vec3 } from "@jgengine/core";
import { type Box3, MOUSE, type PerspectiveCamera, Sphere, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Viewpoint } from "../editorStore.js";

/** The camera of the viewport. */
export interface EditorCamera {
  /** The point that it turns about. */
  readonly target: Vector3;
  /** The keys of `FLY_KEYS` that are held, and Shift. */
  readonly held: Set<string>;
  /** Lends it the primary button for the next drag, for those who have no other. */
  orbitWithPrimary(isLent: boolean): void;
  /** How far off a box fills the view. */
  distanceToFrame(box: Box3): number;
  frame(box: Box3): void;
  viewpoint(): Viewpoint;
  update(seconds: number): void;
  dispose(): void;
}

/** To the right, up and ahead. */
export const FLY_KEYS: Readonly<Record<string, Vec3>> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};

/** Flying covers the distance to the target in a second, but at least this many metres. */
const LEAST_SPEED = 6;

/** The secondary button orbits, the middle one pans, the wheel zooms at the pointer, and keys fly. */
export function createEditorCamera(camera: PerspectiveCamera, canvas: HTMLElement, start: Viewpoint): EditorCamera {
  const orbit = new OrbitControls(camera, canvas);
  const { target } = orbit;
  const held = new Set<string>();
  // Panning and zooming keep the target at its height, so that it stays on what the author works on.
  Object.assign(orbit, { zoomToCursor: true, screenSpacePanning: false, minDistance: 0.5, zoomSpeed: 2 });
  orbit.mouseButtons = { LEFT: null, MIDDLE: MOUSE.PAN, RIGHT: MOUSE.ROTATE };
  orbit.touches = { ONE: null, TWO: TOUCH.DOLLY_ROTATE };
  camera.position.fromArray(start.position);
  target.fromArray(start.target);

  function settle(): void {
    orbit.maxDistance = 0.9 * camera.far;
    orbit.update();
    camera.updateMatrixWorld();
  }

  function distanceToFrame(box: Box3): number {
    const halfView = Math.atan(Math.tan((camera.fov * Math.PI) / 360) * Math.min(1, camera.aspect));
    return (1.15 * Math.max(box.getBoundingSphere(new Sphere()).radius, 2)) / Math.sin(halfView);
  }

  settle();
  return {
    target,
    held,
    orbitWithPrimary(isLent) {
      orbit.mouseButtons.LEFT = isLent ? MOUSE.ROTATE : null;
    },
    distanceToFrame,
    frame(box) {
      if (box.isEmpty()) return;
      const back = camera.position.clone().sub(target).setLength(distanceToFrame(box));
      camera.position.copy(box.getCenter(target)).add(back);
      settle();
    },
    viewpoint: () => ({ position: camera.position.toArray(), target: target.toArray() }),
    update(seconds) {
      const way = new Vector3();
      for (const code of held) way.add(new Vector3(...(FLY_KEYS[code] ?? [])));
      orbit.maxDistance = 0.9 * camera.far;
      if (way.lengthSq() === 0) return camera.updateMatrixWorld();
      const right = new Vector3(1, 0, 0).applyQuaternion(camera.quaternion);
      const move = new Vector3(way.x * right.x + way.z * right.z, way.y, way.x * right.z - way.z * right.x);
      move.setLength(Math.max(LEAST_SPEED, orbit.getDistance()) * (held.has("Shift") ? 3 : 1) * seconds);
      camera.position.add(move);
      target.add(move);
      settle();
    },
    dispose: () => orbit.dispose(),
  };
}
