import {
  Group,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  type Scene,
  type WebGLRenderer,
} from "three";
import type { Daylight } from "../look/daylight.js";
import { loadSkyImage } from "../look/loadSkyImage.js";
import { SkyLight } from "../look/skyLight.js";
import { showSkyImage, skyMaterial } from "../look/skyMaterial.js";
import { Decoders } from "../models/decoders.js";
import type { EnvironmentConfig } from "./environmentConfig.js";
import type { Layer } from "./layer.js";

const FRAMES_BETWEEN_SEARCHES = 20;

/** The sky behind everything, and the light that comes from it. */
export function createSky(
  environment: Required<EnvironmentConfig>,
  daylight: Daylight,
  renderer: WebGLRenderer,
  scene: Scene,
): Layer {
  const { source } = environment;
  const backdrop = new Mesh(new PlaneGeometry(2, 2), skyMaterial(environment, daylight));
  Object.assign(backdrop, { name: "sky", frustumCulled: false, renderOrder: -1e6, raycast() {} });
  const light = new SkyLight(environment, renderer, scene);
  const life = new AbortController();
  const { signal } = life;
  let frames = 0;

  renderer.domElement.addEventListener("webglcontextrestored", () => light.filter(), { signal });
  if (source.kind !== "gradient") {
    const decoders = new Decoders(renderer);
    void loadSkyImage(source, decoders, signal).then((image) => {
      decoders.dispose();
      if (!image || signal.aborted) return;
      light.useImage(image, source);
      if (source.background !== false) showSkyImage(backdrop.material, image, source);
    });
  }

  /** A game's own `scene.environment` is left alone. */
  const lacksImage = (): boolean => !light.hasImage && !scene.environment && !signal.aborted;
  return {
    object: new Group().add(backdrop, light.hemisphere),
    update({ graphics }) {
      if (daylight.sky) {
        const { sunColor, stars } = backdrop.material.uniforms;
        sunColor.value.copy(daylight.sunColor).multiplyScalar(daylight.sunIntensity);
        stars.value = daylight.stars;
        scene.fog?.color.copy(daylight.horizonColor);
        light.dim(daylight.ambient);
      }
      if (!lacksImage() || frames++ % FRAMES_BETWEEN_SEARCHES > 0) return;
      // Reflections cost every lit pixel, so the low tier goes without until metal would be black for lack of them.
      if (graphics.tier !== "low" || hasMetal(scene)) queueMicrotask(() => lacksImage() && light.useGradient());
    },
    dispose() {
      life.abort();
      light.dispose();
      backdrop.geometry.dispose();
      backdrop.material.dispose();
    },
  };
}

function hasMetal(object: Object3D): boolean {
  const materials = [(object as Mesh).material].flat() as (Partial<MeshStandardMaterial> | undefined)[];
  return materials.some((material) => (material?.metalness ?? 0) > 0) || object.children.some(hasMetal);
}
