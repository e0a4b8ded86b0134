import type { SceneEntry, SceneLight, ScenePath, SceneVolume } from "@jgengine/core/scene";
import {
  Box3,
  BoxGeometry,
  BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  EdgesGeometry,
  Group,
  LineSegments,
  Mesh,
  type Object3D,
  OctahedronGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { pathPointOf, positionOf } from "../tools/places.js";
import type { PlacedBox, Stage } from "../tools/tool.js";
import { COLORS, dot, drape, fillMaterial, lineMaterial, SIGN_ORDER, Strand, shared } from "./signParts.js";

/** What stands for a marker, a light, a volume or a path. */
export interface Sign extends PlacedBox {
  readonly object: Object3D;
  /** The parts that a click can hit. A volume's faces are not among them, so that what is in it can be reached. */
  readonly targets: readonly Object3D[];
  dispose(): void;
}

type Ground = Pick<Stage, "groundHeightAt">;
type Parts = Pick<Sign, "bounds" | "targets"> & { readonly extras?: readonly Object3D[] };

/** The shell's defaults. */
const [LIGHT_RANGE, SPOT_ANGLE] = [15, 0.6];
const BEAD_RADIUS = 0.16;
const DOWN = new Vector3(0, -1, 0);

export function createSign(ground: Ground, entry: Exclude<SceneEntry, { section: "objects" }>, isHeld: boolean): Sign {
  const { section, item } = entry;
  const color = isHeld ? COLORS.selected : COLORS[section];
  const object = new Group();
  let parts: Parts;
  if (section === "paths") parts = pathParts(ground, item, color, isHeld);
  else {
    object.position.copy(positionOf(ground, entry));
    if (section === "lights") parts = lightParts(item, color, isHeld);
    else {
      object.rotation.y = item.rotationY ?? 0;
      parts = section === "volumes" ? volumeParts(item, color) : markerParts(color, item.kind === "group");
    }
  }
  const { bounds, targets, extras = [] } = parts;
  for (const part of [...targets, ...extras]) object.add(Object.assign(part, { renderOrder: SIGN_ORDER }));
  object.updateMatrixWorld();
  const dispose = (): void => {
    for (const part of object.children) if (part instanceof Strand) part.geometry.dispose();
  };
  return { object, bounds, matrix: object.matrix, targets, dispose };
}

function boxAround(width: number, bottom: number, top: number, depth = width): Box3 {
  return new Box3(new Vector3(-width / 2, bottom, -depth / 2), new Vector3(width / 2, top, depth / 2));
}

function gem(color: string): Mesh {
  const shape = shared("gem", () => new OctahedronGeometry(0.25));
  return new Mesh(shape, fillMaterial(color));
}

/** A pin, with an arrow the way that it faces. */
function markerParts(color: string, isGroup: boolean): Parts {
  if (isGroup) return { bounds: boxAround(0.5, -0.25, 0.25), targets: [gem(color)] };
  const shapes = [
    shared<BufferGeometry>("pin", () => new ConeGeometry(0.24, 0.9, 12).rotateX(Math.PI).translate(0, 0.45, 0)),
    shared("pin head", () => new SphereGeometry(0.27, 12, 8).translate(0, 1, 0)),
    shared("arrow", () =>
      new ConeGeometry(0.2, 0.5, 4)
        .rotateX(Math.PI / 2)
        .scale(1, 0.2, 1)
        .translate(0, 0, 0.55),
    ),
  ];
  return { bounds: boxAround(0.6, 0, 1.3), targets: shapes.map((shape) => new Mesh(shape, fillMaterial(color))) };
}

/** A gem with rays. While it is selected, it shows how far it shines. */
function lightParts(light: SceneLight, color: string, isHeld: boolean): Parts {
  const rays = shared("rays", () => {
    const ways = [0, 1, 2].flatMap((axis) => [1, -1].map((way) => new Vector3().setComponent(axis, way)));
    return new BufferGeometry().setFromPoints(
      ways.flatMap((way) => [0.35, 0.6].map((far) => way.clone().setLength(far))),
    );
  });
  const { range = LIGHT_RANGE, angle = SPOT_ANGLE, direction } = light;
  const reach = new LineSegments(
    outlineOf(light.type === "spot" ? "cone" : "sphere"),
    lineMaterial(COLORS.lights, 0.35),
  );
  if (light.type === "spot") {
    reach.scale.set(2 * Math.sin(angle), Math.cos(angle), 2 * Math.sin(angle)).multiplyScalar(range);
    if (direction) reach.quaternion.setFromUnitVectors(DOWN, new Vector3(...direction).normalize());
  } else reach.scale.setScalar(2 * range);
  const extras = [new LineSegments(rays, lineMaterial(color)), ...(isHeld ? [reach] : [])];
  return { bounds: boxAround(0.6, -0.3, 0.3), targets: [gem(color)], extras };
}

function volumeParts({ shape, size }: SceneVolume, color: string): Parts {
  const solid = shared<BufferGeometry>(`solid ${shape}`, () => {
    if (shape === "box") return new BoxGeometry();
    return shape === "sphere" ? new SphereGeometry(0.5, 24, 16) : new CylinderGeometry(0.5, 0.5, 1, 32);
  });
  const edges = new LineSegments(outlineOf(shape), lineMaterial(color));
  const fill = new Mesh(solid, fillMaterial(color, 0.12));
  for (const part of [edges, fill]) part.scale.fromArray(size);
  return {
    bounds: boxAround(size[0], -size[1] / 2, size[1] / 2, size[2]),
    targets: [gem(color), edges],
    extras: [fill],
  };
}

/** A line along its middle, and while it is selected, one along each side of its width. */
function pathParts(ground: Ground, { points, closed, width }: ScenePath, color: string, isHeld: boolean): Parts {
  const corners = (closed ? [...points, points[0]] : points).map((point) => pathPointOf(ground, point));
  const middle = drape(ground, corners);
  const targets = (width && isHeld ? [0, -width / 2, width / 2] : [0]).map((aside) => {
    const strand = new Strand(color);
    const shifted = middle.map((point, at) => {
      const { x, z } = (middle[at + 1] ?? point).clone().sub(middle[at - 1] ?? point);
      return new Vector3(z, 0, -x).setLength(aside).add(point);
    });
    strand.lay(shifted);
    return strand;
  });
  // A bare line is hard to see, and to hit.
  const beads = (width ? [] : corners).map((corner) => {
    const bead = dot(color);
    bead.position.copy(corner);
    bead.scale.setScalar(BEAD_RADIUS);
    return bead;
  });
  return { bounds: new Box3().setFromPoints(middle), targets: [...targets, ...beads] };
}

/** Pairs of points around a shape that is one metre wide. A cone hangs from its tip. */
function outlineOf(shape: SceneVolume["shape"] | "cone"): BufferGeometry {
  return shared(`outline ${shape}`, () => {
    if (shape === "box") return new EdgesGeometry(new BoxGeometry());
    const around = (turns: number, y: number): Vector3 =>
      new Vector3().setFromCylindricalCoords(0.5, 2 * Math.PI * turns, y);
    const ring = (y: number): Vector3[] => Array.from({ length: 96 }, (_, at) => around(Math.ceil(at / 2) / 48, y));
    const quarters = [0, 0.25, 0.5, 0.75];
    const points = {
      sphere: [
        ring(0),
        ring(0).map(({ x, z }) => new Vector3(x, z, 0)),
        ring(0).map(({ x, z }) => new Vector3(0, x, z)),
      ],
      cylinder: [ring(-0.5), ring(0.5), ...quarters.map((turns) => [around(turns, -0.5), around(turns, 0.5)])],
      cone: [ring(-1), ...quarters.map((turns) => [new Vector3(), around(turns, -1)])],
    };
    return new BufferGeometry().setFromPoints(points[shape].flat());
  });
}
