import type { Vec3 } from "@jgengine/core";
import { checkNumber, checkOptions } from "@jgengine/core/host";
import { checkColor, checkOptional, checkVec3 } from "../checks.js";

/** One coloured primitive of a model. */
export interface ModelPart {
  /** A `rock` is a coarse sphere, a `gem` has eight faces, and a `prism` is a roof with its ridge along Z. */
  readonly shape: "box" | "sphere" | "rock" | "gem" | "cylinder" | "cone" | "pyramid" | "prism";
  /** Width, height and depth in metres. */
  readonly size: Vec3;
  /** Where its middle is. Without it, the part stands on the model's origin. */
  readonly position?: Vec3;
  /** Radians about X, Y and Z. */
  readonly rotation?: Vec3;
  /** `#rgb` or `#rrggbb`. */
  readonly color: string;
  /** Shows its full colour whatever the light, as a flame does. */
  readonly glow?: boolean;
}

/** How one kind looks. It stands on its origin and faces +Z. All of a kind are drawn in one call. */
export interface Model {
  readonly parts: readonly ModelPart[];
  /** Defaults to true. */
  readonly castShadow?: boolean;
  /** Each instance is larger or smaller by up to this share, from 0 to 0.9, alike for every player. */
  readonly sizeVariation?: number;
  /** The height in metres of the hop with which it walks. */
  readonly bob?: number;
  /** How long it takes to spring up when it appears, and to shake when an object's state changes. */
  readonly springSeconds?: number;
}

const SHAPES: readonly ModelPart["shape"][] = ["box", "sphere", "rock", "gem", "cylinder", "cone", "pyramid", "prism"];

export function checkModel(name: string, model: Model): Model {
  checkOptions(name, model, ["parts", "castShadow", "sizeVariation", "bob", "springSeconds"]);
  if (!Array.isArray(model.parts) || model.parts.length === 0) throw new TypeError(`${name}.parts must list a part.`);
  for (const [index, part] of model.parts.entries()) checkPart(`${name}.parts[${index}]`, part);
  checkOptional(`${name}.castShadow`, model.castShadow, "boolean");
  checkNumber(`${name}.sizeVariation`, model.sizeVariation ?? 0, 0, 0.9);
  checkNumber(`${name}.bob`, model.bob ?? 0, 0);
  checkNumber(`${name}.springSeconds`, model.springSeconds ?? 0, 0);
  return model;
}

function checkPart(name: string, part: ModelPart): void {
  checkOptions(name, part, ["shape", "size", "position", "rotation", "color", "glow"]);
  if (!SHAPES.includes(part.shape)) {
    throw new TypeError(`${name}.shape must be one of ${SHAPES.join(", ")}, not ${JSON.stringify(part.shape)}.`);
  }
  checkVec3(`${name}.size`, part.size, 0.001);
  checkVec3(`${name}.position`, part.position ?? [0, 0, 0]);
  checkVec3(`${name}.rotation`, part.rotation ?? [0, 0, 0]);
  checkColor(`${name}.color`, part.color);
  checkOptional(`${name}.glow`, part.glow, "boolean");
}
