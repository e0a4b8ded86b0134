import { BufferAttribute, BufferGeometry, type Material, type Matrix4, type Object3D } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Piece } from "./instancedDrawer.js";
import { drawablesOf } from "./resourcesOf.js";

/** Whether a file is only plain meshes, with no skin, morph, line, point or instancing of its own. */
export function isRigid(scene: Object3D): boolean {
  return drawablesOf(scene).every(
    (mesh) => mesh.isMesh && !("skeleton" in mesh || "instanceMatrix" in mesh || mesh.morphTargetInfluences),
  );
}

/** New geometries for a rigid scene under `placement`, merged by material. The materials are still the scene's own. */
export function bakePieces(scene: Object3D, placement: Matrix4): Piece[] {
  const groups = new Map<string, { material: Material; geometries: BufferGeometry[] }>();
  for (const { geometry, material, matrixWorld } of drawablesOf(scene)) {
    const layout = Object.entries(geometry.attributes).map(([name, { itemSize }]) => name + itemSize);
    const key = `${material.uuid} ${layout.sort()}`;
    const group = groups.get(key) ?? { material, geometries: [] };
    groups.set(key, group);
    group.geometries.push(bake(geometry, placement.clone().multiply(matrixWorld)));
  }
  return [...groups.values()].map(({ material, geometries }) => ({ material, geometry: mergeGeometries(geometries) }));
}

function bake(source: BufferGeometry, matrix: Matrix4): BufferGeometry {
  const geometry = new BufferGeometry();
  // Compressed files hold interleaved integers, which could not take the moved values.
  for (const [name, attribute] of Object.entries(source.attributes)) {
    const { count, itemSize } = attribute;
    const values = new Float32Array(count * itemSize);
    for (let i = 0; i < values.length; i++) values[i] = attribute.getComponent(Math.floor(i / itemSize), i % itemSize);
    geometry.setAttribute(name, new BufferAttribute(values, itemSize));
  }
  const index = Array.from(source.index?.array ?? Array(source.attributes.position.count).keys());
  // A mirrored node turns its triangles inside out.
  if (matrix.determinant() < 0) {
    index.reverse();
    const { tangent } = geometry.attributes;
    for (let i = 0; i < (tangent?.count ?? 0); i++) tangent.setW(i, -tangent.getW(i));
  }
  return geometry.setIndex(index).applyMatrix4(matrix);
}
