import { captureSave } from "../sim/captureState.js";
import type { ChangeSet } from "../state/changeSet.js";
import type { Table } from "../state/table.js";
import type { Visibility } from "../state/visibility.js";
import type { WorldState } from "../state/worldState.js";
import { FAR_CHUNKS, farStoreOf, HAS_FAR_CHUNKS, withFarChunks } from "./farChunks.js";
import { rowsOfChanges } from "./rowsOfChanges.js";
import type {
  FarChunkStore,
  HostedWorldRecord,
  HostedWorldStore,
  StoredRow,
  SyncHostedWorldStore,
} from "./worldStore.js";

/**
 * Writes a world to its store, one write at a time. Each write is a consistent cut, taken between transactions, and
 * everyone who asks while one is under way shares the next.
 */
export class SaveQueue {
  /** Whether any write has succeeded. */
  hasWritten = false;
  private readonly far: FarChunkStore | undefined;
  private readonly changes: ChangeSet;
  private readonly storedVisibility = new Map<Table, Visibility>();
  private writing: Promise<void> | undefined;
  private next: Promise<void> | undefined;

  /** `storedRevision` is that of the record that the world was just loaded from, or null if the store holds no such record. */
  constructor(
    private readonly state: WorldState,
    private readonly store: HostedWorldStore | SyncHostedWorldStore,
    private readonly revision: () => number,
    private storedRevision: number | null,
  ) {
    this.changes = state.track();
    this.far = farStoreOf(store);
    if (storedRevision !== null) this.forgetFarChunks();
  }

  /** Whether the store lacks something that no write is taking to it. */
  get isDirty(): boolean {
    return !this.changes.isEmpty || (this.storedRevision === null && !this.writing);
  }

  /** Resolves once all that is committed now is stored. After a rejection, the next call writes the whole world. */
  flush(): Promise<void> {
    if (!this.isDirty) return this.writing ?? Promise.resolve();
    const writeNext = (): Promise<void> => {
      this.next = undefined;
      return this.flush();
    };
    if (this.writing || this.state.journal.inTransaction) {
      this.next ??= (this.writing ?? Promise.resolve()).then(writeNext, writeNext);
      return this.next;
    }
    return this.write();
  }

  /** Resolves once no write is under way or waiting, however they end. */
  async idle(): Promise<void> {
    while (this.next ?? this.writing) await (this.next ?? this.writing)?.catch(() => {});
  }

  private async write(): Promise<void> {
    const { store, storedRevision: baseRevision } = this;
    let revision = this.revision();
    // Until this write succeeds, what the store holds is unknown.
    this.storedRevision = null;
    const incremental = baseRevision !== null && "commit" in store && store.commit !== undefined;
    // A whole save replaces all that is stored, so it must carry the chunks that only the store has.
    const saveWithFar = (stored: HostedWorldRecord | null): Promise<void> | void => {
      revision = this.revision();
      return store.save({ revision, snapshot: withFarChunks(this.takeWorld(), stored?.snapshot) });
    };
    const written = incremental
      ? store.commit?.({ baseRevision, revision, rows: this.takeRows() })
      : this.far && this.state.tables.get(HAS_FAR_CHUNKS.name)?.size
        ? this.far.readWorld().then(saveWithFar)
        : store.save({ revision, snapshot: this.takeWorld() });
    if (written === undefined) {
      this.noteStored(revision);
      return;
    }
    this.writing = Promise.resolve(written)
      .then(() => this.noteStored(revision))
      .finally(() => {
        this.writing = undefined;
      });
    await this.writing;
  }

  private noteStored(revision: number): void {
    this.storedRevision = revision;
    this.hasWritten = true;
    this.forgetFarChunks();
  }

  /** Frees the far chunks that the store now has. That is no write, so the store keeps them. */
  private forgetFarChunks(): void {
    const table = this.far && this.state.tables.get(FAR_CHUNKS.name);
    if (!table) return;
    for (const key of table.keys()) if (!this.changes.rows.get(table)?.has(key)) table.assign(key, undefined);
  }

  private takeWorld(): ReturnType<typeof captureSave> {
    this.changes.clear();
    this.storedVisibility.clear();
    return captureSave(this.state);
  }

  private takeRows(): StoredRow[] {
    const rows = rowsOfChanges(this.state, this.changes, this.storedVisibility);
    this.changes.clear();
    return rows;
  }
}
