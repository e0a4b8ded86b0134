import {
  type Color,
  Group,
  InstancedMesh,
  type Material,
  type Matrix4,
  type Object3D,
  type Skeleton,
  SkinnedMesh,
} from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { Copy } from "./copyDrawer.js";
import type { Drawn } from "./drawer.js";
import { colorOf } from "./dressMaterial.js";
import { drawablesOf } from "./resourcesOf.js";

/** What all copies of one model have in common. */
export interface CopyOptions {
  readonly name: string;
  readonly scene: Object3D;
  readonly placement: Matrix4;
  readonly shadows: { castShadow: boolean; receiveShadow: boolean };
  /** By the file's materials, those that copies without a tint share. */
  readonly materials: ReadonlyMap<Material, Material>;
  /** Makes one more like them, for a copy with a tint. */
  dress(source: Material): Material;
}

/** A copy of a file's scene, with bones of its own. `scene` is the copy, within `object` and under the placement. */
export function copyModel(options: CopyOptions, instance: Drawn): Required<Copy> & { readonly scene: Object3D } {
  const scene = clone(options.scene);
  const placed = new Group().add(scene);
  options.placement.decompose(placed.position, placed.quaternion, placed.scale);
  const object = Object.assign(new Group().add(placed), { name: options.name });
  const meshes = drawablesOf(scene);
  const sources = meshes.map(({ material }) => material);
  const skeletons = shareSkeletons(meshes.filter((mesh) => mesh instanceof SkinnedMesh));
  // The layer culls it whole, and a skinned mesh's own bounds do not follow its pose.
  for (const mesh of meshes) Object.assign(mesh, options.shadows, { frustumCulled: false });
  const tinted = new Map<Material, Material>();
  let tint: Color | undefined | null = null;

  function materialOf(source: Material): Material {
    const plain = options.materials.get(source) as Material;
    if (!tint) return plain;
    const own = tinted.get(source) ?? options.dress(source);
    tinted.set(source, own);
    colorOf(own)
      ?.copy(colorOf(plain) as Color)
      .multiply(tint);
    return own;
  }

  return {
    object,
    scene,
    update() {
      if (tint === instance.tint) return;
      tint = instance.tint;
      for (const [index, mesh] of meshes.entries()) mesh.material = materialOf(sources[index]);
    },
    dispose() {
      for (const owned of [...skeletons, ...tinted.values()]) owned.dispose();
      for (const mesh of meshes) if (mesh instanceof InstancedMesh) mesh.dispose();
    },
  };
}

/** Cloning gives each mesh a skeleton, and each skeleton is computed and uploaded in every frame. */
function shareSkeletons(meshes: readonly SkinnedMesh[]): Skeleton[] {
  const skeletons: Skeleton[] = [];
  for (const mesh of meshes) {
    const twin = skeletons.find(({ boneInverses }) => boneInverses === mesh.skeleton.boneInverses);
    if (twin) mesh.skeleton = twin;
    else skeletons.push(mesh.skeleton);
  }
  return skeletons;
}
