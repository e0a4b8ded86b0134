// A* over the ways into a polygon. Nodes are numbered: first the edges, each standing for entering its owner through
// it, then the crossings, then the start and the goal. An edge's node lies where the way from its parent to the goal is
// shortest, which judges wide polygons far better than its middle would. All working memory is made once, and a node's
// entries count only while its mark is from this search, so a search allocates nothing until it lists its result.

import { distanceBetween, type Vec3 } from "../../math/vec3.js";
import type { Crossing, NavGraph } from "./navGraph.js";
import { NodeHeap } from "./nodeHeap.js";
import type { Spot } from "./polygonGrid.js";
import { NONE } from "./polygons.js";

/** The edges that are entered and the links that are crossed, in order, on the way to `end`. */
export interface Corridor {
  readonly steps: readonly (number | Crossing)[];
  readonly end: Vec3;
  readonly isComplete: boolean;
}

/** Finds corridors in one mesh. No search depends on an earlier one. */
export class CorridorSearch {
  private readonly edges: number;
  private readonly start: number;
  private readonly goal: number;
  private readonly heap: NodeHeap;
  /** Four numbers for each node: its position and the cost of getting there. One more entry holds the next offer. */
  private readonly places: Float64Array;
  private readonly offered: number;
  private readonly parents: Int32Array;
  private readonly polygonOf: Int32Array;
  /** `mark` while a node is open, and `mark + 1` once it is closed. */
  private readonly marks: Float64Array;
  private readonly closed: Int32Array;
  /** Links that cost less than their length, and so could beat a straight line. */
  private readonly shortcuts: readonly Crossing[];
  /** The goal's position, and the least that a path through a shortcut can cost. */
  private readonly target = new Float64Array(4);
  private mark = 0;

  constructor(private readonly graph: NavGraph) {
    const { polygons, crossings } = graph;
    this.edges = polygons.owner.length;
    this.start = this.edges + crossings.length;
    this.goal = this.start + 1;
    const count = this.goal + 1;
    this.heap = new NodeHeap(count);
    this.places = new Float64Array(4 * count + 4);
    this.offered = 4 * count;
    this.parents = new Int32Array(count);
    this.polygonOf = Int32Array.from([...polygons.owner, ...crossings.map(({ to }) => to.polygon), NONE, NONE]);
    this.marks = new Float64Array(count);
    this.closed = new Int32Array(count);
    this.shortcuts = crossings.filter(({ from, to, cost }) => cost < distanceBetween(from.point, to.point));
  }

  /** Looks at no more than `maxNodes`. Short of the goal, it ends at the nearest place that it came to. */
  find(from: Spot, to: Spot, maxNodes: number): Corridor {
    const { heap, places, target, offered } = this;
    this.mark += 2;
    heap.size = 0;
    target.set(to.point);
    target[3] = Infinity;
    for (const link of this.shortcuts) {
      target[3] = Math.min(target[3], link.cost + distanceBetween(link.to.point, to.point));
    }
    this.polygonOf[this.start] = from.polygon;
    places.set([...from.point, 0], offered);
    this.offer(this.start, NONE);

    let count = 0;
    while (heap.size > 0) {
      const node = heap.pop();
      if (node === this.goal) return { steps: this.stepsTo(this.parents[node]), end: to.point, isComplete: true };
      if (count === maxNodes) break;
      this.marks[node] = this.mark + 1;
      this.closed[count++] = node;
      if (this.polygonOf[node] === to.polygon) {
        this.walk(node, to.point);
        this.offer(this.goal, node);
      }
      this.offerEdges(node);
      this.offerCrossings(node);
    }
    if (this.marks[this.goal] !== this.mark) return this.nearestTo(to.point, count);
    return { steps: this.stepsTo(this.parents[this.goal]), end: to.point, isComplete: true };
  }

