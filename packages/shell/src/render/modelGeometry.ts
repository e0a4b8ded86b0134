import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Euler,
  Float32BufferAttribute,
  IcosahedronGeometry,
  Matrix4,
  MeshLambertMaterial,
  MeshStandardMaterial,
  OctahedronGeometry,
  Vector2,
  Vector3,
} from "three";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { patchShader } from "../models/patchShader.js";
import type { Model, ModelPart } from "./model.js";

const SHAPES: Record<ModelPart["shape"], () => BufferGeometry> = {
  box: () => new BoxGeometry(),
  sphere: () => new IcosahedronGeometry(1, 1),
  rock: () => new IcosahedronGeometry(1, 0).rotateZ(0.4),
  gem: () => new OctahedronGeometry(),
  cylinder: () => new CylinderGeometry(1, 1, 1, 8),
  cone: () => new ConeGeometry(1, 1, 8),
  pyramid: () => new ConeGeometry(1, 1, 4).rotateY(Math.PI / 4),
  prism: () => new CylinderGeometry(1, 1, 1, 3).rotateX(-Math.PI / 2),
};

/** Merges a model's parts into one geometry, for `modelMaterial`. */
export function modelGeometry(model: Model): BufferGeometry {
  const geometry = mergeGeometries(model.parts.map((part) => partGeometry(part, model.material?.maps !== undefined)));
  geometry.computeVertexNormals();
  geometry.computeBoundingBox();
  return geometry;
}

/** A faceted material that takes its colour and glow from a model's vertices. */
export function modelMaterial(model?: Pick<Model, "material">): MeshLambertMaterial | MeshStandardMaterial {
  const faceted = { vertexColors: true, flatShading: true };
  // The cheaper material serves unless there is an override. Without tangents, glTF's UVs turn a normal map's green over.
  const material = model?.material
    ? new MeshStandardMaterial({ ...faceted, normalScale: new Vector2(1, -1) })
    : new MeshLambertMaterial(faceted);
  patchShader(material, "glow", (shader) => {
    shader.vertexShader = `attribute float glow;\nvarying float vGlow;\n${shader.vertexShader}`.replace(
      "#include <color_vertex>",
      "$&\nvGlow = glow;",
    );
    shader.fragmentShader = `varying float vGlow;\n${shader.fragmentShader}`.replace(
      "#include <opaque_fragment>",
      "outgoingLight = mix(outgoingLight, diffuseColor.rgb, vGlow);\n$&",
    );
  });
  return material;
}

function partGeometry(part: ModelPart, hasMaps: boolean): BufferGeometry {
  const { shape, size, position, rotation = [0, 0, 0], color, glow } = part;
  const whole = SHAPES[shape]().deleteAttribute("normal");
  const { uv } = whole.attributes;
  // V runs downward, as in glTF, so that one texture suits both.
  for (let i = 0; i < uv.count; i++) uv.setY(i, 1 - uv.getY(i));
  // Facets are shaded from positions alone, so faces can share their corners.
  const geometry = mergeVertices(hasMaps ? whole : whole.deleteAttribute("uv")).center();
  const extent = geometry.boundingBox?.getSize(new Vector3()) as Vector3;
  geometry.applyMatrix4(
    new Matrix4()
      .makeRotationFromEuler(new Euler(...rotation))
      .scale(new Vector3(...size).divide(extent))
      .setPosition(...(position ?? [0, size[1] / 2, 0])),
  );
  const { count } = geometry.attributes.position;
  const rgb = new Color(color).toArray();
  geometry.setAttribute("color", new Float32BufferAttribute(Array(count).fill(rgb).flat(), 3));
  geometry.setAttribute("glow", new Float32BufferAttribute(Array(count).fill(glow ? 1 : 0), 1));
  return geometry;
}
