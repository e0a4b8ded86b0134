// Signs are what the editor draws and the game does not. Their shapes and materials are shared, and are made on first use.

import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  DoubleSide,
  Line,
  LineBasicMaterial,
  type Material,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  SphereGeometry,
  Vector3,
} from "three";

export const COLORS = {
  markers: "#ff5ca8",
  lights: "#ffe066",
  volumes: "#2fd8e8",
  paths: "#b79bff",
  selected: "#ff9d1f",
  handle: "#ffffff",
  runtime: "#9aa6b5",
  generated: "#7be08a",
  navmesh: "#2f8cff",
};

/** Signs come after all that the game draws. */
export const SIGN_ORDER = 1000;
/** A line over the ground is sampled this many metres apart, unless that takes more than `MOST_SAMPLES` a stretch. */
const [SAMPLE_METRES, MOST_SAMPLES] = [1, 64];
const OVER_ALL = { depthTest: false, depthWrite: false, transparent: true, fog: false, toneMapped: false };
const made = new Map<string, Material | BufferGeometry>();

/** The one geometry or material of a name. */
export function shared<T extends Material | BufferGeometry>(name: string, make: () => T): T {
  if (!made.has(name)) made.set(name, make());
  return made.get(name) as T;
}

export function lineMaterial(color: string, opacity = 1): LineBasicMaterial {
  return shared(`line ${color} ${opacity}`, () => new LineBasicMaterial({ color, opacity, ...OVER_ALL }));
}

/** A fill that is not opaque is hidden by what stands before it, so that it shows where it meets the scene. */
export function fillMaterial(color: string, opacity = 1): MeshBasicMaterial {
  const settings = { color, opacity, ...OVER_ALL, depthTest: opacity < 1, side: DoubleSide, forceSinglePass: true };
  return shared(`fill ${color} ${opacity}`, () => new MeshBasicMaterial(settings));
}

/** A ball of radius 1 that shows through everything. */
export function dot(color: string): Mesh {
  const ball = shared("dot", () => new SphereGeometry(1, 12, 8));
  return Object.assign(new Mesh(ball, fillMaterial(color)), { renderOrder: SIGN_ORDER + 1 });
}

/** Scales an object to a share of its distance, so that it keeps its size on the screen. */
export function holdSize(object: Object3D, camera: Camera, share: number): void {
  object.scale.setScalar(share * object.position.distanceTo(camera.position));
}

/** A line whose points can be replaced. Its owner disposes of its geometry. */
export class Strand extends Line {
  constructor(color: string) {
    super(new BufferGeometry(), lineMaterial(color));
    Object.assign(this, { renderOrder: SIGN_ORDER, frustumCulled: false, visible: false });
  }

  lay(points: readonly Vector3[]): void {
    this.visible = points.length > 1;
    setPoints(this.geometry, points);
  }
}

/** Replaces a geometry's points. It keeps its buffer for as long as they fit. */
export function setPoints(geometry: BufferGeometry, points: readonly Vector3[]): void {
  if ((geometry.getAttribute("position")?.count ?? -1) < points.length) {
    geometry.dispose();
    geometry.setAttribute("position", new BufferAttribute(new Float32Array(3 * points.length), 3));
  }
  const position = geometry.getAttribute("position") as BufferAttribute;
  for (const [at, { x, y, z }] of points.entries()) position.setXYZ(at, x, y, z);
  position.clearUpdateRanges();
  position.addUpdateRange(0, 3 * points.length);
  position.needsUpdate = points.length > 0;
  geometry.setDrawRange(0, points.length);
  geometry.boundingSphere = null;
}

/** The points of a line through some corners that goes over the ground wherever it would go under it. */
export function drape(
  ground: { groundHeightAt(x: number, z: number): number },
  corners: readonly Vector3[],
): Vector3[] {
  return corners.flatMap((to, index) => {
    const from = corners[index - 1] ?? to;
    const count = Math.min(MOST_SAMPLES, Math.ceil(from.distanceTo(to) / SAMPLE_METRES) || 1);
    return Array.from({ length: count }, (_, at) => {
      const point = new Vector3().lerpVectors(from, to, (at + 1) / count);
      return point.setY(Math.max(point.y, ground.groundHeightAt(point.x, point.z)));
    });
  });
}