  private offerEdges(node: number): void {
    const { places, target, offered } = this;
    const { first, twin, next, x, y, z, normalX, normalZ, length } = this.graph.polygons;
    const polygon = this.polygonOf[node];
    for (let edge = first[polygon]; edge < first[polygon + 1]; edge++) {
      if (edge === node || twin[edge] === NONE || this.marks[twin[edge]] > this.mark) continue;
      // This is `depth` and `along` written out, since a call that is not inlined would box its numbers.
      const fromX = places[4 * node] - x[edge];
      const fromZ = places[4 * node + 2] - z[edge];
      const toX = target[0] - x[edge];
      const toZ = target[2] - z[edge];
      const before = Math.abs(normalX[edge] * fromX + normalZ[edge] * fromZ);
      const after = Math.abs(normalX[edge] * toX + normalZ[edge] * toZ);
      const way = before / (before + after + 1e-12);
      const along = normalZ[edge] * (fromX + (toX - fromX) * way) - normalX[edge] * (fromZ + (toZ - fromZ) * way);
      const share = Math.min(Math.max(along / length[edge], 0), 1);
      places[offered] = x[edge] + (x[next[edge]] - x[edge]) * share;
      places[offered + 1] = y[edge] + (y[next[edge]] - y[edge]) * share;
      places[offered + 2] = z[edge] + (z[next[edge]] - z[edge]) * share;
      this.charge(node);
      this.offer(twin[edge], node);
    }
  }

  private offerCrossings(node: number): void {
    const { places, offered } = this;
    const exits = this.graph.exits[this.polygonOf[node]];
    for (let at = 0; at < exits.length; at++) {
      const { from, to, cost } = this.graph.crossings[exits[at]];
      this.walk(node, from.point);
      places.set(to.point, offered);
      places[offered + 3] += cost;
      this.offer(this.edges + exits[at], node);
    }
  }

  private walk(node: number, to: Vec3): void {
    this.places.set(to, this.offered);
    this.charge(node);
  }

  /** Sets the offer's cost to that of walking to it from a node. */
  private charge(node: number): void {
    const { places, offered } = this;
    const x = places[offered] - places[4 * node];
    const y = places[offered + 1] - places[4 * node + 1];
    const z = places[offered + 2] - places[4 * node + 2];
    places[offered + 3] = places[4 * node + 3] + Math.sqrt(x * x + y * y + z * z);
  }

  /** Gives the offer to a node, unless it has a better one. */
  private offer(node: number, parent: number): void {
    const { places, target, offered, heap } = this;
    const x = places[offered] - target[0];
    const y = places[offered + 1] - target[1];
    const z = places[offered + 2] - target[2];
    const score = places[offered + 3] + Math.min(Math.sqrt(x * x + y * y + z * z), target[3]);
    const isNew = this.marks[node] < this.mark;
    if (!isNew && (this.marks[node] > this.mark || score >= heap.scores[node])) return;
    for (let field = 0; field < 4; field++) places[4 * node + field] = places[offered + field];
    this.marks[node] = this.mark;
    this.parents[node] = parent;
    heap.scores[node] = score;
    heap.raise(node, isNew);
  }

  private nearestTo(goal: Vec3, count: number): Corridor {
    let [best, last, end] = [Infinity, this.start, goal];
    for (const node of this.closed.subarray(0, count)) {
      const point = this.graph.polygons.nearest(this.polygonOf[node], goal[0], goal[2]);
      const distance = distanceBetween(point, goal);
      if (distance < best) [best, last, end] = [distance, node, point];
    }
    return { steps: this.stepsTo(last), end, isComplete: false };
  }

  private stepsTo(last: number): (number | Crossing)[] {
    const steps: (number | Crossing)[] = [];
    for (let node = last; node !== this.start; node = this.parents[node]) {
      steps.push(node < this.edges ? node : this.graph.crossings[node - this.edges]);
    }
    return steps.reverse();
  }
}
