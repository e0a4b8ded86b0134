import { Box3, type Loader, LoaderUtils, LoadingManager, type Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { LoadedModel } from "./assetLoader.js";
import type { Decoders } from "./decoders.js";
import { extensionsOf } from "./extensionsOf.js";

/** What decoding a model needs besides its bytes. */
interface GltfOptions {
  readonly url: string;
  readonly decoders: Decoders;
  /** Gives an image that the file names. */
  loadTexture(url: string): Promise<Texture>;
  /** Reports an image within the file, and gives its placeholder. */
  failTexture(url: string, error: unknown): Texture;
}

/** Parses a `.glb` or `.gltf` file, with only the decoders that it asks for. */
export async function decodeGltf(bytes: ArrayBuffer, options: GltfOptions): Promise<LoadedModel> {
  const { url, decoders, loadTexture, failTexture } = options;
  const extensions = extensionsOf(bytes);
  const images = {
    load: (imageUrl: string, onLoad: (texture: Texture) => void, _: unknown, onError: (error: unknown) => void) =>
      loadTexture(imageUrl).then((texture) => onLoad(texture.clone()), onError),
  };
  const loader = new GLTFLoader(new LoadingManager().addHandler(/^(?!data:)/, images as unknown as Loader));
  if (extensions.includes("KHR_draco_mesh_compression")) loader.setDRACOLoader(await decoders.forDraco());
  if (extensions.includes("KHR_texture_basisu")) loader.setKTX2Loader(await decoders.forKtx2());
  if (extensions.some((name) => name.endsWith("_meshopt_compression"))) {
    loader.setMeshoptDecoder((await import("three/addons/libs/meshopt_decoder.module.js")).MeshoptDecoder);
  }
  // Left to itself, the parser drops an image that fails, and the model is drawn bare with no trace of why.
  loader.register((parser) => {
    const load = parser.loadImageSource.bind(parser);
    parser.loadImageSource = (index, by) =>
      load(index, by).catch(() => failTexture(`${url}#images/${index}`, "The image is damaged."));
    return { name: "JG_texture_placeholders" };
  });
  const { scene, animations } = await loader.parseAsync(bytes, LoaderUtils.extractUrlBase(url));
  scene?.updateMatrixWorld(true);
  const bounds = scene && new Box3().setFromObject(scene, true);
  if (!bounds || bounds.isEmpty()) throw new Error("The file has nothing to draw.");
  return { scene, animations, bounds };
}
