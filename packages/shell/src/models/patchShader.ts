import type { Material, WebGLProgramParametersWithUniforms } from "three";

/**
 * Adds a change to a material's shader, after those that it has. `key` names the change: three shares one program among
 * materials whose keys are equal, so what differs between them must go in uniforms.
 */
export function patchShader(
  material: Material,
  key: string,
  patch: (shader: WebGLProgramParametersWithUniforms) => void,
): void {
  const { onBeforeCompile } = material;
  const formerKey = material.customProgramCacheKey();
  material.onBeforeCompile = (shader, renderer) => {
    onBeforeCompile.call(material, shader, renderer);
    patch(shader);
  };
  // The source of the last hook is three's own key, and tells of one that wraps ours without setting a key.
  material.customProgramCacheKey = () => `${formerKey}|${key}|${material.onBeforeCompile}`;
  material.needsUpdate = true;
}
