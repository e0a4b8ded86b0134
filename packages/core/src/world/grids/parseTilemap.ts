import { checkList, checkString, checkWhole } from "../../base/checkOptions.js";
import { describeValue, getOwn, isPlainObject } from "../../codec/plainValue.js";

/**
 * A map, top row first: text with a line for each row, a list of such lines, or rows of frame indexes where -1 is empty.
 * Text loses its blank first and last lines, and the indent that all its lines share.
 */
export type TilemapRows = string | readonly string[] | readonly (readonly number[])[];

/** The frame, by name or index, that each character stands for. Null is empty, as are a space and `.` unless listed. */
export type TilemapLegend = Readonly<Record<string, string | number | null>>;

/** A cell that is not empty. */
export interface Tile {
  /** Counted from the map's left and from its bottom, so that they grow as X and Y do. */
  readonly x: number;
  readonly y: number;
  readonly frame: string | number;
}

/** A map's size in cells, and what is in them. */
export interface Tilemap {
  readonly columns: number;
  readonly rows: number;
  readonly tiles: readonly Tile[];
}

/**
 * Reads a map, for drawing it or for placing its walls. A ragged row or an unknown character throws, with `name`.
 * @capability Read a level from rows of text
 */
export function parseTilemap(map: TilemapRows, legend: TilemapLegend = {}, name = "The map"): Tilemap {
  if (!isPlainObject(legend)) throw new TypeError(`${name}'s legend must be an object, not ${describeValue(legend)}.`);
  const lines = checkList<string | readonly number[]>(name, typeof map === "string" ? linesOf(map) : map, 1);
  const rows = lines.map((line, row) =>
    typeof line === "string" ? [...line] : checkList(`${name}'s row ${row + 1}`, line),
  );
  const columns = rows[0].length;
  const tiles: Tile[] = [];
  for (const [row, cells] of rows.entries()) {
    if (cells.length !== columns) {
      throw new RangeError(`${name} is ragged: row ${row + 1} has ${cells.length} cells, and row 1 has ${columns}.`);
    }
    for (const [x, cell] of cells.entries()) {
      const frame = frameOf(cell, legend, `${name}'s row ${row + 1}, column ${x + 1}`);
      if (frame !== null) tiles.push({ x, y: rows.length - 1 - row, frame });
    }
  }
  return { columns, rows: rows.length, tiles };
}

function frameOf(cell: string | number, legend: TilemapLegend, place: string): string | number | null {
  if (typeof cell !== "string") return checkWhole(place, cell, -1) < 0 ? null : cell;
  const frame = getOwn(legend, cell);
  if (frame === null || typeof frame === "number") return frame;
  if (frame !== undefined) return checkString(`The legend's ${JSON.stringify(cell)}`, frame);
  if (cell === " " || cell === ".") return null;
  throw new RangeError(`${place} is ${JSON.stringify(cell)}, which the legend lacks.`);
}

function linesOf(text: string): string[] {
  const lines = text.replace(/^\uFEFF/, "").split(/\r?\n/);
  const starts = lines.map((line) => line.search(/\S/));
  const indent = starts.reduce((least, start) => (start < 0 ? least : Math.min(least, start)), Infinity);
  const first = starts.findIndex((start) => start >= 0);
  while (starts.at(-1) === -1) starts.pop();
  return lines.slice(first, starts.length).map((line) => line.slice(indent));
}
