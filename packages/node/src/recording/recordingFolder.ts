import { access, constants, mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { failure } from "../store/storeErrors.js";

/** Only files with names of this form are ever deleted. */
const OWN_NAME = /@.+\.\d{8}T\d{9}Z-[0-9a-f]{8}\.\d{6,}\.jsonl$/;
/** A file counts for this much beyond its content, which bounds the number of small ones. */
const FILE_BYTES = 4096;

/** A folder of recordings that keeps within a size by deleting the oldest finished ones. */
export class RecordingFolder {
  /** Oldest first. */
  private finished: { readonly path: string; readonly bytes: number }[] = [];
  private usedBytes = 0;
  private opening: Promise<void> | undefined;

  constructor(
    readonly path: string,
    private readonly maxBytes: number,
  ) {}

  /** Makes the folder, and counts what earlier servers left in it. */
  open(): Promise<void> {
    this.opening ??= this.scan().catch((error) => {
      this.opening = undefined;
      throw failure(`Cannot keep recordings in ${this.path}`, error);
    });
    return this.opening;
  }

  /** Counts bytes that are about to be written, and deletes what must go for them to fit. */
  async reserve(bytes: number): Promise<void> {
    this.usedBytes += bytes;
    while (this.usedBytes > this.maxBytes) {
      const oldest = this.finished.shift();
      if (!oldest) return;
      this.usedBytes -= oldest.bytes + FILE_BYTES;
      await rm(oldest.path, { force: true });
    }
  }

  /** From now on, a file for which `bytes` were reserved may be deleted. */
  finish(path: string, bytes: number): void {
    this.finished.push({ path, bytes });
    this.usedBytes += FILE_BYTES;
  }

  private async scan(): Promise<void> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    await access(this.path, constants.W_OK);
    const paths = (await readdir(this.path)).filter((name) => OWN_NAME.test(name)).map((name) => join(this.path, name));
    const files = await Promise.all(paths.sort().map(async (path) => ({ path, stats: await stat(path) })));
    for (const { path, stats } of files.sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs)) {
      this.usedBytes += stats.size;
      this.finish(path, stats.size);
    }
  }
}
