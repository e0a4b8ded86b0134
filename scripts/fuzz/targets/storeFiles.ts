import assert from "node:assert";
import { readFileSync } from "node:fs";
import { journalledPersistence } from "@jgengine/core/internal";
import { createHostedWorldSession, memoryWorldStore } from "@jgengine/core/runtime/hostedWorldSession";
import { decodeValue, encodeValue } from "@jgengine/core/runtime/hostedWorldStore";
import { decodeHeader } from "../../../packages/node/dist/store/fileHeader.js";
import { encodeFrame, FRAME_OVERHEAD, payloadAt } from "../../../packages/node/dist/store/frames.js";
import { encodeEntry } from "../../../packages/node/dist/store/journal.js";
import { readWorld, type WorldOnDisk } from "../../../packages/node/dist/store/readWorld.js";
import { UnreadableFileError } from "../../../packages/node/dist/store/storeErrors.js";
import type { Dice } from "../../simulate/dice.js";
import { mutateBytes, mutateValue } from "../mutate.js";
import { accepts } from "../ownErrors.js";
import type { Target, Trial } from "../target.js";
import { fair } from "./fair.js";

const HEADER_AT = 12;

/** A world's checkpoint and journal, and then the world that they hold. */
export const worldFiles: Target = () =>
  storeTrial("formats@v1.jgw", ({ record }) => {
    const session = createHostedWorldSession({ definition: fair, store: memoryWorldStore(record), onError() {} });
    session.tick(0.05);
  });

/** The same files when they hold command worlds, chat and leaderboards. */
export const recordFiles: Target = () =>
  storeTrial("records.jgr", async ({ record }) => {
    const store = { load: async () => record, save: async () => {}, commit: async () => {}, close: async () => {} };
    await journalledPersistence(store, "records.jgr", () => 0).listServers("formats");
  });

function storeTrial(name: string, use: (world: WorldOnDisk) => unknown): Trial {
  const valid: Buffer[] = ["", ".journal-1"].map((end) =>
    readFileSync(`packages/node/src/store/formats/${name}${end}`),
  );
  return async (dice, show) => {
    const at = dice.between(0, 1);
    const damaged = dice.chance(0.15) ? mutateBytes(dice, valid[at]) : mutateFrame(dice, valid[at], at === 1, show);
    const [checkpoint, journal] = valid.with(at, damaged);
    const disk = { read: async () => journal, list: async () => [] };
    const world = await readWorld(disk, name, checkpoint).catch((error) => {
      assert(error instanceof UnreadableFileError, `The file is not named by ${error.stack}`);
    });
    if (!world) return "refused";
    await use(world);
    return "decoded";
  };
}

/** Damages what one frame holds, and puts every length, offset and checksum right. */
function mutateFrame(dice: Dice, file: Buffer, isJournal: boolean, show: <T>(input: T) => T): Buffer {
  const [{ salt }, start] = decodeHeader(isJournal ? "journal" : "checkpoint", "", file);
  const payloads = [payloadAt(file, HEADER_AT, 0) as Buffer];
  for (let at = start, next = payloadAt(file, at, salt); next; next = payloadAt(file, at, salt)) {
    payloads.push(next);
    at += next.length + FRAME_OVERHEAD;
  }
  const chosen = dice.between(0, payloads.length - 1);
  function mutateBlock(block: Uint8Array): Uint8Array {
    let mutated: Uint8Array | undefined;
    // A value that is too deep cannot be encoded.
    if (dice.chance(0.6)) accepts(() => (mutated = encodeValue(show(mutateValue(dice, decodeValue(block))))));
    return mutated ?? show(mutateBytes(dice, block));
  }
  const frames = payloads.map((payload, at) => {
    if (at !== chosen) return encodeFrame([payload], at && salt);
    if (!isJournal || at === 0) return encodeFrame([mutateBlock(payload)], at && salt);
    if (dice.chance(0.3)) return encodeFrame([show(mutateBytes(dice, payload))], salt);
    const block = payload.subarray(12, 12 + payload.readUInt32LE(8));
    return encodeEntry(payload.readDoubleLE(0), [mutateBlock(block)], salt);
  });
  const body = Buffer.concat([file.subarray(0, HEADER_AT), ...frames]);
  const indexAt = Uint32Array.of(body.length - frames[frames.length - 1].length);
  return isJournal ? body : Buffer.concat([body, new Uint8Array(indexAt.buffer)]);
}
