import type { ErrorReporter } from "../../base/errors.js";
import type { Scheduler } from "../../base/scheduler.js";
import type { RuntimeChunkRow } from "../../persist/records/runtimeRows.js";
import { type Subscription, whenChanged } from "../subscription.js";
import type { Hold, RowCache } from "./rowCache.js";

const RETRY_MS = 1000;

/** Keeps a chunk loaded, and gives it whenever it changes, or null while it does not exist. */
export function followChunk(
  chunks: RowCache<RuntimeChunkRow>,
  chunkKey: string,
  host: { readonly scheduler: Scheduler; readonly report: ErrorReporter; onLoad(): void },
): Subscription {
  let hold: Hold | undefined;
  let cancelRetry: (() => void) | undefined;

  function load(): void {
    const former = hold;
    hold = chunks.hold([chunkKey]);
    former?.release();
    if (former && !hold.loading) host.onLoad();
    hold.loading?.then(host.onLoad, (error) => {
      host.report(error, "loading rows");
      if (hold) cancelRetry = host.scheduler.after(RETRY_MS, load);
    });
  }

  function close(): void {
    cancelRetry?.();
    hold?.release();
    hold = undefined;
  }

  load();
  const read = (): RuntimeChunkRow | null => chunks.get(chunkKey) ?? null;
  return whenChanged(() => (chunks.isLoaded(chunkKey) ? read() : undefined), read, close);
}
