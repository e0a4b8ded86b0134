import {
  type Document,
  MathUtils,
  type mat4,
  type Node,
  type Primitive,
  type vec3,
  type vec4,
} from "@gltf-transform/core";
import { EXTMeshGPUInstancing, type InstancedMesh } from "@gltf-transform/extensions";
import type { ModelBounds } from "@jgengine/core/scene/assetSpace";

/** The box around a file's default scene at rest, or null. The library's own leaves out skins, morphs and instances. */
export function boundsOf(document: Document): ModelBounds | null {
  const min: vec3 = [Infinity, Infinity, Infinity];
  const max: vec3 = [-Infinity, -Infinity, -Infinity];
  const root = document.getRoot();
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      for (const point of placedPoints(node, primitive)) {
        for (let axis = 0; axis < 3; axis++) {
          min[axis] = Math.min(min[axis], point[axis]);
          max[axis] = Math.max(max[axis], point[axis]);
        }
      }
    }
  });
  if (min[0] === Infinity && max[0] === -Infinity) return null;
  if (![...min, ...max].every(Number.isFinite)) throw new Error("a vertex or a transform is not a finite number");
  return { min, max };
}

/** Where each vertex is drawn. The copies of an instanced one follow each other. */
export function* placedPoints(node: Node, primitive: Primitive): Generator<vec3> {
  const world = node.getWorldMatrix();
  const skin = skinOf(node, primitive);
  const copies = instancesOf(node);
  const weights = node.getMesh()?.getWeights() ?? [];
  const morphs = primitive.listTargets().map((target, at) => (weights[at] ? target.getAttribute("POSITION") : null));
  const positions = primitive.getAttribute("POSITION");
  for (let vertex = 0; positions && vertex < positions.getCount(); vertex++) {
    const point = positions.getElement<vec3>(vertex, [0, 0, 0]);
    for (const [at, morph] of morphs.entries())
      if (morph) addTo(point, morph.getElement<vec3>(vertex, [0, 0, 0]), weights[at]);
    if (skin) yield skin(point, vertex);
    else if (!copies) yield transformed(point, world);
    else for (const copy of copies) yield transformed(transformed(point, copy), world);
  }
}

function skinOf(node: Node, primitive: Primitive): ((point: vec3, vertex: number) => vec3) | null {
  const [skin, joints, weights] = [
    node.getSkin(),
    primitive.getAttribute("JOINTS_0"),
    primitive.getAttribute("WEIGHTS_0"),
  ];
  if (!skin || !joints || !weights) return null;
  const bones = skin.listJoints().map((joint, at) => ({
    world: joint.getWorldMatrix(),
    bind: skin.getInverseBindMatrices()?.getElement<mat4>(at, joint.getMatrix()),
  }));
  return (point, vertex) => {
    const shares = weights.getElement<vec4>(vertex, [0, 0, 0, 0]);
    const total = shares.reduce((sum, share) => sum + share);
    const placed: vec3 = [0, 0, 0];
    for (const [at, joint] of joints.getElement<vec4>(vertex, [0, 0, 0, 0]).entries()) {
      // A vertex without weights follows its first joint, as three has it.
      const share = total > 0 ? shares[at] / total : Number(at === 0);
      if (share === 0) continue;
      const { world, bind } = bones[joint];
      addTo(placed, transformed(bind ? transformed(point, bind) : point, world), share);
    }
    return placed;
  };
}

function instancesOf(node: Node): mat4[] | null {
  const batch = node.getExtension<InstancedMesh>(EXTMeshGPUInstancing.EXTENSION_NAME);
  if (!batch) return null;
  return Array.from({ length: batch.listAttributes()[0]?.getCount() ?? 0 }, (_, at) =>
    MathUtils.compose(
      batch.getAttribute("TRANSLATION")?.getElement<vec3>(at, [0, 0, 0]) ?? [0, 0, 0],
      batch.getAttribute("ROTATION")?.getElement<vec4>(at, [0, 0, 0, 1]) ?? [0, 0, 0, 1],
      batch.getAttribute("SCALE")?.getElement<vec3>(at, [1, 1, 1]) ?? [1, 1, 1],
      node.getMatrix(),
    ),
  );
}

function addTo(sum: vec3, part: vec3, share: number): void {
  for (let axis = 0; axis < 3; axis++) sum[axis] += share * part[axis];
}

function transformed([x, y, z]: vec3, m: mat4): vec3 {
  return [
    m[0] * x + m[4] * y + m[8] * z + m[12],
    m[1] * x + m[5] * y + m[9] * z + m[13],
    m[2] * x + m[6] * y + m[10] * z + m[14],
  ];
}
