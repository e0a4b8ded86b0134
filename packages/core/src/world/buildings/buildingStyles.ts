import type { BuildingConfig, BuildingProbabilities, BuildingStyle } from "./buildingTypes.js";

/** The style of a building that names none. */
export const DEFAULT_BUILDING_STYLE: BuildingStyle = "generic";

/** A building picks one of its style's `walls`, and one of its `accents`. */
interface Style {
  readonly walls: readonly string[];
  readonly accents: readonly string[];
  readonly colors: { readonly trim: string; readonly glass: string; readonly roof: string };
  readonly roof: BuildingConfig["roof"];
  readonly chances: Partial<BuildingProbabilities>;
}

export const USUAL_CHANCES: BuildingProbabilities = {
  window: 0.85,
  storefront: 0.7,
  awning: 0.5,
  storeSign: 0.5,
  balcony: 0.1,
  airConditioner: 0.08,
  clothesline: 0.04,
  roofProp: 0.2,
};
const BARE = { balcony: 0, airConditioner: 0, clothesline: 0 };

export const STYLES: Readonly<Record<BuildingStyle, Style>> = {
  generic: {
    walls: ["#c9b8a3", "#b5735a", "#d9d2c5", "#9aa5ad", "#c79a6b"],
    accents: ["#b8433a", "#2f6f6a", "#d9a441"],
    colors: { trim: "#ece6da", glass: "#46617a", roof: "#6b6c70" },
    roof: "flat",
    chances: {},
  },
  capital: {
    walls: ["#e6dfd0", "#d8cdb6", "#cfd3d6"],
    accents: ["#27406b", "#7b2230"],
    colors: { trim: "#f6f2e8", glass: "#39526b", roof: "#5c7f78" },
    roof: "flat",
    chances: { ...BARE, window: 1, balcony: 0.15, storeSign: 0.2, roofProp: 0.05 },
  },
  village: {
    walls: ["#efe3c8", "#e3c9a0", "#dcd6c3"],
    accents: ["#4f7a4a", "#a24a36"],
    colors: { trim: "#6b4a32", glass: "#54707f", roof: "#a4503a" },
    roof: "gable",
    chances: { ...BARE, window: 0.7, storefront: 0.2, clothesline: 0.08 },
  },
  desert: {
    walls: ["#dcb98a", "#d2a574", "#e6cba3"],
    accents: ["#2c7f94", "#b5532f"],
    colors: { trim: "#b98a5a", glass: "#3d3630", roof: "#c8a06f" },
    roof: "flat",
    chances: { window: 0.55, awning: 0.85, clothesline: 0.15, airConditioner: 0.03 },
  },
  industrial: {
    walls: ["#8a8f93", "#8b5a47", "#6f7b80"],
    accents: ["#d8a21d", "#b3472c"],
    colors: { trim: "#4c5155", glass: "#7f979c", roof: "#55595c" },
    roof: "flat",
    chances: { ...BARE, window: 0.5, storefront: 0.3, awning: 0, airConditioner: 0.25, roofProp: 0.45 },
  },
  coastal: {
    walls: ["#f3f1ea", "#bfdde4", "#f2d9a6", "#eebcb0"],
    accents: ["#1f6fa8", "#e0654a"],
    colors: { trim: "#ffffff", glass: "#4b86a6", roof: "#3f6f96" },
    roof: "gable",
    chances: { balcony: 0.35, awning: 0.8, airConditioner: 0 },
  },
  neon: {
    walls: ["#2b2d42", "#342a45", "#22333b"],
    accents: ["#ff3ea5", "#25e5ff", "#b6ff3e"],
    colors: { trim: "#16171f", glass: "#7fd4ff", roof: "#1b1c26" },
    roof: "flat",
    chances: { storefront: 1, storeSign: 1, awning: 0.2, airConditioner: 0.25, roofProp: 0.4 },
  },
  ruin: {
    walls: ["#8c867a", "#7a6f62", "#6f7568"],
    accents: ["#6b4535", "#55603f"],
    colors: { trim: "#5a554c", glass: "#17171a", roof: "#4a4740" },
    roof: "flat",
    chances: { ...BARE, window: 0.6, storefront: 0.4, awning: 0.1, storeSign: 0.1, roofProp: 0.35 },
  },
  frontier: {
    walls: ["#9a6f48", "#b08a5e", "#7d5a3e"],
    accents: ["#8c2f26", "#d9c48f"],
    colors: { trim: "#4f3826", glass: "#4d5a5e", roof: "#5e4a3a" },
    roof: "gable",
    chances: { ...BARE, window: 0.6, awning: 1, storeSign: 0.7, balcony: 0.3 },
  },
  aerial: {
    walls: ["#eef3f6", "#d5e2ea"],
    accents: ["#f0b429", "#3aa6d0"],
    colors: { trim: "#ffffff", glass: "#6db7dd", roof: "#c3d2db" },
    roof: "flat",
    chances: { ...BARE, window: 1, awning: 0.1, balcony: 0.3, roofProp: 0.3 },
  },
};
