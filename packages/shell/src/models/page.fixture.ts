// The page of the model tests. The camera is 1 m above the origin and looks along +Z; frames are drawn only by `step`.

import { armFallbackSeams, fallbackSeamsSnapshot } from "@jgengine/core/devtools/fallbackSeams";
import { resetTextureErrors, textureErrorsSnapshot } from "@jgengine/core/devtools/textureErrors";
import { createAssetCatalog } from "@jgengine/core/scene/assetCatalog";
import { useGame } from "@jgengine/react";
import { useFrame, useThree } from "@react-three/fiber";
import { createElement, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Box3, Matrix4 } from "three";
import { defineGame, GameHost, ModelMesh } from "../index.js";

const root = createRoot(document.getElementById("game"));
let seconds = 0;

function Probe({ children }) {
  const three = useThree((state) => state.get);
  const { ctx } = useGame();
  Object.assign(window, { ctx, three, entity: ctx.scene.entity });
  return children;
}

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** With `fills` false, the scene is brought up to date but three is not asked to draw it. */
function step(by = 0.02, fills = false) {
  const { gl, advance } = three();
  const { render } = gl;
  if (!fills) gl.render = (scene) => scene.updateMatrixWorld();
  seconds += by;
  advance(seconds);
  gl.render = render;
}

async function until(isMet) {
  for (const start = performance.now(); performance.now() - start < 20_000; await nextTask()) {
    if (document.querySelector("canvas[data-ready]")) step();
    if (isMet()) return;
  }
  throw new Error(`Never met: ${isMet}`);
}

async function unmount() {
  root.render(null);
  while (document.querySelector("canvas")) await nextTask();
  window.three = undefined;
}

async function mount({ overlay, ...fields }) {
  await unmount();
  const playable = defineGame({
    name: "gallery",
    camera: { rig: "first", eyeHeight: 1 },
    environment: { shadows: false },
    loop: { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("viewer", { id: userId, role: "player" }) },
    WorldOverlay: () => createElement(Probe, null, overlay),
    ...fields,
  });
  root.render(createElement(StrictMode, null, createElement(GameHost, { playable })));
  while (!window.three || !document.querySelector("canvas[data-ready]")) await nextTask();
  three().setFrameloop("never");
  seconds = 0;
  step();
}

/** The meshes that are drawn for a kind. */
function meshesOf(kind) {
  const meshes = [];
  three().scene.traverseVisible((object) => {
    if (object.name === kind) object.traverseVisible((part) => part.geometry?.attributes.position && meshes.push(part));
  });
  return meshes;
}

/** Leaves one entity of a kind 3 m ahead, facing the camera, and waits until it is drawn. */
async function show(kind, options) {
  for (const id of entity.ids()) if (id !== "player") entity.despawn(id);
  step();
  entity.spawn(kind, { id: "it", position: [0, 0, 3], rotationY: Math.PI, ...options });
  await until(() => meshesOf(kind).length > 0);
}

/** The world's box around the first instance of a kind, to the centimetre. */
function boxOf(kind) {
  const box = new Box3();
  for (const mesh of meshesOf(kind)) {
    const matrix = mesh.isInstancedMesh ? new Matrix4().fromArray(mesh.instanceMatrix.array) : new Matrix4();
    const own = new Box3().setFromBufferAttribute(mesh.geometry.attributes.position);
    box.union(own.applyMatrix4(matrix.premultiply(mesh.matrixWorld)));
  }
  return [box.min, box.max].map((corner) => corner.toArray().map((value) => Math.round(100 * value) / 100 + 0));
}

/** Draws a frame, and gives the pixel at each point of the world. */
function pixelsAt(...points) {
  step(0.02, true);
  const { gl, camera } = three();
  const context = gl.getContext();
  return points.map((point) => {
    const { x, y } = camera.position.clone().fromArray(point).project(camera);
    const rgba = new Uint8Array(4);
    const at = [((1 + x) / 2) * gl.domElement.width, ((1 + y) / 2) * gl.domElement.height];
    context.readPixels(...at, 1, 1, context.RGBA, context.UNSIGNED_BYTE, rgba);
    return [...rgba.subarray(0, 3)];
  });
}

/** The channels that stand out in a pixel, such as "rb" for magenta. */
const hueOf = (rgb) => [..."rgb"].filter((_, i) => rgb[i] > 40 && rgb[i] > 0.6 * Math.max(...rgb)).join("");
const huesAt = (...points) => pixelsAt(...points).map(hueOf);
const countOf = (kind) => meshesOf(kind).reduce((sum, mesh) => sum + (mesh.isInstancedMesh ? mesh.count : 1), 0);

Object.assign(window, { mount, unmount, step, until, show, meshesOf, boxOf, countOf, pixelsAt, huesAt });
Object.assign(window, { h: createElement, useFrame, ModelMesh, createAssetCatalog });
Object.assign(window, { armFallbackSeams, fallbackSeamsSnapshot, resetTextureErrors, textureErrorsSnapshot });
