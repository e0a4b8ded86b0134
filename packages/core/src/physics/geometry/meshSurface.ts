// A balanced tree of bounds over a mesh. `order` lists the triangles, and a node covers a run of it: node 0 all, and
// nodes 2n + 1 and 2n + 2 the halves of node n's. So only the bounds are stored, six numbers to a node.

import type { BodyShape } from "../backendTypes.js";
import { boundsOfPoints, probeEntry } from "./bounds.js";
import { pointAt } from "./convex.js";
import type { Surface } from "./surface.js";

const LEAF_TRIANGLES = 4;

/** Builds the tree of a mesh, in time proportional to n log n. */
export function meshSurface({ vertices, indices }: Extract<BodyShape, { kind: "trimesh" }>): Surface {
  const count = indices.length / 3;
  const order = Uint32Array.from({ length: count }, (_, triangle) => triangle);
  const cornersOf = (triangle: number) => pointAt(indices, triangle).map((index) => pointAt(vertices, index));
  const centres = [0, 1, 2].map((axis) =>
    Float64Array.from(order, (triangle) => {
      const at = (corner: number): number => vertices[indices[triangle * 3 + corner] * 3 + axis];
      return at(0) + at(1) + at(2);
    }),
  );
  let leaves = 1;
  while (leaves * LEAF_TRIANGLES < count) leaves *= 2;
  const boxes = new Float64Array(leaves * 2 * 6);

  function build(node: number, from: number, to: number): void {
    if (to - from <= LEAF_TRIANGLES) {
      boxes.set(boundsOfPoints([...order.subarray(from, to)].flatMap(cornersOf)), node * 6);
      return;
    }
    const middle = (from + to) >> 1;
    const spreads = centres.map((keys) => spreadOf(order, keys, from, to));
    splitAt(order, centres[spreads.indexOf(Math.max(...spreads))], from, to - 1, middle);
    build(node * 2 + 1, from, middle);
    build(node * 2 + 2, middle, to);
    for (let i = 0; i < 6; i++) {
      boxes[node * 6 + i] = (i < 3 ? Math.min : Math.max)(boxes[node * 12 + 6 + i], boxes[node * 12 + 12 + i]);
    }
  }

  build(0, 0, count);
  return {
    bounds: [...boxes.subarray(0, 6)],
    search(probe, visit) {
      const descend = (node: number, from: number, to: number): void => {
        if (to - from <= LEAF_TRIANGLES) {
          for (let i = from; i < to; i++) {
            const corners = cornersOf(order[i]);
            if (probeEntry(probe, boundsOfPoints(corners)) < Infinity) visit(corners);
          }
          return;
        }
        const middle = (from + to) >> 1;
        const first = probeEntry(probe, boxes, node * 12 + 6);
        const second = probeEntry(probe, boxes, node * 12 + 12);
        if (second < first) descend(node * 2 + 2, middle, to);
        if (first <= probe.reach + 1e-6) descend(node * 2 + 1, from, middle);
        if (second >= first && second <= probe.reach + 1e-6) descend(node * 2 + 2, middle, to);
      };
      descend(0, 0, count);
    },
  };
}

function spreadOf(order: Uint32Array, keys: Float64Array, from: number, to: number): number {
  let least = Infinity;
  let most = -Infinity;
  for (let i = from; i < to; i++) {
    least = Math.min(least, keys[order[i]]);
    most = Math.max(most, keys[order[i]]);
  }
  return most - least;
}

/** Hoare's selection: puts the items with the lower keys before `middle`. */
function splitAt(order: Uint32Array, keys: Float64Array, first: number, last: number, middle: number): void {
  let low = first;
  let high = last;
  while (low < high) {
    const pivot = keys[order[middle]];
    let i = low;
    let j = high;
    while (i <= j) {
      while (keys[order[i]] < pivot) i++;
      while (keys[order[j]] > pivot) j--;
      if (i > j) break;
      const held = order[i];
      order[i++] = order[j];
      order[j--] = held;
    }
    if (j < middle) low = i;
    if (middle < i) high = j;
  }
}
