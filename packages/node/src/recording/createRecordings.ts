import { resolve } from "node:path";
import type { ErrorReporter } from "@jgengine/core";
import { checkNumber, checkOptions } from "@jgengine/core/internal";
import type { HostedWorldSession } from "@jgengine/core/runtime/hostedWorldSession";
import { recordWorld } from "@jgengine/core/runtime/replay";
import { checkPath } from "../store/prepareFolder.js";
import { worldFileName } from "../store/worldFileName.js";
import { RecordingFolder } from "./recordingFolder.js";
import { RecordingWriter } from "./recordingWriter.js";

/** Where a server records its worlds. */
export interface RecordingFolderOptions {
  /** One server's own. It is made if it is missing. */
  readonly folder: string;
  /** Beyond this size the oldest finished files go. A file is finished at a sixteenth of it. Defaults to 1 GB. */
  readonly maxBytes?: number;
  /** The steps between two hashes of a whole world. Defaults to 1,000. */
  readonly hashEveryTicks?: number;
}

/** The recordings of one server. */
export interface Recordings {
  /** Rejects if the folder cannot be written. */
  open(): Promise<void>;
  /** Records a session until it closes. */
  record(session: HostedWorldSession, world: { gameId: string; serverId: string; onError: ErrorReporter }): void;
  /** Resolves once all that has been recorded is written, or given up. */
  idle(): Promise<void>;
}

const PARTS_PER_FOLDER = 16;

/** Checks a server's `recordTo`. It touches no file yet. */
export function createRecordings(recordTo: string | RecordingFolderOptions): Recordings {
  const options = typeof recordTo === "string" ? { folder: recordTo } : recordTo;
  checkOptions("recordTo", options, ["folder", "maxBytes", "hashEveryTicks"]);
  const { maxBytes = 1e9, hashEveryTicks } = options;
  checkNumber("recordTo.maxBytes", maxBytes, 100_000);
  checkNumber("recordTo.hashEveryTicks", hashEveryTicks ?? 1, 1);
  const folder = new RecordingFolder(resolve(checkPath("recordTo", options.folder)), maxBytes);
  const writers = new Set<RecordingWriter>();
  return {
    open: () => folder.open(),
    record(session, { gameId, serverId, onError }) {
      const writer = new RecordingWriter(folder, worldFileName(gameId, serverId), (error) => {
        recording.stop();
        onError(error, "recording");
      });
      writers.add(writer);
      const recording = recordWorld(session, {
        partBytes: maxBytes / PARTS_PER_FOLDER,
        hashEveryTicks,
        write: (line, part) => writer.write(line, part),
        close() {
          writer.close();
          void writer.idle.then(() => writers.delete(writer));
        },
      });
    },
    idle: async () => void (await Promise.all([...writers].map((writer) => writer.idle))),
  };
}
