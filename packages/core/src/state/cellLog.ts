/** An entry has room for this many former values. */
export const CELL_WIDTH = 4;
const FIRST_CAPACITY = 64;
/** After this many commits, a log that they left mostly unused gives its memory back. */
const COMMITS_PER_TRIM = 128;

/** The journal's entries for number columns, in typed arrays, so that logging one allocates nothing. */
export class CellLog {
  length = 0;
  /** For each entry, the column's id and the slot. */
  places = new Int32Array(2 * FIRST_CAPACITY);
  /** For each entry, what the cell held before. */
  values = new Float64Array(CELL_WIDTH * FIRST_CAPACITY);
  private peak = 0;
  private commits = 0;

  /** Adds an entry, and gives the index in `values` where its former values go. */
  open(column: number, slot: number): number {
    const entry = this.length;
    if (2 * entry === this.places.length) this.resize(entry + (entry >> 2));
    this.length++;
    this.places[2 * entry] = column;
    this.places[2 * entry + 1] = slot;
    return CELL_WIDTH * entry;
  }

  /** Adds the entries of another log, which must be cleared next. An empty log trades arrays with it rather than copy. */
  take(other: CellLog): void {
    const { places, values, length } = other;
    if (length === 0) return;
    if (this.length === 0 && places.length <= 8 * length) {
      other.places = this.places;
      other.values = this.values;
      this.places = places;
      this.values = values;
      this.length = length;
      return;
    }
    const needed = this.length + length;
    if (2 * needed > this.places.length) this.resize(Math.max(needed, this.places.length));
    this.places.set(places.subarray(0, 2 * length), 2 * this.length);
    this.values.set(values.subarray(0, CELL_WIDTH * length), CELL_WIDTH * this.length);
    this.length += length;
  }

  /** Empties the log, and gives back its memory if that is far more than `expected` entries need. */
  recycle(expected: number): void {
    const capacity = Math.max(expected, FIRST_CAPACITY);
    this.length = 0;
    if (this.places.length > 8 * capacity) this.resize(capacity);
  }

  /** Empties the log after a commit. */
  clear(): void {
    this.peak = Math.max(this.peak, this.length);
    this.length = 0;
    if (++this.commits < COMMITS_PER_TRIM) return;
    this.recycle(this.peak);
    this.peak = this.commits = 0;
  }

  /** The two arrays always have room for the same number of entries, as `open` looks at only one. */
  private resize(capacity: number): void {
    const { places, values, length } = this;
    this.places = new Int32Array(2 * capacity);
    this.values = new Float64Array(CELL_WIDTH * capacity);
    this.places.set(places.subarray(0, 2 * length));
    this.values.set(values.subarray(0, CELL_WIDTH * length));
  }
}
