import type { RuntimeChunkRow } from "@jgengine/core/runtime/snapshot";
import { Listeners } from "../listeners.js";
import type { SessionBackend } from "./sessionTypes.js";

type Chunks = Readonly<Record<string, RuntimeChunkRow>>;

/** What there is before any chunk has come. */
export const NO_CHUNKS: Chunks = Object.freeze(Object.create(null));

/** An external store of chunks, with one subscription for each key, so that a view which moves keeps most of them. */
export class ChunkFollower {
  private readonly stops = new Map<string, () => void>();
  private readonly rows = new Map<string, RuntimeChunkRow>();
  private readonly listeners = new Listeners();
  private snapshot: Chunks | undefined = NO_CHUNKS;

  constructor(
    private readonly feeds: SessionBackend["feeds"] | undefined,
    private readonly serverId: string,
  ) {}

  readonly subscribe = this.listeners.add;

  /** The same object until a chunk changes. It has no prototype, so that no key finds what is not a chunk. */
  readonly read = (): Chunks => {
    this.snapshot ??= Object.setPrototypeOf(Object.fromEntries(this.rows), null) as Chunks;
    return this.snapshot;
  };

  follow(chunkKeys: readonly string[]): void {
    const { feeds, serverId, stops } = this;
    const wanted = new Set(chunkKeys);
    for (const [key, stop] of stops) {
      if (wanted.has(key)) continue;
      stop();
      stops.delete(key);
      this.put(key, undefined);
    }
    for (const key of wanted) {
      if (!feeds || stops.has(key)) continue;
      stops.set(
        key,
        feeds.subscribeChunks({ serverId, chunkKeys: [key] }, ([row]) => this.put(key, row)),
      );
    }
  }

  private put(key: string, row: RuntimeChunkRow | undefined): void {
    if (this.rows.get(key) === row) return;
    if (row) this.rows.set(key, row);
    else this.rows.delete(key);
    this.snapshot = undefined;
    this.listeners.tell();
  }
}
