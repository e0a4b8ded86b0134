// The map is isometric: x runs down to the right, z down to the left, and y up. One unit is one cell.

import type { Vec3 } from "@jgengine/core";

/** Half a cell's width and height on the screen at a zoom of 1, and the height of one unit of y. */
export const HALF_WIDTH = 32;
export const HALF_HEIGHT = 16;
const RISE = 36;

export function project([x, y, z]: Vec3): [number, number] {
  return [(x - z) * HALF_WIDTH, (x + z) * HALF_HEIGHT - y * RISE];
}

/** A colour such as `#aabbcc`, made lighter or darker. */
export function shade(color: string, factor: number): string {
  const channel = (at: number): number => Math.round(Number.parseInt(color.slice(at, at + 2), 16) * factor);
  return `rgb(${channel(1)} ${channel(3)} ${channel(5)})`;
}

/** The two walls that face the viewer, with the sun on the left. */
const [LEFT, RIGHT] = [0.96, 0.76];

/** Draws simple solids. There is no depth test, so draw from the back. Boxes are given by the middle of their base. */
export class Painter {
  constructor(readonly pen: CanvasRenderingContext2D) {}

  face(color: string, ...points: Vec3[]): void {
    this.trace(points);
    this.pen.fillStyle = color;
    this.pen.fill();
  }

  line(color: string, width: number, ...points: Vec3[]): void {
    this.trace(points);
    Object.assign(this.pen, { strokeStyle: color, lineWidth: width, lineCap: "round", lineJoin: "round" });
    this.pen.stroke();
  }

  /** A level rectangle, from its first corner. */
  tile(color: string, x: number, z: number, width = 1, depth = width, y = 0): void {
    this.face(color, [x, y, z], [x + width, y, z], [x + width, y, z + depth], [x, y, z + depth]);
  }

  outline(color: string, lineWidth: number, x: number, z: number, side: number): void {
    this.line(color, lineWidth, [x, 0, z], [x + side, 0, z], [x + side, 0, z + side], [x, 0, z + side], [x, 0, z]);
  }

  /** An upright rectangle on a wall that faces left, or right, from the middle of its lower edge. */
  panel(color: string, facing: "left" | "right", [x, y, z]: Vec3, width: number, height: number): void {
    const [dx, dz] = facing === "left" ? [width / 2, 0] : [0, width / 2];
    const top = y + height;
    this.face(color, [x - dx, y, z - dz], [x + dx, y, z + dz], [x + dx, top, z + dz], [x - dx, top, z - dz]);
  }

  box(color: string, [x, y, z]: Vec3, width: number, height: number, depth = width): void {
    this.panel(shade(color, LEFT), "left", [x, y, z + depth / 2], width, height);
    this.panel(shade(color, RIGHT), "right", [x + width / 2, y, z], depth, height);
    this.tile(shade(color, 1.06), x - width / 2, z - depth / 2, width, depth, y + height);
  }

  /** A pitched roof whose ridge runs along x, over a gable of the wall's colour. */
  roof(color: string, wall: string, [x, y, z]: Vec3, width: number, height: number, depth = width): void {
    const [end, top] = [x + width / 2, y + height];
    const [x0, x1, z0, z1, low] = [
      x - width / 2 - 0.05,
      end + 0.05,
      z - depth / 2 - 0.06,
      z + depth / 2 + 0.06,
      y - 0.04,
    ];
    this.face(shade(color, 0.7), [x0, low, z0], [x1, low, z0], [x1, top, z], [x0, top, z]);
    this.face(shade(wall, RIGHT), [end, y, z - depth / 2], [end, top - 0.03, z], [end, y, z + depth / 2]);
    this.face(color, [x0, low, z1], [x1, low, z1], [x1, top, z], [x0, top, z]);
    this.line(shade(color, 0.72), 1.2, [x1, low, z0], [x1, top, z], [x1, low, z1]);
    this.line(shade(color, 1.15), 1, [x0, top, z], [x1, top, z]);
  }

  /** A tapering square tower, or with a `topWidth` of 0 a pyramid. */
  taper(color: string, [x, y, z]: Vec3, width: number, height: number, topWidth = 0): void {
    const [a, b, top] = [width / 2, topWidth / 2, y + height];
    this.face(shade(color, LEFT), [x - a, y, z + a], [x + a, y, z + a], [x + b, top, z + b], [x - b, top, z + b]);
    this.face(shade(color, RIGHT), [x + a, y, z + a], [x + a, y, z - a], [x + b, top, z - b], [x + b, top, z + b]);
    this.tile(shade(color, 1.1), x - b, z - b, topWidth, topWidth, top);
  }

  /** A disc that faces the viewer. Its radius is in pixels, and `squash` flattens it. */
  disc(color: string, at: Vec3, radius: number, squash = 1): void {
    this.pen.beginPath();
    this.pen.ellipse(...project(at), radius, radius * squash, 0, 0, 2 * Math.PI);
    this.pen.fillStyle = color;
    this.pen.fill();
  }

  label(text: string, color: string, at: Vec3, size: number): void {
    const { pen } = this;
    Object.assign(pen, { font: `800 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    Object.assign(pen, { strokeStyle: "#20323bd9", lineWidth: size / 3.5, lineJoin: "round", fillStyle: color });
    pen.strokeText(text, ...project(at));
    pen.fillText(text, ...project(at));
  }

  private trace(points: readonly Vec3[]): void {
    this.pen.beginPath();
    for (const point of points) this.pen.lineTo(...project(point));
  }
}
