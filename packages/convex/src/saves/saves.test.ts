import { expect, test } from "bun:test";
import { createSaveStore } from "@jgengine/core/game/saveStore";
import { anyApi } from "convex/server";
import { ODD } from "../social/social.fixture.js";
import { createHarness } from "../testing/harness.fixture.js";
import { createConvexSaveBackend, defaultConvexSaveFunctions } from "./createConvexSaveBackend.js";
import { createSaveFunctions } from "./createSaveFunctions.js";

function setUp(options = {}) {
  const { client, dump } = createHarness({ saves: createSaveFunctions(options) });
  return { dump, savesOf: (subject, userId) => createConvexSaveBackend({ client: client(subject), userId }) };
}
const reasonOf = (call) =>
  call.then(
    () => "ok",
    (error) => error.cause.reason,
  );

test("a save store comes back on another device, and to nobody else", async () => {
  const { savesOf } = setUp();
  const open = (...caller) => createSaveStore({ backend: savesOf(...caller), initial: { level: 1 } });
  const first = open("ann");
  first.set({ level: 7 });
  await first.save();
  const [again, other] = [open("ann"), open("eve", "ann")];
  await Promise.all([again.load(), other.load()]);
  expect([again.value(), other.value()]).toEqual([{ level: 7 }, { level: 1 }]);
});

test("someone who is not signed in is refused, and not told that there is no save", async () => {
  const saves = setUp().savesOf(undefined, "ann");
  const calls = [saves.read("a"), saves.write("a", ""), saves.remove("a")];
  expect(await Promise.all(calls.map(reasonOf))).toEqual(Array(3).fill("unauthorized"));
});

test("any text is a key or a value, one larger than a document too, and removing it leaves nothing", async () => {
  const { savesOf, dump } = setUp({ auth: "anonymous" });
  const saves = savesOf(undefined, ODD);
  for (const text of [ODD + "😀".repeat(300_000), ""]) {
    await saves.write(ODD, text);
    expect((await saves.read(ODD)) === text).toBe(true);
  }
  await saves.remove(ODD);
  await saves.remove(ODD);
  expect(await saves.read(ODD)).toBeNull();
  expect(Object.values(await dump()).flat()).toEqual([]);
});

test("what passes a limit is refused with its reason, and the last save stays", async () => {
  const saves = setUp({ maxSaves: 2, maxBytes: 100 }).savesOf("ann");
  const writes = [
    ["a", "x".repeat(90), "ok"],
    ["a", "y".repeat(90), "ok"],
    ["b", "x".repeat(9), "saves-full"],
    ["b", "", "ok"],
    ["c", "", "saves-full"],
    ["a", "€".repeat(1_400_000), "row-too-large"],
    ["a", "x".repeat(5_000_000), "row-too-large"],
    ["k".repeat(1025), "", "key-too-long"],
  ];
  for (const [key, text, reason] of writes) expect(await reasonOf(saves.write(key, text))).toBe(reason);
  expect(await saves.read("a")).toBe("y".repeat(90));
});

test("the default functions are those of saves.ts, and one of them can be replaced", async () => {
  const client = createHarness({ saves: createSaveFunctions(), other: { read: createSaveFunctions().read } }).client(
    "ann",
  );
  const functions = { ...defaultConvexSaveFunctions(), read: anyApi.other.read };
  const saves = createConvexSaveBackend({ client, functions });
  await saves.write("a", "text");
  expect(await saves.read("a")).toBe("text");
  await saves.remove("a");
  expect(await saves.read("a")).toBeNull();
});
