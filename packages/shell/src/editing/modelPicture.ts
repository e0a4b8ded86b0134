import type { ModelAssetRef } from "@jgengine/core";
import {
  Box3,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  type MeshStandardMaterial,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Sphere,
  WebGLRenderer,
} from "three";
import { modelGeometry, modelMaterial } from "../render/modelGeometry.js";

type Pictured = Pick<ModelAssetRef, "url" | "parts">;

const PIXELS = 112;
const IDLE_MS = 3000;

let renderer: WebGLRenderer | undefined;
let idle: ReturnType<typeof setTimeout> | undefined;
let last: Promise<unknown> = Promise.resolve();

/**
 * Draws a small picture of a model's parts, or else of its file, and gives it as a data URL. It gives null for a file
 * that cannot be read or is compressed. Pictures take turns on one WebGL context, which is let go once they are done.
 */
export function modelPicture(model: Pictured): Promise<string | null> {
  const done = last.then(() => draw(model)).catch(() => null);
  last = done.then(() => new Promise((resolve) => setTimeout(resolve)));
  return done;
}

async function load({ url, parts }: Pictured): Promise<Object3D> {
  if (parts) return new Mesh(modelGeometry({ parts }), modelMaterial());
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  const { scene } = await new GLTFLoader().loadAsync(url);
  scene.traverse((part) => {
    if (!(part instanceof Mesh)) return;
    // With nothing to reflect, metal would be black.
    const { color, map, vertexColors, side, alphaTest } = part.material as MeshStandardMaterial;
    part.material = new MeshLambertMaterial({ color, map, vertexColors, side, alphaTest });
  });
  return scene;
}

async function draw(model: Pictured): Promise<string> {
  const object = await load(model);
  const { center, radius } = new Box3().setFromObject(object).getBoundingSphere(new Sphere());
  const camera = new PerspectiveCamera(25, 1, radius, 8 * radius);
  camera.position.set(0.6, 0.5, 1).setLength(4.4 * radius);
  camera.position.add(center);
  camera.lookAt(center);
  const sun = new DirectionalLight("#ffffff", 2);
  sun.position.set(-0.4, 1, 0.8);
  renderer ??= new WebGLRenderer({ alpha: true });
  renderer.setSize(PIXELS, PIXELS, false);
  renderer.render(new Scene().add(object, sun, new HemisphereLight("#ffffff", "#8890a0", 1.6)), camera);
  clearTimeout(idle);
  idle = setTimeout(() => {
    renderer?.dispose();
    renderer?.forceContextLoss();
    renderer = undefined;
  }, IDLE_MS);
  object.traverse((part) => {
    if (!(part instanceof Mesh)) return;
    part.geometry.dispose();
    (part.material as MeshLambertMaterial).map?.dispose();
  });
  return renderer.domElement.toDataURL();
}
