import { BackSide, Color, Float32BufferAttribute, MathUtils, Mesh, MeshBasicMaterial, SphereGeometry } from "three";
import type { EnvironmentConfig } from "./environmentConfig.js";
import type { Layer } from "./layer.js";

/** A dome around the camera, which fades from the fog's colour at the horizon to the sky's overhead. */
export function createSky({ skyColor, horizonColor, fogFar }: Required<EnvironmentConfig>): Layer {
  const geometry = new SphereGeometry(1, 16, 32);
  const { position } = geometry.attributes;
  const [horizon, sky] = [new Color(horizonColor), new Color(skyColor)];
  const colors = Array.from({ length: position.count }, (_, i) => {
    const height = MathUtils.smoothstep(position.getY(i), 0, 0.4);
    return horizon.clone().lerp(sky, height).toArray();
  });
  geometry.setAttribute("color", new Float32BufferAttribute(colors.flat(), 3));
  const material = new MeshBasicMaterial({ vertexColors: true, side: BackSide, fog: false, depthWrite: false });
  const object = new Mesh(geometry, material);
  object.scale.setScalar(fogFar / 2);
  object.renderOrder = -1;
  return {
    object,
    update: ({ camera }) => void object.position.copy(camera.position),
    dispose() {
      geometry.dispose();
      material.dispose();
    },
  };
}
