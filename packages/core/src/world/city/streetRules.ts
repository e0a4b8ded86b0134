import { checkNumber, checkOptions, checkSeed, checkWhole } from "../../base/checkOptions.js";
import { checkPlanPoint } from "../plan/planGeometry.js";
import type { StreetNetworkRules } from "./streetTypes.js";

/** The longest side of a city, in metres. */
const MAX_CITY_METRES = 1500;

/** Fills in a network's rules. A wrong or unknown one throws, under `label`. */
export function resolveStreetRules(
  label: string,
  rules: StreetNetworkRules,
  others: readonly string[] = [],
): Required<StreetNetworkRules> {
  const number = (name: keyof StreetNetworkRules, usual: number, least: number, most: number): number =>
    checkNumber(`${label}: ${name}`, rules?.[name] ?? Math.min(usual, most), least, most);
  const blockSize = number("blockSize", 80, 50, 300);
  const size = rules?.size ?? {
    w: Math.min(6 * blockSize, MAX_CITY_METRES),
    d: Math.min(6 * blockSize, MAX_CITY_METRES),
  };
  checkOptions(`${label}: size`, size, ["w", "d"]);
  const [w, d] = (["w", "d"] as const).map((side) =>
    checkNumber(`${label}: size.${side}`, size[side], 2 * blockSize, MAX_CITY_METRES),
  );
  const resolved = {
    seed: rules?.seed ?? "city",
    center: checkPlanPoint(`${label}: center`, rules?.center ?? [0, 0]),
    size: { w, d },
    blockSize,
    winding: number("winding", 0.5, 0, 1),
    compactness: number("compactness", 0.7, 0, 1),
    residentialBranches: number("residentialBranches", 0.4, 0, 1),
    outline: number("outline", 0.3, 0, 1),
    arterialEvery: checkWhole(`${label}: arterialEvery`, rules?.arterialEvery ?? 3, 1),
    streetWidth: number("streetWidth", 9, 4, blockSize / 5),
    arterialWidth: number("arterialWidth", 14, 4, blockSize / 5),
    sidewalkWidth: number("sidewalkWidth", 2.5, 0, 5),
    elevation: number("elevation", 3, 0, 100),
    maxGrade: number("maxGrade", 0.08, 0, 0.3),
  };
  checkOptions(label, rules, [...Object.keys(resolved), ...others]);
  checkSeed(label, rules.seed);
  return resolved;
}
