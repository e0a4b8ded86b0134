import { type Document, type Node, Primitive, type vec3 } from "@gltf-transform/core";
import { placedPoints } from "./boundsOf.js";

export type Triangle = readonly [vec3, vec3, vec3];

/** Throws at a name that is no node of a file. */
export function checkSkipNodes(document: Document, skipNodes: readonly string[]): void {
  const names = document
    .getRoot()
    .listNodes()
    .map((node) => node.getName());
  const unknown = skipNodes.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Error(`skipNodes names "${unknown}", but its nodes are ${names.join(", ")}`);
}

/** The triangles of a file's default scene as it is drawn at rest, less those of some nodes and their children. */
export function trianglesOf(document: Document, skipNodes: readonly string[]): Triangle[] {
  const root = document.getRoot();
  const within = (node: Node): Triangle[] =>
    skipNodes.includes(node.getName())
      ? []
      : [
          ...(node.getMesh()?.listPrimitives() ?? []).flatMap((part) => facesOf(node, part)),
          ...node.listChildren().flatMap(within),
        ];
  return (root.getDefaultScene() ?? root.listScenes()[0])?.listChildren().flatMap(within) ?? [];
}

function facesOf(node: Node, primitive: Primitive): Triangle[] {
  const { TRIANGLES, TRIANGLE_FAN } = Primitive.Mode;
  const [mode, points] = [primitive.getMode(), [...placedPoints(node, primitive)]];
  const count = primitive.getAttribute("POSITION")?.getCount() ?? 0;
  const order = primitive.getIndices()?.getArray() ?? Array.from({ length: count }, (_, at) => at);
  const copies = points.length / count;
  const faces: Triangle[] = [];
  for (let at = 0; mode >= TRIANGLES && at + 2 < order.length; at += mode === TRIANGLES ? 3 : 1) {
    for (let copy = 0; copy < copies; copy++) {
      const point = (index: number): vec3 => {
        const found = points[order[index] * copies + copy];
        if (!found) throw new Error(`index ${index} of a mesh is ${order[index]}, but it has ${count} vertices`);
        if (!found.every(Number.isFinite)) throw new Error("a vertex or a transform is not a finite number");
        return found;
      };
      faces.push([point(mode === TRIANGLE_FAN ? 0 : at), point(at + 1), point(at + 2)]);
    }
  }
  return faces;
}
