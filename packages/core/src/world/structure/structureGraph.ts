import {
  addPart,
  collapse,
  connect,
  disconnect,
  isSupported,
  removePart,
  type StructurePart,
  type StructurePartOptions,
  setAnchored,
} from "./supports.js";

/** A whole structure as plain data, in the order of its parts' ids. */
export type StructureSnapshot = readonly (StructurePart & { readonly id: string })[];

/**
 * Parts that hold each other up. One stands while a chain of links leads from it to an anchored part. A change that
 * cuts parts off removes them, and gives their ids in order.
 * @capability Work out which parts of a building collapse
 */
export class StructureGraph {
  private parts = new Map<string, StructurePart>();

  constructor(snapshot: StructureSnapshot = []) {
    this.restore(snapshot);
  }

  /** Nothing falls as it is added, so parts can come in any order. `settle` drops those that were never held. */
  add(id: string, options: StructurePartOptions = {}): void {
    addPart(this.parts, id, options);
  }

  connect(a: string, b: string): void {
    connect(this.parts, a, b);
  }

  disconnect(a: string, b: string): string[] {
    return disconnect(this.parts, a, b);
  }

  /** Gives what fell for lack of it, which leaves out the part itself. */
  remove(id: string): string[] {
    return removePart(this.parts, id);
  }

  setAnchored(id: string, anchored: boolean): string[] {
    return setAnchored(this.parts, id, anchored);
  }

  /** Looks at every part. */
  settle(): string[] {
    return collapse(this.parts, this.ids());
  }

  isSupported(id: string): boolean {
    return isSupported(this.parts, id);
  }

  has(id: string): boolean {
    return this.parts.has(id);
  }

  ids(): string[] {
    return [...this.parts.keys()].sort();
  }

  snapshot(): StructureSnapshot {
    return this.ids().map((id) => {
      const { anchored, links } = this.parts.get(id) as StructurePart;
      return { id, anchored, links: [...links] };
    });
  }

  /** A bad snapshot throws, and changes nothing. */
  restore(snapshot: StructureSnapshot): void {
    const parts = new Map<string, StructurePart>();
    for (const { id, anchored } of snapshot) addPart(parts, id, { anchored });
    for (const { id, links } of snapshot) for (const other of links) connect(parts, id, other);
    this.parts = parts;
  }
}
