import { DataTexture, FloatType, RGBAFormat } from "three";
import { EXRExporter } from "three/addons/exporters/EXRExporter.js";

const flat = (texel) => Array.from({ length: 64 * 32 }, () => texel).flat();
const square = (color, side) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"><path d="M0 0H99V99H0" fill="${color}"/></svg>`;
const green = new DataTexture(new Float32Array(flat([0, 1, 0, 1])), 64, 32, RGBAFormat, FloatType);

/** Plain skies, by their paths. */
export const SKY_FILES = {
  "/red.hdr": new Blob(["#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n", new Uint8Array(flat([128, 0, 0, 129]))]),
  "/green.exr": await new EXRExporter().parse(green),
  "/blue.svg": square("#00f", 16),
  // A red panorama, of which the quarter around -X is blue.
  "/quarter.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="32"><path d="M0 0H64V32H0" fill="#00f"/><path d="M8 0H56V32H8" fill="#f00"/></svg>`,
};
