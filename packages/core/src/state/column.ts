import { grown } from "../base/grown.js";

/** The ids of the columns that every entity has. A stat's is `FIRST_STAT` plus its index. */
export const POSE = 0;
export const FIRST_STAT = 3;

/** Some numbers for each slot. It grows only as far as it is written, and reads as zero beyond that. */
export class Column {
  data = new Float64Array(0);

  constructor(
    readonly id: number,
    readonly width: number,
  ) {}

  read(slot: number, field: number): number {
    const at = slot * this.width + field;
    return at < this.data.length ? this.data[at] : 0;
  }

  reserve(slot: number): Float64Array {
    if ((slot + 1) * this.width > this.data.length) this.data = grown(this.data, (slot + 1) * this.width);
    return this.data;
  }
}
