import { checkChoice, checkList, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { freezeValue } from "../../codec/plainValue.js";
import {
  type BuildingKitSlot,
  type BuildingPartKind,
  type BuildingVariantCounts,
  PART_KINDS,
} from "./buildingTypes.js";

/** How a model meets its part's box: filling it, as large as fits inside it, as small as covers it, or at its own size. */
export type BuildingKitFit = "stretch" | "contain" | "cover" | "native";

/** One model for a kind of part. */
export interface BuildingKitPart {
  /** A URL, or an id of the game's `assets`. Core loads nothing. */
  readonly model: string;
  /** Defaults to `"stretch"`. */
  readonly fit?: BuildingKitFit;
  /** Turns the model before it is fitted, for one that does not face +Z. */
  readonly rotationY?: number;
}

/** A model, or one with its fit. */
export type BuildingKitPartInput = string | BuildingKitPart;

/** A kit as it is written. */
export interface BuildingKitInput {
  readonly id: string;
  /** The variants of each kind. A kind that is left out is drawn as blocks. */
  readonly parts: Readonly<Partial<Record<BuildingPartKind, readonly BuildingKitPartInput[]>>>;
  /** Kinds that are not drawn at all. */
  readonly omit?: readonly BuildingPartKind[];
}

/** Models for the parts of generated buildings, as plain data. */
export interface BuildingKit {
  readonly id: string;
  readonly parts: Readonly<Partial<Record<BuildingPartKind, readonly BuildingKitPart[]>>>;
  readonly omit: readonly BuildingPartKind[];
}

/** How to draw one part. */
export type BuildingKitBinding =
  | { readonly type: "model"; readonly part: BuildingKitPart; readonly fit: BuildingKitFit }
  | { readonly type: "box" }
  | { readonly type: "omit" };

/**
 * Checks a kit. An unknown kind, an empty list, or a kind that is both bound and omitted throws, with its path.
 * @capability Dress generated buildings in my own models
 */
export function defineBuildingKit(input: BuildingKitInput): BuildingKit {
  checkOptions("defineBuildingKit", input, ["id", "parts", "omit"]);
  const label = `Building kit "${checkString("A building kit's id", input.id)}"`;
  checkOptions(`${label}: parts`, input.parts, PART_KINDS);
  const omit = checkList(`${label}: omit`, input.omit ?? []).map((kind) =>
    checkChoice(`${label}: each of omit`, kind, PART_KINDS),
  );
  const parts = Object.entries(input.parts).map(([kind, variants]) => {
    const path = `${label}: parts.${kind}`;
    if (omit.includes(kind as BuildingPartKind)) throw new Error(`${path} is also in omit.`);
    return [kind, checkList(path, variants, 1).map((variant, index) => checkPart(`${path}[${index}]`, variant))];
  });
  return freezeValue({ id: input.id, parts: Object.fromEntries(parts), omit }, label);
}

/** How a kit, or the lack of one, draws a part. The slot's variant wraps round the kit's list. */
export function resolveBuildingKitPart(
  kit: BuildingKit | undefined,
  kind: BuildingPartKind,
  slot?: BuildingKitSlot,
): BuildingKitBinding {
  if (kit?.omit.includes(kind)) return { type: "omit" };
  const variants = kit?.parts[kind];
  if (!variants) return { type: "box" };
  const part = variants[Math.abs(Math.trunc(slot?.variant ?? 0)) % variants.length];
  return { type: "model", part, fit: part.fit ?? "stretch" };
}

/** How many models a kit has of each kind, for a building's `variants`, so that each is as likely as another. */
export function buildingKitVariantCounts(kit: BuildingKit): Partial<BuildingVariantCounts> {
  return Object.fromEntries(Object.entries(kit.parts).map(([kind, variants]) => [kind, variants.length]));
}

function checkPart(path: string, variant: BuildingKitPartInput): BuildingKitPart {
  const part = typeof variant === "string" ? { model: variant } : variant;
  checkOptions(path, part, ["model", "fit", "rotationY"]);
  if (checkString(`${path}.model`, part.model) === "") throw new TypeError(`${path} names no model.`);
  checkChoice(`${path}.fit`, part.fit ?? "stretch", ["stretch", "contain", "cover", "native"]);
  checkNumber(`${path}.rotationY`, part.rotationY ?? 0);
  return part;
}
