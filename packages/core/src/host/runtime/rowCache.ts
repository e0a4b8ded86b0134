// A world has one owner, so a row that it has loaded stays true until it writes that row itself. Rows are kept while
// someone holds them, while they are unsaved, and after that only as the most recent few.

/** Reads the rows of some keys, or without keys, all. A row that does not exist is left out. */
export type RowLoader<T> = (keys?: readonly string[]) => Promise<Iterable<readonly [string, T]>>;

/** Some rows, kept in memory until `release`. */
export interface Hold {
  /** Undefined if they are all there already. */
  readonly loading: Promise<unknown> | undefined;
  release(): void;
}

/** The loaded rows of one table. */
export class RowCache<T> {
  /** A row that is known not to exist is here as `undefined`. */
  private readonly rows = new Map<string, T | undefined>();
  private readonly holds = new Map<string, number>();
  private readonly loads = new Map<string, Promise<void>>();
  /** Rows that nobody holds, least recently used first. */
  private readonly idle = new Set<string>();
  /** Each dirty key counts as one hold. */
  private dirty = new Set<string>();
  private readonly saving = new Set<string>();
  private holdsOfAll = 0;
  private loadOfAll: Promise<void> | undefined;

  /** `isComplete` says that every stored row is here, as in a world that has none. */
  constructor(
    private readonly load: RowLoader<T>,
    private readonly maxIdle: number,
    private isComplete = false,
  ) {}

  get(key: string): T | undefined {
    return this.rows.get(key);
  }

  isLoaded(key: string): boolean {
    return this.rows.has(key);
  }

  isUnsaved(key: string): boolean {
    return this.dirty.has(key) || this.saving.has(key);
  }

  /** Those of some held rows that exist, or without keys, all that are here. */
  pick(keys: Iterable<string> = this.rows.keys()): Record<string, T> {
    return Object.fromEntries([...keys].flatMap((key) => (this.get(key) ? [[key, this.get(key) as T]] : [])));
  }

  /** Changes a row, and keeps it until it is saved. `undefined` deletes. */
  write(key: string, row: T | undefined): void {
    if (!this.dirty.has(key)) this.pin(key);
    this.dirty.add(key);
    this.rows.set(key, row);
  }

  /** Notes what the store holds of a held row. */
  learn(key: string, row: T | undefined): void {
    this.rows.set(key, row);
  }

  /** Holds some rows, or without keys, all, and loads those that are not here. */
  hold(keys: readonly string[] | undefined): Hold {
    if (!keys) return this.holdAll();
    for (const key of keys) this.pin(key);
    const missing = keys.filter((key) => !this.rows.has(key));
    const unasked = missing.filter((key) => !this.loads.has(key));
    if (this.isComplete) for (const key of missing) this.rows.set(key, undefined);
    else if (unasked.length > 0) this.fetch(unasked);
    const waits = missing.length > 0 && !this.isComplete;
    return {
      loading: waits ? Promise.all(missing.map((key) => this.loads.get(key))) : undefined,
      release: () => this.unpin(keys),
    };
  }

  /** Gives the keys that were written since the last call. Call `saved` once their rows, as they are now, are stored. */
  takeDirty(): { readonly keys: string[]; saved(): void } {
    const keys = [...this.dirty];
    this.dirty = new Set();
    for (const key of keys) this.saving.add(key);
    return {
      keys,
      saved: () => {
        this.saving.clear();
        this.unpin(keys);
      },
    };
  }

  private holdAll(): Hold {
    this.holdsOfAll++;
    if (!this.isComplete) this.loadOfAll ??= this.fetchAll();
    return {
      loading: this.isComplete ? undefined : this.loadOfAll,
      release: () => {
        this.holdsOfAll--;
        this.trim();
      },
    };
  }

  /** The keys are held meanwhile. Otherwise one could be written, saved and dropped, and this read bring back its past. */
  private fetch(keys: readonly string[]): void {
    for (const key of keys) this.pin(key);
    const loading = this.load(keys)
      .then((found) => {
        const rows = new Map(found);
        for (const key of keys) if (!this.rows.has(key)) this.rows.set(key, rows.get(key));
      })
      .finally(() => {
        for (const key of keys) this.loads.delete(key);
        this.unpin(keys);
      });
    for (const key of keys) this.loads.set(key, loading);
  }

  private async fetchAll(): Promise<void> {
    this.holdsOfAll++;
    try {
      for (const [key, row] of await this.load()) {
        if (!this.rows.has(key)) this.rows.set(key, row);
        if (!this.holds.has(key)) this.idle.add(key);
      }
      this.isComplete = true;
    } finally {
      this.loadOfAll = undefined;
      this.holdsOfAll--;
      this.trim();
    }
  }

  private pin(key: string): void {
    this.holds.set(key, (this.holds.get(key) ?? 0) + 1);
    this.idle.delete(key);
  }

  private unpin(keys: readonly string[]): void {
    for (const key of keys) {
      const left = (this.holds.get(key) as number) - 1;
      if (left > 0) this.holds.set(key, left);
      else {
        this.holds.delete(key);
        if (this.rows.has(key)) this.idle.add(key);
      }
    }
    this.trim();
  }

  private trim(): void {
    if (this.holdsOfAll > 0) return;
    for (const key of this.idle) {
      if (this.idle.size <= this.maxIdle) return;
      if (this.rows.get(key) !== undefined) this.isComplete = false;
      this.idle.delete(key);
      this.rows.delete(key);
    }
  }
}

/** One hold on the rows of several. */
export function holdTogether(...holds: readonly Hold[]): Hold {
  const loads = holds.flatMap(({ loading }) => loading ?? []);
  return {
    loading: loads.length > 0 ? Promise.all(loads) : undefined,
    release() {
      for (const hold of holds) hold.release();
    },
  };
}
