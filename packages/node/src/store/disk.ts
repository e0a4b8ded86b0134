import { createReadStream } from "node:fs";
import { open, readdir, readFile, rename, unlink } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { hasCode } from "./storeErrors.js";

/** A file that is open for writing. Nothing done to it survives a power cut until `sync` resolves. */
export interface DiskFile {
  write(bytes: Uint8Array, offset: number): Promise<void>;
  truncate(size: number): Promise<void>;
  sync(): Promise<void>;
  close(): Promise<void>;
}

/** All that a store asks of a file system. A change of names survives a power cut once `syncFolder` resolves. */
export interface Disk {
  /** Gives null if there is no such file. */
  read(path: string): Promise<Buffer | null>;
  /** The bytes from `start` up to `end`, or as many as there are. */
  readPart(path: string, start: number, end: number): Promise<Buffer>;
  list(folder: string): Promise<string[]>;
  /** `"w"` creates or empties the file, and `"r+"` keeps it. */
  open(path: string, flags: "w" | "r+"): Promise<DiskFile>;
  rename(from: string, to: string): Promise<void>;
  remove(path: string): Promise<void>;
  syncFolder(folder: string): Promise<void>;
}

/** The machine's file system. */
export const realDisk: Disk = {
  read: (path) => readFile(path).catch((error) => (hasCode(error, "ENOENT") ? null : Promise.reject(error))),
  list: (folder) => readdir(folder),
  rename,
  remove: unlink,

  async readPart(path, start, end) {
    return end > start ? buffer(createReadStream(path, { start, end: end - 1 })) : Buffer.alloc(0);
  },

  async open(path, flags) {
    const file = await open(path, flags);
    return {
      async write(bytes, offset) {
        for (let done = 0; done < bytes.length; ) {
          done += (await file.write(bytes, done, bytes.length - done, offset + done)).bytesWritten;
        }
      },
      truncate: (size) => file.truncate(size),
      sync: () => file.datasync(),
      close: () => file.close(),
    };
  },

  async syncFolder(folder) {
    if (process.platform === "win32") return; // Windows has no way to.
    const handle = await open(folder, "r");
    await handle.sync().finally(() => handle.close());
  },
};
