import type { WebGLRenderer } from "three";
import type { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import type { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

/**
 * The decoders that run in workers, each loaded when a file first needs it. Three names their WebAssembly files by
 * `import.meta.url`, so the game's bundler serves them with the game.
 */
export class Decoders {
  private draco: Promise<DRACOLoader> | undefined;
  private ktx2: Promise<KTX2Loader> | undefined;
  private readonly made: { dispose(): unknown }[] = [];

  constructor(private readonly renderer: WebGLRenderer) {}

  forDraco(): Promise<DRACOLoader> {
    this.draco ??= import("three/addons/loaders/DRACOLoader.js").then(({ DRACOLoader }) => this.own(new DRACOLoader()));
    return this.draco;
  }

  forKtx2(): Promise<KTX2Loader> {
    this.ktx2 ??= import("three/addons/loaders/KTX2Loader.js").then(({ KTX2Loader }) =>
      this.own(new KTX2Loader().detectSupport(this.renderer)),
    );
    return this.ktx2;
  }

  /** Call once no file is being decoded. A decoder that is still starting would make its workers afterwards. */
  dispose(): void {
    for (const loader of this.made) loader.dispose();
  }

  private own<T extends { dispose(): unknown }>(loader: T): T {
    this.made.push(loader);
    return loader;
  }
}
