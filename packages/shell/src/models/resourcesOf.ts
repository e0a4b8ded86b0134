import { type BufferGeometry, type Material, type Mesh, type Object3D, Texture } from "three";

/** A mesh of a glTF file, or its lines or points. Each has one material. */
export type Drawable = Mesh<BufferGeometry, Material>;

export function drawablesOf(root: Object3D): Drawable[] {
  const found: Drawable[] = [];
  root.traverse((object) => {
    if ("geometry" in object && "material" in object) found.push(object as Drawable);
  });
  return found;
}

/** What a file's scene holds on the GPU, each once. */
export function resourcesOf(root: Object3D): {
  geometries: Set<BufferGeometry>;
  materials: Set<Material>;
  textures: Set<Texture>;
} {
  const drawables = drawablesOf(root);
  const materials = new Set(drawables.map(({ material }) => material));
  const values = [...materials].flatMap((material) => Object.values(material));
  return {
    geometries: new Set(drawables.map(({ geometry }) => geometry)),
    materials,
    textures: new Set(values.filter((value) => value instanceof Texture)),
  };
}
