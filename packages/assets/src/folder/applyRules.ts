import {
  type AssetSpace,
  type ModelBounds,
  measureAsset,
  resolveAnchorOffset,
  toEngineUnits,
} from "@jgengine/core/scene/assetSpace";
import type { AssetEntry } from "../assetTypes.js";
import type { BoxFit } from "../gltf/fitBoxes.js";
import type { ImportRule } from "../importSpec.js";
import type { FileFacts } from "./inspectFile.js";

type Rule = Partial<ImportRule>;

/** Later rules win, field by field, and within `space` too. */
export function mergeRules(rules: readonly ImportRule[]): Rule {
  const spaces = rules.flatMap(({ space }) => space ?? []);
  return Object.assign({}, ...rules, spaces.length > 0 && { space: Object.assign({}, ...spaces) });
}

/** The fit that a rule asks for, in the units of its file. */
export function fitOf({ boxes, space }: Rule): Required<BoxFit> | undefined {
  if (boxes === undefined || Array.isArray(boxes)) return undefined;
  const { cellSize = 0.25, skipNodes = [], maxLedge = 0 } = boxes === "fit" ? {} : (boxes as BoxFit);
  const unit = toEngineUnits(1, space);
  return { cellSize: cellSize / unit, skipNodes, maxLedge: maxLedge / unit };
}

/** What a file and its rules say of its entry. */
export function detailsOf(
  { bounds, boxes: fitted, clips = [], copyright }: FileFacts,
  rule: Rule,
): Partial<AssetEntry> {
  const { id, license, credit = copyright, source, space } = rule;
  const model = bounds && {
    space,
    dims: measureAsset(bounds, space),
    boxes: Array.isArray(rule.boxes) ? rule.boxes : fitted?.map((box) => asDrawn(box, bounds, space)),
  };
  const details = { id, ...model, clips: clips.length > 0 ? clips : undefined, license, credit, source };
  return Object.fromEntries(Object.entries(details).filter(([, value]) => value !== undefined));
}

/** A box of a model's file, in metres from where the model is drawn. */
function asDrawn(box: ModelBounds, whole: ModelBounds, space: AssetSpace = {}): ModelBounds {
  const { footprint, center, minY, maxY } = measureAsset(box, { units: space.units, facing: space.facing });
  const [x, y, z] = resolveAnchorOffset(space, whole);
  const round = (metres: number): number => Math.round(metres * 1000) / 1000 + 0;
  const corner = (side: number, height: number): ModelBounds["min"] => [
    round(x + center.x + side * footprint.w),
    round(y + height),
    round(z + center.z + side * footprint.d),
  ];
  return { min: corner(-0.5, minY), max: corner(0.5, maxY) };
}
