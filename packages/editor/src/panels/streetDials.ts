import type { StreetNetworkRules } from "@jgengine/core/world/city";
import type { FieldSpec } from "./fields/fieldSpec.js";

type Dial = Omit<FieldSpec, "key">;

const share = (label: string, hint: string): Dial => ({ label, hint, type: "number", slider: [0, 1], step: 0.05 });
const metres = (label: string, least: number, most: number, step: number): Dial => ({
  label: `${label} (m)`,
  type: "number",
  slider: [least, most],
  step,
});

/** A control for each rule of a street network. */
export const STREET_DIALS: Readonly<Record<keyof StreetNetworkRules, Dial>> = {
  seed: { label: "Seed", type: "text" },
  center: { label: "Centre", type: "numbers", parts: ["X", "Z"] },
  size: { label: "Size (m)", type: "numbers", parts: ["X", "Z"], keys: ["w", "d"], step: 10 },
  blockSize: metres("Block", 50, 300, 5),
  winding: share("Winding", "How far junctions stray from a square grid"),
  compactness: share("Compactness", "The share of side streets that are kept"),
  residentialBranches: share("Dead ends", "The share of dropped streets that stay as dead ends"),
  outline: share("Outline", "From a rectangle to an oval"),
  arterialEvery: { label: "Arterial every", type: "number", slider: [1, 8] },
  streetWidth: metres("Street", 4, 20, 0.5),
  arterialWidth: metres("Arterial", 4, 30, 0.5),
  sidewalkWidth: metres("Sidewalk", 0, 5, 0.25),
  elevation: metres("Elevation", 0, 100, 1),
  maxGrade: { label: "Steepest grade", type: "number", slider: [0, 0.3], step: 0.01 },
};
