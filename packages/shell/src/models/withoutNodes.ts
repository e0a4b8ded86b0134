import { Box3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { LoadedModel } from "./assetLoader.js";
import { drawablesOf } from "./resourcesOf.js";
import { shortUrl, warnOnce } from "./warnOnce.js";

/** A file without the meshes at and below some of its nodes. Its bones stay, and it shares the file's resources. */
export function withoutNodes(file: LoadedModel, url: string, hidden: readonly string[]): LoadedModel {
  if (hidden.length === 0) return file;
  const scene = clone(file.scene);
  const meshes = drawablesOf(scene);
  const nodes = hidden.map((name) => {
    const node = scene.getObjectByName(name) ?? meshes.find(({ userData }) => userData.name === name);
    if (node) return node;
    const known = meshes.map((mesh) => mesh.userData.name ?? mesh.name).join(", ");
    return void warnOnce(`The model ${shortUrl(url)} has no node "${name}" to hide`, `Its meshes are: ${known}.`);
  });
  for (const node of nodes) for (const mesh of node ? drawablesOf(node) : []) mesh.removeFromParent();
  scene.updateMatrixWorld(true);
  const bounds = new Box3().setFromObject(scene, true);
  return { ...file, scene, bounds: bounds.isEmpty() ? file.bounds : bounds };
}
