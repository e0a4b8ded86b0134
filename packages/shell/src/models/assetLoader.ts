import { reportTextureError } from "@jgengine/core/devtools/textureErrors";
import { messageOf } from "@jgengine/core/internal";
import type { AnimationClip, Box3, Object3D, Texture, WebGLRenderer } from "three";
import { Decoders } from "./decoders.js";
import { decodeTexture, placeholderTexture } from "./decodeTexture.js";
import { fetchBytes, textAt } from "./fetchBytes.js";
import { trackLoad } from "./pendingLoads.js";
import { resourcesOf } from "./resourcesOf.js";
import { shortUrl, warnOnce } from "./warnOnce.js";

/** A parsed glTF file. It is shared, so draw copies of it, and change nothing in it. */
export interface LoadedModel {
  readonly scene: Object3D;
  readonly animations: readonly AnimationClip[];
  /** In the file's own units and pose. */
  readonly bounds: Box3;
}

const shared = new WeakMap<WebGLRenderer, AssetLoader>();

/** The files of one renderer, each fetched once, and freed when the last of the loader's users releases it. */
export class AssetLoader {
  private readonly models = new Map<string, Promise<LoadedModel>>();
  private readonly textures = new Map<string, Promise<Texture>>();
  private readonly texts = new Map<string, Promise<string>>();
  private readonly life = new AbortController();
  private readonly decoders: Decoders;
  private users = 0;

  private constructor(private readonly renderer: WebGLRenderer) {
    this.decoders = new Decoders(renderer);
  }

  /** Gives a renderer's loader. Pair each call with one of `release`. */
  static retain(renderer: WebGLRenderer): AssetLoader {
    const loader = shared.get(renderer) ?? new AssetLoader(renderer);
    shared.set(renderer, loader);
    loader.users++;
    return loader;
  }

  /** A failure is reported here, and rejects. */
  loadModel(url: string): Promise<LoadedModel> {
    const model = this.models.get(url) ?? trackLoad(this.fetchModel(url));
    this.models.set(url, model);
    return model;
  }

  /**
   * Never rejects: a failure is reported, and gives a placeholder, which `failureOf` tells. The texture is shared, so set
   * its colour space, wrapping and filters on a clone, and dispose of that.
   */
  loadTexture(url: string): Promise<Texture> {
    const texture =
      this.textures.get(url) ??
      trackLoad(fetchBytes(url, this.life.signal).then((bytes) => decodeTexture(bytes, this.decoders))).catch((error) =>
        this.failTexture(shortUrl(url), error),
      );
    this.textures.set(url, texture);
    return texture;
  }

  /** A failure rejects, and is the caller's to report. */
  loadText(url: string): Promise<string> {
    const text = this.texts.get(url) ?? trackLoad(fetchBytes(url, this.life.signal)).then((bytes) => textAt(bytes, 0));
    this.texts.set(url, text);
    return text;
  }

  /** Whether its last user has gone, which fails the loads that were under way. */
  get isReleased(): boolean {
    return this.life.signal.aborted;
  }

  release(): void {
    if (--this.users > 0) return;
    shared.delete(this.renderer);
    this.life.abort();
    for (const texture of this.textures.values()) void texture.then((loaded) => loaded.dispose());
    for (const model of this.models.values()) model.then(disposeModel, () => {});
    void Promise.allSettled([...this.models.values(), ...this.textures.values()]).then(() => this.decoders.dispose());
  }

  private async fetchModel(url: string): Promise<LoadedModel> {
    try {
      const [bytes, { decodeGltf }] = await Promise.all([fetchBytes(url, this.life.signal), import("./decodeGltf.js")]);
      return await decodeGltf(bytes, {
        url,
        decoders: this.decoders,
        loadTexture: (image) => this.loadTexture(image),
        failTexture: (image, error) => this.failTexture(shortUrl(image), error),
      });
    } catch (error) {
      if (!this.life.signal.aborted) warnOnce(`The model ${shortUrl(url)} could not be loaded`, messageOf(error));
      throw error;
    }
  }

  private failTexture(url: string, error: unknown): Texture {
    const message = messageOf(error);
    if (!this.life.signal.aborted) {
      reportTextureError(url, message);
      warnOnce(`The texture ${url} could not be loaded`, message);
    }
    return placeholderTexture({ url, message });
  }
}

function disposeModel({ scene }: LoadedModel): void {
  const { geometries, materials, textures } = resourcesOf(scene);
  for (const resource of [...geometries, ...materials, ...textures]) resource.dispose();
  for (const { image } of textures) if (image instanceof ImageBitmap) image.close();
}
