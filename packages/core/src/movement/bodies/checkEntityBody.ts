import { checkOptions } from "../../base/checkOptions.js";
import { add, lengthOf, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import type { BodyProperties, BodyShape } from "../../physics/backendTypes.js";
import { checkBody, PROPERTY_KEYS } from "../../physics/checkBody.js";
import { checkVector } from "../../physics/checkVectors.js";
import type { EntityBody } from "../../state/sceneTypes.js";

/** The box around a shape, in its own frame, and how far the shape reaches from its position. */
export interface Extent {
  readonly centre: Vec3;
  readonly half: Vec3;
  readonly reach: number;
}

/** A checked body. Entities whose bodies are one value share one of these. */
export interface CheckedBody extends Extent {
  readonly properties: Required<BodyProperties>;
  readonly offset: Vec3;
}

const KEYS = [...PROPERTY_KEYS, "offset"];

/** Fills in a body's defaults, or throws with the path of its fault. */
export function checkEntityBody(name: string, body: EntityBody): CheckedBody {
  checkOptions(name, body, KEYS);
  const { offset = ZERO, ...desc } = body;
  const { position, rotation, velocity, angularVelocity, sleeping, ...properties } = checkBody(name, desc);
  return {
    properties,
    offset: offset === ZERO ? ZERO : checkVector(`${name}.offset`, offset, 1e6),
    ...extentOf(properties.shape),
  };
}

/** Measures a checked shape. */
export function extentOf(shape: BodyShape): Extent {
  switch (shape.kind) {
    case "box":
      return { centre: ZERO, half: shape.halfExtents, reach: lengthOf(shape.halfExtents) };
    case "sphere":
      return { centre: ZERO, half: [shape.radius, shape.radius, shape.radius], reach: shape.radius };
    case "capsule": {
      const reach = shape.radius + shape.halfHeight;
      return { centre: ZERO, half: [shape.radius, reach, shape.radius], reach };
    }
    case "convex":
      return extentOfPoints(shape.points);
    case "trimesh":
      return extentOfPoints(shape.vertices);
    case "heightfield":
      return extentOfPoints(
        shape.heights.flatMap((y, i) =>
          i % 2 ? [shape.width / 2, y, shape.depth / 2] : [-shape.width / 2, y, -shape.depth / 2],
        ),
      );
  }
}

function extentOfPoints(points: readonly number[]): Extent {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const [i, value] of points.entries()) {
    min[i % 3] = Math.min(min[i % 3], value);
    max[i % 3] = Math.max(max[i % 3], value);
  }
  const centre = scale(add(min, max), 0.5);
  const half = scale(subtract(max, min), 0.5);
  return { centre, half, reach: lengthOf(centre) + lengthOf(half) };
}
