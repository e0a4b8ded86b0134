import type { Vec3 } from "@jgengine/core";
import type { Kind } from "../../rules/catalog.js";
import { type Painter, shade } from "./painter.js";

const [PLASTER, TIMBER, STONE, DARK, GLOW] = ["#fbf0d9", "#a9744a", "#cfcabd", "#4a3a34", "#ffd76a"];
const SHADOW = "#1c3a2a2e";

/** Each building about the middle of its base, with its builder's colour on roofs and flags. */
export const BUILDING_ART: Readonly<Record<Kind, (paint: Painter, color: string) => void>> = {
  cottage(paint, color) {
    paint.tile(SHADOW, -0.3, -0.36, 0.78, 0.68);
    paint.box(PLASTER, [0, 0, 0], 0.62, 0.38, 0.52);
    paint.panel(DARK, "left", [-0.12, 0, 0.26], 0.14, 0.25);
    paint.panel(GLOW, "left", [0.14, 0.13, 0.26], 0.13, 0.13);
    paint.panel(GLOW, "right", [0.31, 0.15, 0], 0.15, 0.14);
    paint.roof(color, PLASTER, [0, 0.38, 0], 0.62, 0.32, 0.52);
    paint.box("#b9705a", [-0.16, 0.62, 0.06], 0.1, 0.2);
  },
  field(paint) {
    paint.box("#9c7040", [0, 0, 0], 0.9, 0.03);
    for (const z of [-0.33, -0.11, 0.11, 0.33]) {
      paint.box("#edc24f", [0, 0.03, z], 0.82, 0.1, 0.12);
      for (let x = -0.36; x < 0.4; x += 0.09) paint.line("#ffe58f", 1.2, [x, 0.11, z], [x + 0.02, 0.2, z]);
    }
  },
  lumber(paint, color) {
    paint.tile("#b99a66", -0.44, -0.44, 0.88);
    paint.box(TIMBER, [-0.04, 0, -0.14], 0.66, 0.34, 0.42);
    paint.panel(DARK, "left", [-0.04, 0, 0.07], 0.34, 0.26);
    paint.roof(color, TIMBER, [-0.04, 0.34, -0.14], 0.66, 0.22, 0.42);
    for (const [y, z] of [
      [0.05, 0.26],
      [0.05, 0.38],
      [0.15, 0.32],
    ]) {
      paint.line("#7d5433", 4.6, [-0.12, y, z], [0.34, y, z]);
      paint.disc("#f0d3a0", [0.35, y, z], 2.2);
    }
  },
  fishery(paint, color) {
    paint.box("#b98d5c", [0, 0, 0], 0.86, 0.08);
    paint.box("#dcebee", [-0.1, 0.08, -0.12], 0.5, 0.32, 0.44);
    paint.panel(DARK, "left", [-0.1, 0.08, 0.1], 0.15, 0.23);
    paint.roof(color, "#dcebee", [-0.1, 0.4, -0.12], 0.5, 0.24, 0.44);
    paint.line(DARK, 1.2, [0.36, 0.08, -0.2], [0.36, 0.42, -0.2], [0.36, 0.42, 0.34], [0.36, 0.08, 0.34]);
    for (const z of [-0.06, 0.07, 0.2]) paint.disc("#8fc4de", [0.36, 0.31, z], 1.6, 2.2);
    paint.box("#8a5c38", [-0.24, 0.08, 0.3], 0.14, 0.14);
  },
  windmill(paint, color) {
    paint.tile(SHADOW, -0.28, -0.4, 0.78, 0.72);
    paint.taper(PLASTER, [0, 0, 0], 0.58, 0.95, 0.36);
    paint.panel(DARK, "left", [0, 0, 0.29], 0.15, 0.24);
    paint.panel(GLOW, "right", [0.24, 0.42, 0], 0.1, 0.14);
    paint.taper(color, [0, 0.95, 0], 0.48, 0.36);
  },
  mine(paint, color) {
    paint.taper("#a9a9ad", [-0.04, 0, -0.06], 0.86, 0.62, 0.36);
    paint.box(TIMBER, [-0.04, 0, 0.28], 0.42, 0.38, 0.2);
    paint.panel("#2b2226", "left", [-0.04, 0, 0.38], 0.28, 0.3);
    paint.box("#5d5560", [0.33, 0.03, 0.38], 0.2, 0.12);
    paint.taper("#ffd23f", [0.33, 0.15, 0.38], 0.17, 0.11);
    flag(paint, color, [-0.04, 0.62, -0.06]);
  },
  market(paint, color) {
    paint.box("#e3d3ae", [0, 0, 0], 1.86, 0.04);
    paint.box(PLASTER, [-0.1, 0.04, -0.52], 1.4, 0.56, 0.62);
    for (const x of [-0.55, -0.1, 0.35]) paint.panel(DARK, "left", [x, 0.04, -0.21], 0.24, 0.36);
    paint.roof(color, PLASTER, [-0.1, 0.6, -0.52], 1.4, 0.36, 0.62);
    flag(paint, GLOW, [-0.1, 0.96, -0.52]);
    for (const [x, awning] of [
      [-0.6, "#e8604c"],
      [0, "#ffcd4d"],
      [0.6, "#4fb3a5"],
    ] as const) {
      paint.box(TIMBER, [x, 0.04, 0.55], 0.36, 0.14);
      for (const dx of [-0.17, 0.17]) paint.line(DARK, 1, [x + dx, 0.18, 0.72], [x + dx, 0.4, 0.72]);
      paint.taper(awning, [x, 0.38, 0.55], 0.48, 0.2);
    }
  },
  lighthouse(paint, color) {
    paint.box(STONE, [0, 0, 0], 0.74, 0.12);
    for (let band = 0; band < 4; band++) {
      paint.taper(
        band % 2 ? color : "#fffaf0",
        [0, 0.12 + band * 0.34, 0],
        0.52 - band * 0.05,
        0.34,
        0.47 - band * 0.05,
      );
    }
    paint.panel(DARK, "left", [0, 0.12, 0.26], 0.13, 0.22);
    paint.box(DARK, [0, 1.48, 0], 0.44, 0.05);
    for (const radius of [20, 13]) paint.disc("#fff3b040", [0, 1.66, 0], radius);
    paint.box("#ffe680", [0, 1.53, 0], 0.24, 0.24);
    paint.taper(color, [0, 1.77, 0], 0.38, 0.22);
  },
  castle(paint, color) {
    const tower = (x: number, z: number, width: number, height: number, y = 0): void => {
      paint.box(STONE, [x, y, z], width, height);
      paint.panel(DARK, "left", [x, y + height - 0.3, z + width / 2], 0.08, 0.17);
      paint.panel(GLOW, "right", [x + width / 2, y + height - 0.3, z], 0.08, 0.17);
      paint.taper(color, [x, y + height, z], width + 0.12, width + 0.1);
    };
    paint.tile(SHADOW, -0.9, -1, 2, 1.95);
    tower(-0.68, -0.68, 0.42, 1);
    paint.box("#bdb8ab", [0, 0, 0], 1.5, 0.56);
    paint.panel(DARK, "left", [0, 0, 0.75], 0.34, 0.4);
    tower(0, 0, 0.7, 0.85, 0.56);
    flag(paint, GLOW, [0, 2.18, 0]);
    for (const at of [-0.3, 0, 0.3]) {
      paint.box(STONE, [at, 0.56, 0.69], 0.13, 0.1);
      paint.box(STONE, [0.69, 0.56, at], 0.13, 0.1);
    }
    for (const [x, z] of [
      [0.68, -0.68],
      [-0.68, 0.68],
      [0.68, 0.68],
    ])
      tower(x, z, 0.42, 0.86);
  },
};

