import { Color, type Material, MeshBasicMaterial, MeshStandardMaterial, type Texture } from "three";
import type { ModelMaterialMaps, ModelMaterialOverride } from "./materialOverride.js";
import { patchShader } from "./patchShader.js";

/** The textures of an override's maps. */
export type MaterialTextures = Partial<Record<keyof ModelMaterialMaps, Texture>>;

const SLOTS = {
  color: "map",
  normal: "normalMap",
  roughness: "roughnessMap",
  metalness: "metalnessMap",
  emissive: "emissiveMap",
  height: "displacementMap",
  ao: "aoMap",
} as const;

/** A copy of a file's material that can take an override. An unlit one becomes lit if the override speaks of light. */
export function copyMaterial(source: Material, override: ModelMaterialOverride = {}): Material {
  if (!(source instanceof MeshBasicMaterial) || !needsLight(override)) return source.clone();
  const { name, color, map, vertexColors, side, transparent, opacity, alphaTest, depthWrite } = source;
  return new MeshStandardMaterial({
    name,
    color,
    map,
    vertexColors,
    side,
    transparent,
    opacity,
    alphaTest,
    depthWrite,
  });
}

/** Applies an override. `metresPerUnit` is the scale at which the material's geometry is drawn. */
export function dressMaterial<T extends Material>(
  material: T,
  override: ModelMaterialOverride = {},
  textures: MaterialTextures = {},
  metresPerUnit = 1,
): T {
  const { color, opacity, rim } = override;
  // A colour map is the whole colour, unless the override gives one to multiply it by.
  if (color ?? textures.color) colorOf(material)?.set(color ?? "#fff");
  if (opacity !== undefined) Object.assign(material, { opacity, transparent: material.transparent || opacity < 1 });
  if (material instanceof MeshBasicMaterial && textures.color) material.map = textures.color;
  if (material instanceof MeshStandardMaterial) {
    dressSurface(material, override, textures, metresPerUnit);
    if (rim) addRim(material, rim);
  }
  return material;
}

/** A material's base colour, if it has one. */
export function colorOf(material: Material): Color | undefined {
  return "color" in material && material.color instanceof Color ? material.color : undefined;
}

function needsLight({ color: _color, opacity: _opacity, maps = {}, ...rest }: ModelMaterialOverride): boolean {
  return Object.keys(rest).length > 0 || Object.keys(maps).some((key) => key !== "color");
}

function dressSurface(
  material: MeshStandardMaterial,
  override: ModelMaterialOverride,
  textures: MaterialTextures,
  metresPerUnit: number,
): void {
  for (const [key, texture] of Object.entries(textures)) material[SLOTS[key as keyof typeof SLOTS]] = texture;
  material.roughness = override.roughness ?? (textures.roughness ? 1 : material.roughness);
  material.metalness = override.metalness ?? (textures.metalness ? 1 : material.metalness);
  if (override.emissive ?? textures.emissive) material.emissive.set(override.emissive ?? "#fff");
  material.emissiveIntensity = override.emissiveIntensity ?? material.emissiveIntensity;
  if (textures.height) {
    material.displacementScale = (override.heightScale ?? 0.02) / metresPerUnit;
    material.bumpMap = textures.height;
  }
}

/** The rim is added to the light that leaves the surface, so it is fogged and tone-mapped with the body. */
function addRim(
  material: Material,
  { color = "#fff", strength = 1, power = 3 }: Required<ModelMaterialOverride>["rim"],
): void {
  patchShader(material, "rim", (shader) => {
    shader.uniforms.rimColor = { value: new Color(color).multiplyScalar(strength) };
    shader.uniforms.rimPower = { value: power };
    shader.fragmentShader = `uniform vec3 rimColor;\nuniform float rimPower;\n${shader.fragmentShader}`.replace(
      "#include <opaque_fragment>",
      "outgoingLight += rimColor * pow(1.0 - saturate(dot(normal, geometryViewDir)), rimPower);\n$&",
    );
  });
}
