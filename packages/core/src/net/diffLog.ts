import { setOwn } from "../codec/plainValue.js";
import type { Row } from "../sim/snapshotParts.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";
import type { ChangeSet } from "../state/changeSet.js";
import type { SceneEntity, StatValueMap } from "../state/sceneTypes.js";
import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";
import { avatarOf } from "./captureView.js";
import { DIFF_HISTORY, type TableDiff, type WorldDiff } from "./worldReplication.js";

/** What was touched from one revision to the next that anyone asked about. */
interface Span {
  readonly from: number;
  /** By id: whether the entity was there for all to see at `from`. */
  readonly entities: Map<string, boolean>;
  /** The ids that were spawned, despawned or given other traits. */
  readonly retraited: Set<string>;
  readonly rows: Map<Table, string[]>;
}

/** The JSON encoding of the change record. It keeps which keys were touched, and reads their values from the world. */
export class DiffLog {
  private readonly changes: ChangeSet;
  private spans: Span[] = [];
  private audienceVersion: number;

  constructor(
    private readonly state: WorldState,
    private revision: number,
  ) {
    this.changes = state.track();
    this.audienceVersion = state.audienceVersion;
  }

  /** Notes that the world is at `revision` now, so that a later diff can start from it. */
  reach(revision: number): void {
    const { entities, audienceVersion } = this.state;
    if (revision !== this.revision) {
      const { slots, count, rows } = this.changes;
      const retraited = new Set(this.changes.entities.keys());
      const span: Span = { from: this.revision, entities: new Map(), retraited, rows: new Map() };
      for (const slot of slots.subarray(0, count)) {
        if (entities.ids[slot] !== undefined) span.entities.set(entities.idAt(slot), !entities.traitsAt(slot).hidden);
      }
      for (const [id, before] of this.changes.entities) span.entities.set(id, before?.hidden === false);
      for (const [table, keys] of rows) span.rows.set(table, [...keys.keys()]);
      this.spans = [...this.spans.slice(1 - DIFF_HISTORY), span];
      this.changes.clear();
      this.revision = revision;
    }
    if (audienceVersion !== this.audienceVersion) this.spans = [];
    this.audienceVersion = audienceVersion;
  }

  /** What a viewer who holds a revision lacks, or null if that revision is not kept. It applies no area of interest. */
  diffSince(since: number, viewer: SnapshotViewer | undefined): WorldDiff | null {
    const first = since === this.revision ? this.spans.length : this.spans.findIndex(({ from }) => from === since);
    if (first < 0) return null;
    const spans = this.spans.slice(first);
    if (viewer && this.mayHaveSwitched(spans, viewer.userId)) return null;
    const changed = { ...this.entityPart(spans, viewer), ...this.rowPart(spans, viewer) };
    return { revision: this.revision, baseRevision: since, ...changed, modules: {} };
  }

  /** A player is sent their body even if it is hidden, so a change of body can show or hide what nothing touched. */
  private mayHaveSwitched(spans: Span[], userId: string): boolean {
    const { possessed } = this.state;
    const id = possessed.get(userId);
    return spans.some(
      ({ rows, retraited }) => rows.get(possessed)?.includes(userId) || (id !== undefined && retraited.has(id)),
    );
  }

  private entityPart(
    spans: Span[],
    viewer: SnapshotViewer | undefined,
  ): Pick<WorldDiff, "entities" | "removedEntities" | "stats" | "removedStats"> {
    const table = this.state.entities;
    const entities: SceneEntity[] = [];
    const stats: Record<string, StatValueMap> = {};
    const removedEntities: string[] = [];
    const removedStats: string[] = [];
    // Newest first, so that the oldest span has the last word on what the viewer held.
    for (const [id, wasPublic] of new Map([...spans].reverse().flatMap((span) => [...span.entities]))) {
      const slot = table.slots.get(id);
      const isOwn = id === avatarOf(this.state, viewer);
      const seen = slot !== undefined && (isOwn || !table.traitsAt(slot).hidden);
      const own = seen ? table.readStats(slot) : undefined;
      if (seen) entities.push(table.read(slot));
      else if (wasPublic || isOwn) removedEntities.push(id);
      if (own) setOwn(stats, id, own);
      else if (wasPublic || isOwn) removedStats.push(id);
    }
    return { entities, removedEntities, stats, removedStats };
  }

  private rowPart(
    spans: Span[],
    viewer: SnapshotViewer | undefined,
  ): Pick<WorldDiff, "store" | "removedStore" | "tables"> {
    const diffOf = (table: Table): TableDiff => {
      const { audience, visibility } = table;
      const maySee = (key: string): boolean =>
        audience !== "nobody" && (audience !== "owner" || key === viewer?.userId);
      const keys = [...new Set(spans.flatMap(({ rows }) => rows.get(table) ?? []))].filter(maySee);
      const rows = keys.filter((key) => table.has(key)).map((key): Row => [key, table.get(key)]);
      return { visibility, rows, removed: keys.filter((key) => !table.has(key)) };
    };
    const tables: Record<string, TableDiff> = {};
    for (const table of this.state.tables.values()) {
      const diff = diffOf(table);
      if (table !== this.state.store && diff.rows.length + diff.removed.length > 0) setOwn(tables, table.name, diff);
    }
    const { rows, removed } = diffOf(this.state.store);
    return { store: rows, removedStore: removed, tables };
  }
}
