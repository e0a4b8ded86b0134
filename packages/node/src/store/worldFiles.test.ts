import { describe, expect, test } from "bun:test";
import { decodeValue, encodeValue } from "@jgengine/core/runtime/hostedWorldStore";
import { fakeDisk, loadFrom, storeOn } from "./fakeDisk.fixture.js";
import { decodeHeader, encodeHeader } from "./fileHeader.js";
import { encodeFrame } from "./frames.js";
import { encodeEntry } from "./journal.js";
import { commitOf, recordOf, refusal, until } from "./worlds.fixture.js";

const JOURNAL = "world.journal-1";
const LONG = "x".repeat(1500);

/** A checkpoint and three commits, and where the last one starts. */
async function sample() {
  const disk = fakeDisk();
  const store = storeOn(disk);
  await store.save(recordOf(1, { a: 1 }));
  await store.commit(commitOf(2, { a: 2 }));
  await store.commit(commitOf(3, { a: 3 }));
  const last = disk.files()[JOURNAL].length;
  await store.commit(commitOf(4, { a: LONG }));
  return { files: disk.files(), journal: disk.files()[JOURNAL], last };
}

async function expectUnreadable(files, message) {
  const disk = fakeDisk(files);
  const operations = new Set();
  disk.before = (operation) => operations.add(operation);
  expect(await refusal(storeOn(disk).load())).toMatch(message);
  expect(await refusal(storeOn(disk).save(recordOf(9, {})))).toMatch(message);
  expect([...operations]).toEqual(["read"]);
}

describe("a torn tail is dropped", () => {
  test("wherever the last record is cut, with or without zeros after it", async () => {
    const { files, journal, last } = await sample();
    for (let cut = last; cut < journal.length; cut++) {
      for (const size of [cut, journal.length, 4096]) {
        const torn = Buffer.concat([journal.subarray(0, cut)], size);
        expect(await loadFrom({ ...files, [JOURNAL]: torn })).toEqual(recordOf(3, { a: 3 }));
      }
    }
  });

  test("whichever sectors of the last record are missing, and commits go on from there", async () => {
    const { files, journal, last } = await sample();
    for (let missing = 1; missing < 16; missing++) {
      const torn = Buffer.from(journal.map((byte, at) => (at >= last && missing & (1 << (at >> 9)) ? 0 : byte)));
      const disk = fakeDisk({ ...files, [JOURNAL]: torn });
      const store = storeOn(disk);
      await store.load();
      expect(disk.files()[JOURNAL]).toHaveLength(last);
      await store.commit(commitOf(4, { b: 1 }));
      expect(await loadFrom(disk.files())).toEqual(recordOf(4, { a: 3, b: 1 }));
    }
  });
});

describe("other damage is refused, and nothing is written", () => {
  test("a flipped bit in any byte of either file, the last record included", async () => {
    const { files } = await sample();
    for (const [name, bytes] of Object.entries(files)) {
      for (let at = 0; at < bytes.length; at++) {
        const flipped = Buffer.from(bytes);
        flipped[at] ^= 1 << (at % 8);
        await expectUnreadable({ ...files, [name]: flipped }, `${name} `);
      }
    }
  });

  test("a checkpoint that is cut anywhere", async () => {
    const { files } = await sample();
    for (let cut = 0; cut < files.world.length; cut++) {
      await expectUnreadable({ ...files, world: files.world.subarray(0, cut) }, /world is (empty|not a|damaged|cut)/);
    }
  });

  test("a blank record that a whole one follows, and a damaged one that a torn one follows", async () => {
    const { files, journal, last } = await sample();
    const blank = Buffer.from(journal).fill(0, last - 50, last);
    await expectUnreadable({ ...files, [JOURNAL]: blank }, "is damaged in the record at byte");
    const beforeTorn = Buffer.from(journal.subarray(0, last + 100)).fill(7, last - 8, last - 6);
    await expectUnreadable({ ...files, [JOURNAL]: beforeTorn }, "is damaged in the record at byte");
  });

  test("a missing, empty, foreign or newer file", async () => {
    const { files, journal } = await sample();
    const newer = Buffer.from(files.world).fill(2, 8, 9);
    await expectUnreadable({ [JOURNAL]: journal }, "world is missing, though world.journal-1 is beside it");
    await expectUnreadable({ world: files.world }, "world.journal-1 is missing");
    await expectUnreadable({ ...files, [JOURNAL]: Buffer.alloc(0) }, "world.journal-1 is empty");
    await expectUnreadable({ ...files, [JOURNAL]: (await sample()).journal }, "belongs to another checkpoint");
    await expectUnreadable({ world: Buffer.from('{"revision":1}') }, "world is not a JGengine checkpoint");
    await expectUnreadable({ ...files, world: newer }, "world has the newer format 2");
  });
});

