import { DoubleSide, type IUniform, ShaderMaterial, UniformsLib, UniformsUtils } from "three";

/**
 * An unlit material for effects, which fade into fog. `vertex` sets `vec4 mvPosition`. `fragment` sets `vec3 srgb`,
 * `float alpha` and `float glow`: with a glow of 0 it covers what is behind, and with 1 it adds to it.
 */
export function effectMaterial(
  shader: { readonly varyings: string; readonly inputs: string; readonly vertex: string; readonly fragment: string },
  uniforms: Record<string, IUniform> = {},
): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...uniforms },
    vertexShader: `
      #include <fog_pars_vertex>
      ${shader.varyings}
      ${shader.inputs}
      void main() {
        ${shader.vertex}
        gl_Position = projectionMatrix * mvPosition;
        #include <fog_vertex>
      }`,
    fragmentShader: `
      #include <fog_pars_fragment>
      ${shader.varyings}
      void main() {
        ${shader.fragment}
        #if defined(FOG_EXP2)
          alpha *= exp(-fogDensity * fogDensity * vFogDepth * vFogDepth);
        #elif defined(USE_FOG)
          alpha *= 1.0 - smoothstep(fogNear, fogFar, vFogDepth);
        #endif
        gl_FragColor = sRGBTransferEOTF(vec4(srgb, 1.0));
        #include <tonemapping_fragment>
        #include <colorspace_fragment>
        gl_FragColor = vec4(gl_FragColor.rgb * alpha, alpha * (1.0 - glow));
      }`,
    fog: true,
    transparent: true,
    premultipliedAlpha: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
}
