/** What the shell uses of a package that has no types. */
declare module "n8ao" {
  import { Pass } from "postprocessing";
  import type { Camera, Scene } from "three";

  export class N8AOPostPass extends Pass {
    constructor(scene: Scene, camera: Camera);
    readonly configuration: Record<string, unknown>;
    readonly depthMipAtlas: { dispose(): void };
    autoDetectTransparency: boolean;
  }
}
