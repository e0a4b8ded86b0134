import { expect, test } from "bun:test";
import { findMember } from "../rooms/findMember.js";
import { createHarness } from "../testing/harness.fixture.js";
import { conflicts, meter } from "../testing/meter.fixture.js";
import { escapeText, unescapeText } from "./escapeText.js";
import { refusingLimits } from "./limits.js";
import { loadValue, prepareValue, requireRoomToStore, storeValue } from "./storedValue.js";

test("escaping leaves usual text alone, and keeps all other text apart", () => {
  for (const text of ["ann", "a\\b", "é😀", "$x", ""]) expect(escapeText(text)).toBe(text);
  const odd = ["\0", "\ud800", "\udc00\ud800", "\u241b", "\u241b0000", "\u241b241b0000"];
  expect(odd.map(escapeText).map(unescapeText)).toEqual(odd);
  expect(odd.map(escapeText).every((text) => text.isWellFormed() && !text.includes("\0"))).toBe(true);
});

test("a value larger than a document is split between characters, and its parts go when it is replaced", async () => {
  const { t, dump } = createHarness({});
  const value = { text: "😀".repeat(400_000), zero: -0 };
  const stored = await t.run((ctx) => storeValue(ctx, prepareValue("It", value)));
  expect((await dump()).jgValueParts).toHaveLength(3);
  expect(await t.run((ctx) => loadValue(ctx, stored))).toEqual(value);
  await t.run((ctx) => storeValue(ctx, prepareValue("It", 1), stored));
  expect((await dump()).jgValueParts).toEqual([]);
});

test("a value or a transaction that is too large is refused", async () => {
  const { t } = createHarness({});
  const attempt = (count, length) =>
    t.run((ctx) =>
      refusingLimits(async () => {
        await requireRoomToStore(ctx, Array(count).fill({ next: prepareValue("It", "x".repeat(length)) }));
        return { ok: true };
      }),
    );
  expect(await attempt(3, 4e6)).toEqual({ ok: true });
  expect(await attempt(1, 5e6)).toMatchObject({ reason: "row-too-large" });
  expect(await attempt(5, 4e6)).toMatchObject({ reason: "transaction-too-large" });
});

test("the meter sees a write into a range that was read while it was empty", async () => {
  const { t, addMember } = createHarness({});
  const read = await meter(() => t.run((ctx) => findMember(ctx, "w", "ann")));
  const [ann, bob] = [await meter(() => addMember("w", "ann")), await meter(() => addMember("w", "bob"))];
  expect(read).toMatchObject({ documentsRead: 0, queries: 1 });
  expect(conflicts(ann, read)).toEqual(["jgServerMembers"]);
  expect(conflicts(bob, read)).toEqual([]);
  expect(await meter(() => t.run((ctx) => findMember(ctx, "w", "ann")))).toMatchObject({ documentsRead: 1 });
});
