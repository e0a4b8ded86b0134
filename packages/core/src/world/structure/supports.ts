// A part stands while a chain of links leads from it to an anchor. A change searches outward only from the parts that
// it touched, and each search ends at the first anchor, so it costs what falls or the way to the ground.

import { checkOptions, checkString } from "../../base/checkOptions.js";

/** One part of a structure. */
export interface StructurePart {
  /** Whether it stands by itself, as a foundation does. */
  readonly anchored: boolean;
  /** The parts that it holds and is held by, in order. */
  readonly links: readonly string[];
  /** In a streamed world, the chunk that its object was in when it was added. */
  readonly chunk?: string;
}

/** How a new part is held. */
export interface StructurePartOptions {
  readonly anchored?: boolean;
  readonly links?: readonly string[];
}

/** Where parts are kept: a map or a table. */
export interface Parts {
  get(id: string): StructurePart | undefined;
  set(id: string, part: StructurePart): unknown;
  delete(id: string): unknown;
}

export function addPart(parts: Parts, id: string, options: StructurePartOptions): void {
  const label = `Part ${JSON.stringify(checkString("A part's id", id))}`;
  checkOptions(label, options, ["anchored", "links"]);
  const { anchored = false, links = [] } = options;
  if (parts.get(id)) throw new Error(`${label} is already in the structure.`);
  if (typeof anchored !== "boolean" || !Array.isArray(links))
    throw new TypeError(`${label}: anchored must be true or false, and links a list of ids.`);
  for (const other of links) partOf(parts, other);
  parts.set(id, { anchored, links: [] });
  for (const other of links) connect(parts, id, other);
}

export function connect(parts: Parts, a: string, b: string): void {
  const [first, second] = [partOf(parts, a), partOf(parts, b)];
  if (a === b) throw new Error(`Part ${JSON.stringify(a)} cannot hold itself.`);
  if (first.links.includes(b)) return;
  parts.set(a, { ...first, links: [...first.links, b].sort() });
  parts.set(b, { ...second, links: [...second.links, a].sort() });
}

export function disconnect(parts: Parts, a: string, b: string): string[] {
  if (!parts.get(a)?.links.includes(b)) return [];
  unlink(parts, a, b);
  unlink(parts, b, a);
  return collapse(parts, [a, b]);
}

export function removePart(parts: Parts, id: string): string[] {
  const links = parts.get(id)?.links;
  if (!links) return [];
  parts.delete(id);
  for (const other of links) unlink(parts, other, id);
  return collapse(parts, links);
}

export function setAnchored(parts: Parts, id: string, anchored: boolean): string[] {
  if (typeof anchored !== "boolean") throw new TypeError(`anchored must be true or false, not ${String(anchored)}.`);
  parts.set(id, { ...partOf(parts, id), anchored });
  return collapse(parts, [id]);
}

export function isSupported(parts: Parts, id: string): boolean {
  return parts.get(id) !== undefined && looseWith(parts, id, new Set()) === null;
}

/** Removes those of some parts that nothing holds up, with all that is linked to them. Gives their ids in order. */
export function collapse(parts: Parts, ids: readonly string[]): string[] {
  const held = new Set<string>();
  const fallen: string[] = [];
  for (const id of ids) {
    for (const loose of (parts.get(id) && looseWith(parts, id, held)) || []) {
      parts.delete(loose);
      fallen.push(loose);
    }
  }
  return fallen.sort();
}

/** All that is linked to a part, or null if any of it is anchored or in `held`, which then grows. */
function looseWith(parts: Parts, start: string, held: Set<string>): Set<string> | null {
  const found = new Set([start]);
  for (const id of found) {
    const { anchored, links } = partOf(parts, id);
    if (anchored || held.has(id)) {
      for (const other of found) held.add(other);
      return null;
    }
    for (const other of links) found.add(other);
  }
  return found;
}

function unlink(parts: Parts, id: string, other: string): void {
  const part = partOf(parts, id);
  parts.set(id, { ...part, links: part.links.filter((link) => link !== other) });
}

function partOf(parts: Parts, id: string): StructurePart {
  const part = parts.get(id);
  if (!part) throw new Error(`The structure has no part ${JSON.stringify(id)}. Add it first.`);
  return part;
}
