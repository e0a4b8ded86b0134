import { randomBytes } from "node:crypto";
import { type FileHandle, open } from "node:fs/promises";
import { join, parse } from "node:path";
import { failure, ignore } from "../store/storeErrors.js";
import type { RecordingFolder } from "./recordingFolder.js";

/** How far the disk may fall behind, beyond one snapshot, before the recording is given up. */
const MAX_BACKLOG_BYTES = 64_000_000;

/** Writes one recording, a file for each part, without ever making its world wait for the disk. */
export class RecordingWriter {
  /** Settles once all that was given so far is written, or given up. It never rejects. */
  idle: Promise<void> = Promise.resolve();
  private readonly stem: string;
  /** The lines that the next write will take. */
  private batch: { readonly part: number; text: string } | undefined;
  private file:
    | { readonly part: number; readonly path: string; readonly handle: FileHandle; bytes: number }
    | undefined;
  private backlogBytes = 0;
  private longestLine = 0;
  private hasFailed = false;

  /** `onFailure` is called at most once, and nothing is written after it. */
  constructor(
    private readonly folder: RecordingFolder,
    worldFile: string,
    private readonly onFailure: (error: Error) => void,
  ) {
    const time = new Date().toISOString().replace(/[-:.]/g, "");
    this.stem = join(folder.path, `${parse(worldFile).name}.${time}-${randomBytes(4).toString("hex")}`);
  }

  write(line: string, part: number): void {
    this.backlogBytes += line.length;
    this.longestLine = Math.max(this.longestLine, line.length);
    if (this.backlogBytes > MAX_BACKLOG_BYTES + this.longestLine) this.fail(new Error("The disk does not keep up."));
    if (this.hasFailed) return;
    if (this.batch?.part === part) {
      this.batch.text += line;
      return;
    }
    const batch = { part, text: line };
    this.batch = batch;
    this.enqueue(async () => {
      if (this.batch === batch) this.batch = undefined;
      if (!this.hasFailed) await this.append(part, batch.text);
      this.backlogBytes -= batch.text.length;
    });
  }

  close(): void {
    this.enqueue(() => this.closeFile());
  }

  private enqueue(work: () => Promise<void>): void {
    this.idle = this.idle.then(work).catch((error) => this.fail(error));
  }

  private async append(part: number, text: string): Promise<void> {
    if (this.file?.part !== part) {
      await this.closeFile();
      await this.folder.open();
      const path = `${this.stem}.${String(part).padStart(6, "0")}.jsonl`;
      this.file = { part, path, handle: await open(path, "ax", 0o600), bytes: 0 };
    }
    this.file.bytes += text.length;
    await this.folder.reserve(text.length);
    await this.file.handle.appendFile(text);
  }

  private async closeFile(): Promise<void> {
    const { file } = this;
    this.file = undefined;
    await file?.handle.close().finally(() => this.folder.finish(file.path, file.bytes));
  }

  private fail(cause: unknown): void {
    if (this.hasFailed) return;
    this.hasFailed = true;
    const error = failure(`The recording ${this.stem} ends here, and its world goes on`, cause);
    // Not inside the step that is writing, and not into `idle` if the listener throws.
    Promise.resolve(error).then(this.onFailure).catch(ignore);
  }
}