test("after compaction, the index leads to each chunk's rows, with moved and deleted rows gone", async () => {
  const disk = fakeDisk();
  const store = storeOn(disk, 0);
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`k${i}`, i]));
  const commits = [
    commitOf(2, { ...many, mover: 1, doomed: 1 }, "0,0"),
    commitOf(3, { mover: 2, doomed: undefined }, "1,0"),
    commitOf(4, { late: 1 }, "0,0"),
  ];
  await store.save(recordOf(1, {}));
  for (const commit of commits) {
    await store.commit(commit);
    await until(() => !disk.files()[`world.journal-${commit.baseRevision}`]);
  }

  // This decodes by the description in docs/storage.md.
  const { world } = disk.files();
  const frameAt = (at) => decodeValue(world.subarray(at + 8, at + 8 + world.readUInt32LE(at)));
  const indexAt = world.readUInt32LE(world.length - 4);
  const index = frameAt(indexAt);
  const keysByChunk = index.map(([chunk, start], i) => {
    const keys = [];
    for (let at = start; at < (index[i + 1]?.[1] ?? indexAt); at += world.readUInt32LE(at) + 13) {
      keys.push(...frameAt(at).map(([, key]) => key));
    }
    return [chunk, keys.sort()];
  });
  expect(keysByChunk).toEqual([
    ["", ["store"]],
    ["0,0", [...Object.keys(many), "late"].sort()],
    ["1,0", ["mover"]],
  ]);
});

test("a deletion that stops at any step leaves the whole world or none, and can be finished", async () => {
  const { files } = await sample();
  const outcomes = new Set();
  for (let steps = 0, isDone = false; !isDone; steps++) {
    const disk = fakeDisk(files);
    const store = storeOn(disk);
    await store.load();
    let left = steps;
    disk.before = () => {
      if (left-- <= 0) throw new Error("stopped");
    };
    isDone = await store.delete().then(
      () => true,
      () => false,
    );
    const rest = fakeDisk(disk.files());
    outcomes.add((await loadFrom(rest.files()))?.revision ?? null);
    await storeOn(rest).delete();
    expect(rest.files()).toEqual({});
  }
  expect([...outcomes]).toEqual([4, null]);
});

test("what no store wrote is damage that names its file, though its checksum is right", async () => {
  const { files, journal } = await sample();
  const [header] = decodeHeader("journal", JOURNAL, journal);
  const entryOf = (block, revision = 5) => encodeEntry(revision, [encodeValue(block)], header.salt);
  const inRecord = `${JOURNAL} is damaged in the record at byte ${journal.length}`;
  for (const [entry, message] of [
    [entryOf(null), inRecord],
    [entryOf([null]), inRecord],
    [entryOf([["store", 7, "", 1]]), inRecord],
    [entryOf([["store", "a", "", 1]], Number.NaN), inRecord],
    [encodeFrame([Uint8Array.of(1)], header.salt), inRecord],
    [entryOf([["entities", "a", "", null]]), "world is damaged in one of its rows"],
  ]) {
    await expectUnreadable({ ...files, [JOURNAL]: Buffer.concat([journal, entry]) }, message);
  }
  const astray = encodeHeader("checkpoint", { ...header, generation: "1/../other" });
  await expectUnreadable({ ...files, world: astray }, "world is damaged in its header");
});
