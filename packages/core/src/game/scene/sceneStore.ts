import { valuesEqual } from "../../codec/plainValue.js";
import { sortedById } from "./checkDocument.js";
import type { EditorDocument, SceneSection } from "./editorDocument.js";
import { ITEM_SECTIONS, type SceneEntry, type SceneItem, type SceneItemSection } from "./sceneItems.js";

/** A section that is replaced whole. */
export type ScenePart = Exclude<SceneSection, SceneItemSection>;

/** What some items and parts were. Undefined is one that was not there. */
export class Former {
  readonly items = new Map<string, SceneEntry | undefined>();
  readonly parts = new Map<ScenePart, unknown>();

  /** Takes in a later record, keeping the earlier value of what both have. */
  absorb(later: Former): void {
    for (const [id, entry] of later.items) if (!this.items.has(id)) this.items.set(id, entry);
    for (const [part, value] of later.parts) if (!this.parts.has(part)) this.parts.set(part, value);
  }

  get size(): number {
    return this.items.size + this.parts.size;
  }
}

const NUMBERED = /^(.*)-(\d{1,9})$/s;

/** A document by id, so that a write costs the same in a scene of any size. Each write notes what it replaced. */
export class SceneStore {
  private former = new Former();
  private readonly entries = new Map<string, SceneEntry>();
  private readonly bySection = new Map(
    ITEM_SECTIONS.map((section) => [section as string, new Map<string, SceneItem>()]),
  );
  private readonly childIds = new Map<string | null, Set<string>>();
  private readonly sortedChildIds = new Map<string | null, readonly string[]>();
  /** The parts, and the lists of those item sections that have not changed since they were listed. */
  private readonly sections: Map<string, unknown>;
  private readonly lastNumbers = new Map<string, number>();

  constructor(document: EditorDocument) {
    for (const section of ITEM_SECTIONS) {
      for (const item of document[section]) this.assign(item.id, Object.freeze({ section, item } as SceneEntry));
    }
    this.sections = new Map(Object.entries(document));
  }

  get(id: string): SceneEntry | undefined {
    return this.entries.get(id);
  }

  children(parent: string | null): readonly string[] {
    const ids = this.childIds.get(parent);
    if (!ids) return NONE;
    const sorted = this.sortedChildIds.get(parent) ?? Object.freeze([...ids].sort());
    this.sortedChildIds.set(parent, sorted);
    return sorted;
  }

  section<S extends SceneSection>(name: S): EditorDocument[S] {
    const items = this.bySection.get(name);
    if (items && !this.sections.has(name)) this.sections.set(name, sortedById(items.values()));
    return this.sections.get(name) as EditorDocument[S];
  }

  /** An id such as `crate-3`, numbered past all that this store has held. */
  freeId(like: string): string {
    // A game numbers what it places as `object-1` and so on.
    const stem = (NUMBERED.exec(like)?.[1] ?? like).slice(0, 180).replace(/^object$/, "piece");
    let count = this.lastNumbers.get(stem) ?? 0;
    while (this.entries.has(`${stem}-${++count}`));
    return `${stem}-${count}`;
  }

  put(id: string, entry: SceneEntry | undefined): void {
    const before = this.entries.get(id);
    if (valuesEqual(before, entry)) return;
    if (!this.former.items.has(id)) this.former.items.set(id, before);
    this.sections.delete(before?.section ?? "");
    this.sections.delete(entry?.section ?? "");
    this.assign(id, entry);
  }

  setPart<P extends ScenePart>(part: P, value: EditorDocument[P]): void {
    const before = this.sections.get(part);
    if (valuesEqual(before, value)) return;
    if (!this.former.parts.has(part)) this.former.parts.set(part, before);
    this.sections.set(part, value);
  }

  /** Writes back what a record holds. */
  restore({ items, parts }: Former): void {
    for (const [id, entry] of items) this.put(id, entry);
    for (const [part, value] of parts) this.setPart(part, value as EditorDocument[ScenePart]);
  }

  /** Gives what was replaced since the last call. */
  takeFormer(): Former {
    const { former } = this;
    this.former = new Former();
    return this.prune(former);
  }

  /** Drops from a record what is again as it was. */
  prune(former: Former): Former {
    for (const [id, entry] of former.items) if (valuesEqual(entry, this.get(id))) former.items.delete(id);
    for (const [part, value] of former.parts) if (valuesEqual(value, this.section(part))) former.parts.delete(part);
    return former;
  }

  private assign(id: string, entry: SceneEntry | undefined): void {
    const before = this.entries.get(id);
    if (before && before.section !== entry?.section) this.bySection.get(before.section)?.delete(id);
    if (entry) this.bySection.get(entry.section)?.set(id, entry.item);
    if (entry) this.entries.set(id, entry);
    else this.entries.delete(id);
    const [from, to] = [parentOf(before), parentOf(entry)];
    if (from === to) return;
    if (from !== undefined) {
      this.childIds.get(from)?.delete(id);
      if (this.childIds.get(from)?.size === 0) this.childIds.delete(from);
      this.sortedChildIds.delete(from);
    }
    if (to === undefined) return;
    this.childIds.set(to, (this.childIds.get(to) ?? new Set<string>()).add(id));
    this.sortedChildIds.delete(to);
    const [, stem, count] = NUMBERED.exec(id) ?? [];
    if (count) this.lastNumbers.set(stem, Math.max(Number(count), this.lastNumbers.get(stem) ?? 0));
  }
}

const NONE: readonly string[] = Object.freeze([]);

/** An item's parent, null if it has none, and undefined if there is no item. */
export function parentOf(entry: SceneEntry | undefined): string | null | undefined {
  return entry && (entry.item.parent ?? null);
}
