import { freezeValue, MAX_WRAPPED_DEPTH } from "../codec/plainValue.js";
import { FAR_CHUNKS, HAS_FAR_CHUNKS } from "../persist/farChunks.js";
import type { FarChunkStore } from "../persist/worldStore.js";
import type { WorldState } from "../state/worldState.js";
import { isStreamed, type PackedChunk, streamTables } from "../world/streaming/streamTables.js";

const MAX_READS = 8;
/** A failed read is tried again after this many turns. */
const RETRY_TURNS = 20;
/** A read that has not answered after this long is made again, as a player may be waiting for it. */
const PATIENCE_MS = 10_000;

/** Where a world's unloaded chunks are read from. */
export interface ChunkSource {
  readonly store: FarChunkStore;
  /** Milliseconds on the store's clock. Steps are no measure of it, as a world may be stepped at any speed. */
  now(): number;
}

interface Read {
  readonly startedAtMs: number;
  /** It is there once the store has answered. */
  value?: PackedChunk | null;
}

/**
 * Carries a streamed world's unloaded chunks between its tables and its store. It writes only between steps, as a host's
 * own code may, so a step never waits and a recording holds each chunk as it arrived.
 */
export class ChunkPager {
  private readonly reads = new Map<string, Read>();
  private pausedTurns = 0;

  constructor(
    private readonly state: WorldState,
    private readonly source: ChunkSource,
  ) {}

  /** Call it before each advance of the world. */
  turn(): void {
    const { state, reads } = this;
    const { packed, wanted, paged } = streamTables(state);
    const far = state.table<PackedChunk | null>(FAR_CHUNKS);
    const missing = wanted.keys().filter((key) => !packed.has(key));
    state.journal.transact(() => {
      paged.put("", true);
      for (const [key, chunk] of packed.entries()) {
        if (wanted.has(key)) continue;
        packed.delete(key);
        if (!chunk) continue;
        far.put(key, chunk);
        state.table(HAS_FAR_CHUNKS).put("", true);
      }
      for (const key of missing) {
        const chunk = far.has(key) ? far.get(key) : reads.get(key)?.value;
        if (chunk === undefined) continue;
        packed.put(key, chunk);
        // The store's copy is out of date from here on, and must not come back if the chunk is later as it was generated.
        if (chunk) far.put(key, null);
      }
    });
    const unknown = missing.filter((key) => !packed.has(key));
    for (const [key, read] of reads) {
      if (!unknown.includes(key)) reads.delete(key);
      else if (this.source.now() - read.startedAtMs >= PATIENCE_MS)
        this.fail(key, new Error(`The store has not answered for chunk ${key}.`));
    }
    if (this.pausedTurns > 0) this.pausedTurns--;
    else for (const key of unknown) if (!reads.has(key) && reads.size < MAX_READS) void this.read(key);
  }

  private async read(key: string): Promise<void> {
    const read: Read = { startedAtMs: this.source.now() };
    this.reads.set(key, read);
    try {
      read.value = freezeValue(
        (await this.source.store.read(key)) ?? null,
        `Chunk ${key}`,
        MAX_WRAPPED_DEPTH,
      ) as PackedChunk | null;
    } catch (error) {
      if (this.reads.get(key) === read) this.fail(key, error);
    }
  }

  private fail(key: string, error: unknown): void {
    this.reads.delete(key);
    this.pausedTurns = RETRY_TURNS;
    this.state.journal.report(error, "reading a chunk");
  }

  /** Stops heeding the reads that are under way. */
  close(): void {
    this.reads.clear();
  }
}

/** Gives a streamed world's far chunks back to its own tables, where there is no store to keep them one at a time. */
export function recallFarChunks(state: WorldState): void {
  if (!isStreamed(state)) return;
  const { loaded, packed, paged } = streamTables(state);
  const far = state.table<PackedChunk | null>(FAR_CHUNKS);
  state.journal.transact(() => {
    paged.delete("");
    for (const [key, chunk] of far.entries()) {
      if (chunk && !loaded.has(key) && !packed.has(key)) packed.put(key, chunk);
      far.delete(key);
    }
  });
}
