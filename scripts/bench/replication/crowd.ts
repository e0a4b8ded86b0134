import { seededRng } from "@jgengine/core";

/** The size of one workload. The first `movers` entities walk, and the first `clients` of those are avatars. */
export interface Workload {
  readonly name: string;
  readonly entities: number;
  readonly movers: number;
  readonly clients: number;
  /** The side of the square that they stand in, in metres. */
  readonly side: number;
  /** Without one, every client sees everything. */
  readonly radius?: number;
  /** Unpaced ticks before the measured ones, in which the engine compiles even what runs only once in a tick. */
  readonly warmTicks: number;
}

/** One of the two contenders. */
export interface Contender {
  /** Writes the crowd's last step, and encodes it for every client. This is what is timed. */
  tick(): void;
  /** Called after set-up and after each tick, untimed. Decodes, and gives the bytes that all clients got. */
  collect(): number;
  /** What one of the first `CHECKED_CLIENTS` clients holds. */
  seenBy(client: number): Map<string, Seen>;
}

/** An entity as a client has it. */
export interface Seen {
  readonly kind: string;
  readonly pose: readonly number[];
  readonly health: number;
}

/** How many clients have their frames decoded, to be checked. */
export const CHECKED_CLIENTS = 3;
/** Ticks per second. */
export const HZ = 20;
/** The side of an interest cell, in metres. */
export const CELL = 16;
/** A viewer sees each cell that is nearer than the radius to its spot, a square of this side. */
export const SPOT = 2;
/** The kinds of entity. */
export const KINDS = ["knight", "archer", "wolf", "crate"];

const STRIDE = 5 / HZ;

/** The id of the entity at an index. */
export function idOf(index: number): string {
  return `e${index}`;
}

/** The metres along one axis from the spot that a viewer is in to a column or row of cells. */
export function gapTo(viewer: number, index: number): number {
  const spot = Math.floor(viewer / SPOT) * SPOT;
  return Math.max(0, index * CELL - spot - SPOT, spot - (index + 1) * CELL);
}

/** The truth: a seeded crowd, in full double precision. */
export class Crowd {
  /** x, y, z and yaw for each entity. */
  readonly pose: Float64Array;
  readonly health: Uint8Array;
  /** The entities whose health the last step changed. */
  readonly hurt: Int32Array;
  private readonly rng = seededRng("replication");

  constructor(readonly workload: Workload) {
    const { entities, side } = workload;
    this.pose = new Float64Array(4 * entities);
    this.health = new Uint8Array(entities).fill(100);
    this.hurt = new Int32Array(entities / 100);
    for (let i = 0; i < entities; i++) {
      this.place(i, (this.rng() - 0.5) * side, (this.rng() - 0.5) * side, (2 * this.rng() - 1) * Math.PI);
    }
  }

  step(): void {
    const { pose, rng, workload } = this;
    for (let i = 0; i < workload.movers; i++) {
      const x = pose[4 * i];
      const z = pose[4 * i + 2];
      let yaw = pose[4 * i + 3] + (2 * rng() - 1) * 0.1;
      // Bouncing off the edges keeps the crowd evenly spread.
      if (Math.abs(x + STRIDE * Math.sin(yaw)) > workload.side / 2) yaw = -yaw;
      if (Math.abs(z + STRIDE * Math.cos(yaw)) > workload.side / 2) yaw = Math.PI - yaw;
      if (Math.abs(yaw) > Math.PI) yaw -= Math.sign(yaw) * 2 * Math.PI;
      this.place(i, x + STRIDE * Math.sin(yaw), z + STRIDE * Math.cos(yaw), yaw);
    }
    for (let n = 0; n < this.hurt.length; n++) {
      const i = Math.floor(rng() * workload.entities);
      this.hurt[n] = i;
      this.health[i] = ((this.health[i] + Math.floor(rng() * 99)) % 100) + 1;
    }
  }

  /** Throws unless a client holds exactly the entities that it should see, with poses within the tolerances. */
  check(who: string, client: number, seen: Map<string, Seen>, metres: number, radians: number): void {
    const { pose, workload } = this;
    let expected = 0;
    for (let i = 0; i < workload.entities; i++) {
      const [column, row] = [Math.floor(pose[4 * i] / CELL), Math.floor(pose[4 * i + 2] / CELL)];
      const gap = Math.hypot(gapTo(pose[4 * client], column), gapTo(pose[4 * client + 2], row));
      if (gap >= (workload.radius ?? Infinity)) continue;
      expected++;
      const entity = seen.get(idOf(i));
      const near = entity?.pose.every(
        (value, field) => Math.abs(value - pose[4 * i + field]) <= (field < 3 ? metres : radians),
      );
      if (near && entity?.kind === KINDS[i % 4] && entity.health === this.health[i]) continue;
      throw new Error(`${who}: client ${client} has ${idOf(i)} as ${JSON.stringify(entity)}, which is not the truth.`);
    }
    if (seen.size !== expected)
      throw new Error(`${who}: client ${client} sees ${seen.size} entities, not ${expected}.`);
  }

  private place(i: number, x: number, z: number, yaw: number): void {
    this.pose.set([x, 3 * Math.sin(x / 23) + 2 * Math.cos(z / 17), z, yaw], 4 * i);
  }
}
