import type { TerrainDetail } from "@jgengine/core/world/ground";
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  MeshLambertMaterial,
  type MeshLambertMaterialParameters,
  RedFormat,
  RepeatWrapping,
  type Texture,
} from "three";
import { patchShader } from "../models/patchShader.js";

const GRAIN_TEXELS = 128;

/** Each chunk's corner is wrapped before its vertices are added, so a texture is as steady 100 km out as at the origin. */
const VERTEX = `
varying vec4 vGrainUv;
varying vec2 vPictureUv;
uniform float pictureMetres;
vec2 tiled(float metres) { return fract(modelMatrix[3].xz / metres) + position.xz / metres; }
`;
const FRAGMENT = `
varying vec4 vGrainUv;
varying vec2 vPictureUv;
uniform sampler2D grainMap, pictureMap;
uniform float grain, pictureTint;
`;
const SHADE = `
#ifdef GROUND_PICTURE
  vec3 texel = texture2D(pictureMap, vPictureUv).rgb;
  float shade = luminance(texel) / max(luminance(textureLod(pictureMap, vec2(0.5), 16.0).rgb), 0.001);
  diffuseColor.rgb = mix(diffuseColor.rgb * shade, texel, pictureTint);
#endif
diffuseColor.rgb *= 1.0 + grain * (texture2D(grainMap, vGrainUv.xy).r + 0.6 * texture2D(grainMap, vGrainUv.zw).r - 0.8);
`;

/** Speckles that tile. */
export function grainTexture(): DataTexture {
  const texels = Uint8Array.from({ length: GRAIN_TEXELS ** 2 }, (_, at) => 255 * MathUtils.seededRandom(at * 7919));
  const texture = new DataTexture(texels, GRAIN_TEXELS, GRAIN_TEXELS, RedFormat);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  const filters = { magFilter: LinearFilter, minFilter: LinearMipmapLinearFilter, generateMipmaps: true };
  return Object.assign(texture, filters, { needsUpdate: true });
}

/** A material of vertex colours, with a terrain's detail over them. `picture` is that of `detail.material`. */
export function groundMaterial(
  parameters: MeshLambertMaterialParameters,
  detail: TerrainDetail,
  grainMap: Texture,
  picture?: Texture,
): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ vertexColors: true, ...parameters });
  if (detail.grain === 0 && !picture) return material;
  material.defines = picture ? { GROUND_PICTURE: "" } : {};
  patchShader(material, "ground", (shader) => {
    Object.assign(shader.uniforms, {
      grainMap: { value: grainMap },
      grain: { value: 0.7 * detail.grain },
      pictureMap: { value: picture },
      pictureMetres: { value: detail.material?.repeat ?? 1 },
      pictureTint: { value: detail.material?.tint ?? 0 },
    });
    shader.vertexShader = shader.vertexShader
      .replace("void main() {", `${VERTEX}$&`)
      .replace(
        "#include <color_vertex>",
        "$&\nvGrainUv = vec4(tiled(8.0), tiled(53.0)); vPictureUv = tiled(pictureMetres);",
      );
    shader.fragmentShader = (FRAGMENT + shader.fragmentShader).replace("#include <color_fragment>", `$&${SHADE}`);
  });
  return material;
}
