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
}

/** One of the two contenders. */
export interface Contender {
  /** Writes the crowd's last step, and encodes it for every client. This is what is timed. */
  tick(): void;
  /** Called after set-up and after each tick, untimed. Gives the bytes encoded for all clients since the last call. */
  collect(): number;
  /** Decodes all that one of the first `CHECKED_CLIENTS` clients was sent. */
  decode(client: number): Map<string, Seen>;
}

/** An entity as a client has it. */
export interface Seen {
  readonly kind: string;
  readonly pose: readonly number[];
  readonly health: number;
}

/** How many clients keep their frames, to be decoded and checked. */
export const CHECKED_CLIENTS = 8;
/** Ticks per second. */
export const HZ = 20;
/** The side of an interest cell, in metres. */
export const CELL = 16;
/** The kinds of entity. */
export const KINDS = ["knight", "archer", "wolf", "crate"];

const STRIDE = 5 / HZ;

/** The id of the entity at an index. */
export function idOf(index: number): string {
  return `e${index}`;
}

/** Whether a circle touches a cell. This is the rule that both contenders' views are held to. */
export function touches(x: number, z: number, radius: number, column: number, row: number): boolean {
  const gapX = Math.max(0, column * CELL - x, x - (column + 1) * CELL);
  const gapZ = Math.max(0, row * CELL - z, z - (row + 1) * CELL);
  return gapX * gapX + gapZ * gapZ <= radius * radius;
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
      const next = Math.max(Math.abs(x + STRIDE * Math.sin(yaw)), Math.abs(z + STRIDE * Math.cos(yaw)));
      if (next > workload.side / 2) yaw = Math.atan2(-x, -z);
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
      if (!touches(pose[4 * client], pose[4 * client + 2], workload.radius ?? Infinity, column, row)) continue;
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
