/** A point or a direction in metres, with Y up. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** The straight-line distance between two points. */
export function distanceBetween(a: Vec3, b: Vec3): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}
