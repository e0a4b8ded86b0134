import { expect, test } from "bun:test";
import { LFS_POINTER, SAMPLES, triangle } from "../folders.fixture.js";
import { mp3FrameLength } from "./audioEnds.js";
import { claimedType, classifyAsset } from "./classifyAsset.js";
import { findDamage } from "./findDamage.js";

const FILES = Object.entries({ ...SAMPLES, "a.gltf": Buffer.from(`\ufeff \r\n${triangle()}`) });

test("there is a sample of every format", () => {
  const formats = new Set(FILES.map(([, bytes]) => classifyAsset(bytes).format));
  expect([...formats].sort().join(" ")).toBe("exr glb gltf hdr jpeg ktx2 mp3 ogg otf png ttf wav webp woff woff2");
});

test.each(FILES)("%s is known by its bytes, and is cut off at every shorter length", (name, bytes) => {
  expect(classifyAsset(new Uint8Array(bytes).buffer)).toEqual(claimedType(name));
  expect(findDamage(bytes)).toBeNull();
  expect(findDamage(Buffer.concat([bytes, Buffer.from("TAG and other trailing bytes")]))).toBeNull();
  const missed = [];
  // A font's last table is padded to four bytes.
  for (let length = 0; length < bytes.length - (/tf$/.test(name) && !name.endsWith("gltf") ? 3 : 0); length++) {
    if (findDamage(bytes.subarray(0, length), claimedType(name))?.reason !== "cut-off") missed.push(length);
  }
  // Encoders differ by one in how they count an MP3's frames, so the loss of exactly the last one passes.
  expect(missed).toEqual(name.endsWith("mp3") ? [bytes.length - mp3FrameLength(bytes, missed[0])] : []);
});

test.each([
  ["text in UTF-16", Buffer.from("\ufeffRead me first, and then the rest", "utf16le")],
  ["a sprite atlas", Buffer.from('{"frames":{},"meta":{"version":"1.0"}}')],
  ["a tileset", Buffer.from('{"asset":{"version":"1.0"},"root":{}}')],
  ["a video", Buffer.from("RIFF\0\0\0\0AVI LIST")],
  ["indices", Buffer.from(Uint16Array.of(256, 0, 1, 2, 3, 4, 5, 6, 7).buffer)],
  ["nothing", Buffer.alloc(0)],
])("%s is no asset, and no fault", (_name, bytes) => {
  expect([classifyAsset(bytes), findDamage(bytes)]).toEqual([null, null]);
});

test("a pointer and a failed download say what they are", () => {
  expect(findDamage(Buffer.from(LFS_POINTER)).message).toContain("git lfs pull");
  expect(findDamage(Buffer.from("<!DOCTYPE html><title>404</title>"), claimedType("A.GLB")).message).toContain("HTML");
});
