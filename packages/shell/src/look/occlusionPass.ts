import { N8AOPostPass } from "n8ao";
import type { Pass } from "postprocessing";
import type { Camera, Material, Scene } from "three";

/** Ambient occlusion from the depth buffer alone, at half size, so that the scene is not drawn a second time. */
export function occlusionPass(scene: Scene, camera: Camera, ao: { radius: number; intensity: number }): Pass {
  const pass = new N8AOPostPass(scene, camera);
  pass.autoDetectTransparency = false;
  Object.assign(pass.configuration, { aoRadius: ao.radius, intensity: ao.intensity, halfRes: true });
  const dispose = pass.dispose.bind(pass);
  pass.dispose = () => {
    dispose();
    // That frees the targets and textures that it holds itself, but neither its atlas nor the materials of its quads.
    pass.depthMipAtlas.dispose();
    for (const part of Object.values(pass) as ({ material?: Material } | null)[]) part?.material?.dispose();
  };
  return pass;
}
