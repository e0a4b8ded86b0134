import { onTestFinished } from "bun:test";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const filesOf = (folder) =>
  readdirSync(join(import.meta.dir, folder))
    .filter((name) => !name.includes(".fixture."))
    .map((name) => [name, readFileSync(join(import.meta.dir, folder, name))]);

const hdr = (...rows) => Buffer.concat([Buffer.from("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n"), ...rows]);
const packedRow = Buffer.of(2, 2, 0, 8, 136, 9, 8, 1, 2, 3, 4, 5, 6, 7, 8, 132, 1, 132, 2, 136, 128);

/** A whole file of each format. The models are upright squares of 2 m. */
export const SAMPLES = {
  ...Object.fromEntries([...filesOf("files"), ...filesOf("../../shell/src/models/files")]),
  "a.hdr": hdr(packedRow, packedRow),
  "flat.hdr": hdr(Buffer.alloc(64, 128)),
  "tagged.mp3": Buffer.concat([
    Buffer.from("ID3\x04\0\0\0\0\x01\x02"),
    Buffer.alloc(130),
    readFileSync(join(import.meta.dir, "files/a.mp3")),
  ]),
};

export const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"4d".repeat(32)}\nsize 81412\n`;

/** The corners of a triangle whose box runs from (0, 0, 0) to (1, 2, 3). */
export const CORNERS = Buffer.from(Float32Array.of(0, 0, 0, 1, 2, 0, 0, 0, 3).buffer);

/** A glTF file of that triangle, followed by further accessors, each `[type, typed array]`. */
export function triangle({ buffer, image, arrays = [], primitive, mesh, ...rest } = {}) {
  const all = [["VEC3", new Float32Array(CORNERS.buffer)], ...arrays];
  const inline = (array) => `data:application/octet-stream;base64,${Buffer.from(array.buffer).toString("base64")}`;
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, ...primitive }], ...mesh }],
    images: image && [{ uri: image }],
    buffers: all.map(([, array]) => ({ byteLength: array.byteLength, uri: buffer ?? inline(array) })),
    bufferViews: all.map(([, { byteLength }], buffer) => ({ buffer, byteLength })),
    accessors: all.map(([type, array], bufferView) => ({
      type,
      bufferView,
      componentType: array instanceof Float32Array ? 5126 : 5123,
      count: array.length / { VEC3: 3, VEC4: 4, MAT4: 16 }[type],
    })),
    ...rest,
  });
}

/** Writes some files into a folder that lasts for the test. */
export function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "jgengine-assets-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
