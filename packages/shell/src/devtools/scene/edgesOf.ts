import type { PlacedCollider } from "@jgengine/core/devtools/inspect";
import { BufferGeometry, EdgesGeometry, PlaneGeometry, Vector3, WireframeGeometry } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";

type Shape = PlacedCollider["shape"];

const ARC_PIECES = 8;
const SIGNS = [-1, 1];
const meshEdges = new WeakMap<Shape, Vector3[]>();

/** The lines of a shape in its own frame, as pairs of points. */
export function edgesOf(shape: Shape): Vector3[] {
  if (shape.kind === "box") return boxEdges(new Vector3(...shape.halfExtents));
  if (shape.kind === "sphere") return roundEdges(shape.radius, 0, true);
  if (shape.kind === "capsule" || shape.kind === "cylinder")
    return roundEdges(shape.radius, shape.halfHeight, shape.kind === "capsule");
  const edges = meshEdges.get(shape) ?? pointsOf(wiresOf(shape).attributes.position.array);
  meshEdges.set(shape, edges);
  return edges;
}

function boxEdges(half: Vector3): Vector3[] {
  const corners = SIGNS.flatMap((a) =>
    SIGNS.flatMap((b) => [
      [-1, a, b],
      [1, a, b],
      [a, -1, b],
      [a, 1, b],
      [a, b, -1],
      [a, b, 1],
    ]),
  );
  return corners.map((corner) => new Vector3().fromArray(corner).multiply(half));
}

function roundEdges(radius: number, halfHeight: number, hasCaps: boolean): Vector3[] {
  const points: Vector3[] = [];
  function addHalfCircle(y: number, place: (cos: number, sin: number) => [number, number, number]): void {
    for (let end = 1; end <= 2 * ARC_PIECES; end++) {
      const angle = (Math.PI * (end >> 1)) / ARC_PIECES;
      const point = new Vector3(...place(Math.cos(angle), Math.sin(angle))).multiplyScalar(radius);
      points.push(point.setY(point.y + y));
    }
  }
  for (const sign of SIGNS) {
    const y = sign * halfHeight;
    for (const side of halfHeight > 0 ? SIGNS : [sign]) addHalfCircle(y, (cos, sin) => [cos, 0, side * sin]);
    if (hasCaps) addHalfCircle(y, (cos, sin) => [cos, sign * sin, 0]);
    if (hasCaps) addHalfCircle(y, (cos, sin) => [0, sign * sin, cos]);
    for (const [x, z] of halfHeight > 0
      ? [
          [sign * radius, 0],
          [0, sign * radius],
        ]
      : [])
      points.push(new Vector3(x, -halfHeight, z), new Vector3(x, halfHeight, z));
  }
  return points;
}

function wiresOf(shape: Extract<Shape, { kind: "convex" | "trimesh" | "heightfield" }>): BufferGeometry {
  if (shape.kind === "convex") return new EdgesGeometry(new ConvexGeometry(pointsOf(shape.points)));
  if (shape.kind === "trimesh")
    return new WireframeGeometry(
      new BufferGeometry().setFromPoints(pointsOf(shape.vertices)).setIndex([...shape.indices]),
    );
  const field = new PlaneGeometry(shape.width, shape.depth, shape.columns - 1, shape.rows - 1).rotateX(-Math.PI / 2);
  for (const [index, height] of shape.heights.entries()) field.attributes.position.setY(index, height);
  return new WireframeGeometry(field);
}

function pointsOf(numbers: ArrayLike<number>): Vector3[] {
  return Array.from({ length: numbers.length / 3 }, (_, index) => new Vector3().fromArray(numbers, 3 * index));
}
