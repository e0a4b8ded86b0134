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

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly signal: AbortSignal,
  ) {}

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

  private own<T extends { dispose(): unknown }>(loader: T): T {
    this.signal.throwIfAborted();
    this.signal.addEventListener("abort", () => loader.dispose());
    return loader;
  }
}
