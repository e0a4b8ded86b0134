import { onTestFinished } from "bun:test";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseSaveRequest, readBody } from "../../packages/node/src/editor/editorRequests.js";
import { saveTunables } from "../../packages/node/src/editor/saveTunables.js";
import { RecordingFolder } from "../../packages/node/src/recording/recordingFolder.js";
import { RecordingWriter } from "../../packages/node/src/recording/recordingWriter.js";
import { writeCheckpoint } from "../../packages/node/src/store/checkpoint.js";
import { fakeDisk } from "../../packages/node/src/store/fakeDisk.fixture.js";
import { WorldFiles } from "../../packages/node/src/store/worldFiles.js";
import { text, times } from "./probing.fixture.js";

function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), "jgengine-limits-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

const failing = (message, word) => (error) => {
  if (!message.test(error.message)) throw error;
  return word;
};
const OVER_2_GIB = failing(/limit of 2 GiB/, "save fails");

/** Appends to a journal that is counted as so long that it would then have this many bytes. */
async function fillJournal(bytes) {
  const disk = fakeDisk();
  const forgetful = { ...disk, open: async (...args) => ({ ...(await disk.open(...args)), write() {} }) };
  const files = new WorldFiles(forgetful, "/disk/world");
  await files.install(await files.draftRecord({ revision: 0, snapshot: {} }), [], 0);
  files.stored.journalBytes = bytes - (await files.append(1, [])).length;
  return files.append(2, []).then(() => true, OVER_2_GIB);
}

/** Writes a checkpoint of this many bytes to a disk that keeps nothing. */
async function fillCheckpoint(bytes) {
  const disk = { open: async () => ({ write() {}, sync() {}, close() {} }) };
  const header = { generation: 1, revision: 1, salt: 1 };
  const write = (values) =>
    writeCheckpoint(
      disk,
      "world",
      header,
      values.map((value) => [{ table: "a", key: "a", chunk: "", value }]),
      () => {},
    );
  const piece = text(2 ** 23);
  const [one, two] = [await write([piece]), await write([piece, piece])];
  const rest = bytes - one - 255 * (two - one);
  return write([...Array(255).fill(piece), text(piece.length + rest)]).then((size) => size === bytes, OVER_2_GIB);
}

// Two of these pass a default by hand, which the check of the source holds to the table.
export const NODE_PROBES = {
  "A checkpoint or a journal": async (bytes) => {
    const outcomes = [await fillJournal(bytes), await fillCheckpoint(bytes)];
    return outcomes[0] === outcomes[1] && outcomes[0];
  },
  // The old file is empty, and is counted as 4,096 bytes.
  async "A server's recordings"(bytes) {
    const path = scratchFolder();
    const old = join(path, "g@w.20300101T000000000Z-00000000.000000.jsonl");
    writeFileSync(old, "");
    const folder = new RecordingFolder(path, 1e9);
    await folder.open();
    await folder.reserve(bytes - 4096);
    return existsSync(old) || "oldest finished files go";
  },
  // The longest line does not count.
  async "A recording's unwritten lines"(bytes) {
    const errors = [];
    const stalled = { path: "/disk", open: () => new Promise(() => {}) };
    const writer = new RecordingWriter(stalled, "g@w", (error) => errors.push(error));
    const line = text(1e6);
    for (let left = bytes + line.length; left > 0; left -= line.length) writer.write(line.slice(0, left), 0);
    await Promise.resolve();
    return errors.length === 0 || failing(/does not keep up/, "stops")(errors[0]);
  },
  "A request to the save endpoint"(bytes) {
    const piece = Buffer.alloc(1e7);
    const chunks = times(Math.ceil(bytes / 1e7), (at) => piece.subarray(0, bytes - at * 1e7));
    const request = Object.assign(chunks, { headers: { "content-type": "application/json" } });
    return readBody(request, "application/json", 256e6).then(
      ({ length }) => length === bytes,
      failing(/maxBytes/, "too-large"),
    );
  },
  async "Tuned values in one request"(count) {
    const deltas = times(count).map((key) => ({ table: "T", key, value: 1 }));
    const body = Buffer.from(JSON.stringify({ kind: "tunables", gameId: "g", deltas }));
    return Promise.try(parseSaveRequest, body).then(() => true, failing(/up to/, "refused"));
  },
  "A source file that is tuned"(bytes) {
    const path = scratchFolder();
    writeFileSync(join(path, "a.ts"), "export const T = { a: 1 }; //".padEnd(bytes));
    return saveTunables(path, [{ table: "T", key: "a", value: 2 }]).then(
      ({ paths }) => paths.length === 1,
      failing(/a.ts was not read, as it is over 2 MB/, "not read"),
    );
  },
};