/** What moves, and so is not part of a building's sprite. */
export function drawMotion(paint: Painter, kind: Kind, x: number, z: number, seconds: number): void {
  if (kind === "windmill") {
    for (let sail = 0; sail < 4; sail++) {
      const angle = seconds * 0.9 + x + (sail * Math.PI) / 2;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const at = (out: number, aside: number): Vec3 => [
        x + out * cos - aside * sin,
        0.88 + out * sin + aside * cos,
        z + 0.3,
      ];
      paint.face("#fffdf5", at(0.14, 0), at(0.64, 0), at(0.64, 0.17), at(0.14, 0.13));
      paint.line(shade(TIMBER, 0.7), 1.4, at(0, 0), at(0.66, 0));
    }
  }
  if (kind === "cottage") {
    for (const lag of [0, 0.5]) {
      const age = (seconds * 0.3 + Math.abs(x * 0.37 + z * 0.61) + lag) % 1;
      paint.disc(
        `rgb(255 255 255 / ${0.6 * (1 - age)})`,
        [x - 0.16 + age * 0.15, 0.88 + age * 0.5, z + 0.06],
        1.5 + age * 3,
      );
    }
  }
}

function flag(paint: Painter, color: string, [x, y, z]: Vec3): void {
  paint.line(DARK, 1, [x, y, z], [x, y + 0.36, z]);
  paint.face(color, [x, y + 0.36, z], [x + 0.17, y + 0.28, z - 0.17], [x, y + 0.19, z]);
}
