/** The bits of a key that hold its column. */
const AXIS_BITS = 15;
/** A grid has this many columns and rows, with the world's origin in the middle. */
export const AXIS_CELLS = 1 << AXIS_BITS;

/** A small integer for a cell. Keys run along each row in turn, so an offset between two cells is a key too. */
export function cellKey(column: number, row: number): number {
  return (row << AXIS_BITS) + column;
}

/** The column of a cell key. */
export function columnOf(key: number): number {
  return key & ((1 << AXIS_BITS) - 1);
}

/** The row of a cell key. */
export function rowOf(key: number): number {
  return key >> AXIS_BITS;
}
