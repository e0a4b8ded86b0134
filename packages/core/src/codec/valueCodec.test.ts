import { expect, test } from "bun:test";
import fc from "fast-check";
import { AWKWARD_STRINGS } from "../game/play.fixture.js";
import { decodeAroundObjects, decodeValue, EncodedValue, encodeValue } from "./valueCodec.js";

const nested = (levels) => (levels === 0 ? null : [nested(levels - 1)]);

test("any JSON value comes back as it was", () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: "binary" }), (value) => {
      expect(JSON.stringify(decodeValue(encodeValue(value)))).toBe(JSON.stringify(value));
    }),
    { seed: 1 },
  );
});

test("a value that is decoded around its objects encodes to the same bytes", () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ stringUnit: "binary" })), (value) => {
      expect(encodeValue(decodeAroundObjects(encodeValue(value)))).toEqual(encodeValue(value));
    }),
    { seed: 1 },
  );
  const row = encodeValue(["key", { a: [0.5, -1] }]);
  expect(decodeAroundObjects(row)).toEqual(["key", new EncodedValue(encodeValue({ a: [0.5, -1] }))]);
  expect(() => decodeAroundObjects(row.subarray(0, -1))).toThrow("ends early");
});

test("numbers at the edges of each form, and awkward strings and keys, come back exactly", () => {
  const numbers = [0, -0, 239, 240, -1, 2 ** 31 - 1, 2 ** 31, -(2 ** 31), 0.1, Number.MAX_VALUE, Number.MIN_VALUE];
  expect(decodeValue(encodeValue(numbers))).toEqual(numbers);
  const entries = AWKWARD_STRINGS.map((text) => [text, text]);
  expect(new Map(Object.entries(decodeValue(encodeValue(Object.fromEntries(entries)))))).toEqual(new Map(entries));
});

test("the bytes are those that the protocol describes", () => {
  expect([...encodeValue({ a: [7, -1, null, "é"] })]).toEqual([248, 1, 1, 97, 247, 4, 7, 244, 1, 241, 246, 1, 233, 1]);
});

test("what is too deep to be read back is not written", () => {
  expect(decodeValue(encodeValue(nested(80)))).toEqual(nested(80));
  expect(() => encodeValue(nested(81))).toThrow("nests over 80");
  expect(() => decodeValue(Uint8Array.from({ length: 1e5 }, (_, i) => (i % 2 ? 1 : 247)))).toThrow("nests over 80");
});

test("bytes that are cut short, run on or claim too much are refused", () => {
  const bytes = encodeValue({ name: "ann", at: [0.5, 300] });
  for (let length = 0; length < bytes.length; length++) {
    expect(() => decodeValue(bytes.subarray(0, length))).toThrow("ends early");
  }
  expect(() => decodeValue(Uint8Array.of(...bytes, 0))).toThrow("1 bytes follow");
  expect(() => decodeValue(Uint8Array.of(247, 255, 255, 255, 255, 15))).toThrow("ends early");
  expect(() => decodeValue(Uint8Array.of(255))).toThrow("Unknown value tag 255");
});
