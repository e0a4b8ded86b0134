/** A binary heap of node numbers by score, in which a score can fall. Unlike `MinHeap`, it never allocates. */
export class NodeHeap {
  size = 0;
  readonly scores: Float64Array;
  private readonly nodes: Int32Array;
  private readonly places: Int32Array;

  constructor(capacity: number) {
    this.scores = new Float64Array(capacity);
    this.nodes = new Int32Array(capacity);
    this.places = new Int32Array(capacity);
  }

  /** Puts a node in its place, once its score has been set or lowered. */
  raise(node: number, isNew: boolean): void {
    const { nodes, scores } = this;
    let at = isNew ? this.size++ : this.places[node];
    for (; at > 0 && scores[node] < scores[nodes[(at - 1) >> 1]]; at = (at - 1) >> 1)
      this.put(at, nodes[(at - 1) >> 1]);
    this.put(at, node);
  }

  pop(): number {
    const { nodes, scores } = this;
    const least = nodes[0];
    const last = nodes[--this.size];
    let at = 0;
    for (let child = 1; child < this.size; child = 2 * at + 1) {
      if (child + 1 < this.size && scores[nodes[child + 1]] < scores[nodes[child]]) child++;
      if (scores[last] <= scores[nodes[child]]) break;
      this.put(at, nodes[child]);
      at = child;
    }
    this.put(at, last);
    return least;
  }

  private put(at: number, node: number): void {
    this.nodes[at] = node;
    this.places[node] = at;
  }
}
