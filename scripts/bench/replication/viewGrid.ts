import { CELL, type Crowd, gapTo, SPOT } from "./crowd.js";

/** Is told when an entity enters or leaves a client's view. */
export interface ViewChanges {
  add(client: number, entity: number): void;
  remove(client: number, entity: number): void;
}

/**
 * Interest management for the peer, which has none of its own. It gives the same visible sets as ours, and is
 * incremental: it works only when an entity crosses into another cell, or a cell comes into or goes out of a view.
 */
export class ViewGrid {
  private readonly width: number;
  private readonly members: number[][];
  private readonly watchers: number[][];
  private readonly cellOf: Int32Array;
  /** For each client and row of the grid, the first column in view and the one after the last. */
  private readonly runs: Int16Array;
  private readonly spots: Float64Array;

  constructor(
    private readonly crowd: Crowd,
    private readonly radius: number,
    private readonly changes: ViewChanges,
  ) {
    const { side, entities, clients } = crowd.workload;
    this.width = 2 * Math.ceil((side / 2 + radius) / CELL + 2);
    this.members = Array.from({ length: this.width ** 2 }, () => []);
    this.watchers = Array.from({ length: this.width ** 2 }, () => []);
    this.cellOf = Int32Array.from({ length: entities }, (_, i) => this.cellAt(i));
    this.runs = new Int16Array(2 * clients * this.width);
    this.spots = new Float64Array(2 * clients).fill(NaN);
    for (const [entity, cell] of this.cellOf.entries()) this.members[cell].push(entity);
  }

  update(): void {
    const { movers, clients } = this.crowd.workload;
    for (let entity = 0; entity < movers; entity++) {
      const from = this.cellOf[entity];
      const to = this.cellAt(entity);
      if (from === to) continue;
      this.cellOf[entity] = to;
      without(this.members[from], entity);
      this.members[to].push(entity);
      for (const client of this.watchers[from])
        if (!this.watchers[to].includes(client)) this.changes.remove(client, entity);
      for (const client of this.watchers[to])
        if (!this.watchers[from].includes(client)) this.changes.add(client, entity);
    }
    for (let client = 0; client < clients; client++) this.look(client);
  }

  private look(client: number): void {
    const { radius, runs, width } = this;
    const x = Math.floor(this.crowd.pose[4 * client] / SPOT) * SPOT;
    const z = Math.floor(this.crowd.pose[4 * client + 2] / SPOT) * SPOT;
    if (this.spots[2 * client] === x && this.spots[2 * client + 1] === z) return;
    this.spots[2 * client] = x;
    this.spots[2 * client + 1] = z;
    // One more row on each side finds the one that has just gone out of view.
    for (let row = this.indexAt(z - radius) - 1; row <= this.indexAt(z + SPOT + radius) + 1; row++) {
      const gap = gapTo(z, row - width / 2);
      const reach = Math.sqrt(radius * radius - gap * gap);
      const first = gap >= radius ? 0 : this.indexAt(x - reach);
      const end = gap >= radius ? 0 : Math.ceil((x + SPOT + reach) / CELL) + width / 2;
      const at = 2 * (client * width + row);
      if (runs[at] === first && runs[at + 1] === end) continue;
      for (let column = runs[at]; column < runs[at + 1]; column++) {
        if (column >= first && column < end) continue;
        without(this.watchers[row * width + column], client);
        for (const entity of this.members[row * width + column]) this.changes.remove(client, entity);
      }
      for (let column = first; column < end; column++) {
        if (column >= runs[at] && column < runs[at + 1]) continue;
        this.watchers[row * width + column].push(client);
        for (const entity of this.members[row * width + column]) this.changes.add(client, entity);
      }
      runs[at] = first;
      runs[at + 1] = end;
    }
  }

  private indexAt(coordinate: number): number {
    return Math.floor(coordinate / CELL) + this.width / 2;
  }

  private cellAt(entity: number): number {
    return this.indexAt(this.crowd.pose[4 * entity + 2]) * this.width + this.indexAt(this.crowd.pose[4 * entity]);
  }
}

function without(list: number[], item: number): void {
  list[list.indexOf(item)] = list[list.length - 1];
  list.pop();
}
