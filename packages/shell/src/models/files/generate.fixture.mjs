// Writes the compressed files beside it, which the tests only read. Its encoders are large, so the workspace lacks them:
// run it with Node from a folder that has @gltf-transform/functions, draco3dgltf, meshoptimizer and ktx2-encoder.
import { writeFileSync } from "node:fs";
import { Document, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS, KHRTextureBasisu } from "@gltf-transform/extensions";
import { draco, meshopt } from "@gltf-transform/functions";
import draco3d from "draco3dgltf";
import { encodeToKTX2 } from "ktx2-encoder";
import { MeshoptEncoder } from "meshoptimizer";

const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
  "draco3d.encoder": await draco3d.createEncoderModule(),
  "meshopt.encoder": MeshoptEncoder,
});

/** An upright square of 2 m that faces +Z. */
function square(color) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const material = document
    .createMaterial()
    .setBaseColorFactor([...color, 1])
    .setMetallicFactor(0);
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", Float32Array.of(-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 2, 0)))
    .setAttribute("NORMAL", accessor("VEC3", Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1)))
    .setAttribute("TEXCOORD_0", accessor("VEC2", Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0)))
    .setIndices(accessor("SCALAR", Uint16Array.of(0, 1, 2, 0, 2, 3)))
    .setMaterial(material);
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  return document;
}

const save = (name, bytes) => writeFileSync(new URL(name, import.meta.url), bytes);
const data = Uint8Array.from({ length: 8 * 8 * 4 }, (_, i) => (i % 4 >= 2 ? 255 : 0));
const blue = await encodeToKTX2(data, { isUASTC: false, imageDecoder: async () => ({ data, width: 8, height: 8 }) });
const textured = square([1, 1, 1]);
textured.createExtension(KHRTextureBasisu).setRequired(true);
textured
  .getRoot()
  .listMaterials()[0]
  .setBaseColorTexture(textured.createTexture().setImage(blue).setMimeType("image/ktx2"));

save("draco.glb", await io.writeBinary(await square([1, 0, 0]).transform(draco())));
save("meshopt.glb", await io.writeBinary(await square([0, 1, 0]).transform(meshopt({ encoder: MeshoptEncoder }))));
save("ktx2.glb", await io.writeBinary(textured));
save("blue.ktx2", blue);
