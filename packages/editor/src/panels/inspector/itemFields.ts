import type { SceneEntry } from "@jgengine/core/scene";
import type { FieldSpec } from "../fields/fieldSpec.js";

const POSITION: FieldSpec = { key: "position", label: "Position", type: "numbers", isRequired: true, step: 0.5 };
const TURN: FieldSpec = { key: "rotationY", label: "Turn", type: "number", isAngle: true, usual: 0, step: 15 };
const KIND: FieldSpec = { key: "kind", label: "Kind", type: "text", isRequired: true };
const GROUNDED: FieldSpec = { key: "grounded", label: "On the ground", type: "flag", hint: "Y counts from the ground" };

const SPOT: readonly FieldSpec[] = [
  { key: "direction", label: "Direction", type: "numbers", usual: [0, -1, 0], step: 0.1 },
  { key: "angle", label: "Cone", type: "number", isAngle: true, usual: 0.6, slider: [1, 89] },
  { key: "penumbra", label: "Soft edge", type: "number", usual: 0.4, slider: [0, 1], step: 0.05 },
];

const OWN: Readonly<Record<SceneEntry["section"], readonly FieldSpec[]>> = {
  objects: [
    { key: "catalogId", label: "Asset", type: "text", isRequired: true },
    POSITION,
    TURN,
    { key: "scale", label: "Scale", type: "number", usual: 1, step: 0.1 },
    GROUNDED,
  ],
  markers: [KIND, POSITION, TURN, GROUNDED],
  lights: [
    { key: "type", label: "Type", type: "choice", options: ["point", "spot"], usual: "point" },
    POSITION,
    { key: "color", label: "Colour", type: "color", usual: "#ffffff" },
    { key: "intensity", label: "Intensity (cd)", type: "number", usual: 20, slider: [0, 200] },
    { key: "range", label: "Range (m)", type: "number", usual: 15, slider: [1, 100] },
  ],
  volumes: [
    KIND,
    { key: "shape", label: "Shape", type: "choice", options: ["box", "sphere", "cylinder"], isRequired: true },
    POSITION,
    TURN,
    { key: "size", label: "Size (m)", type: "numbers", isRequired: true, step: 0.5 },
  ],
  paths: [
    KIND,
    { key: "width", label: "Width (m)", type: "number", step: 0.5 },
    { key: "closed", label: "Closed", type: "flag" },
  ],
};

const NAME: FieldSpec = { key: "label", label: "Name", type: "text" };
const LAST: readonly FieldSpec[] = [
  { key: "parent", label: "Parent", type: "text", hint: "The id of the item that it moves with" },
  { key: "locked", label: "Locked", type: "flag" },
  { key: "hidden", label: "Hidden", type: "flag", hint: "In the editor only" },
  { key: "meta", label: "Data (JSON)", type: "json", hint: "The game's own. Ctrl+Enter applies it" },
];

function fieldsOf({ section, item }: SceneEntry): readonly FieldSpec[] {
  return section === "lights" && item.type === "spot" ? [...OWN.lights, ...SPOT] : OWN[section];
}

/** The fields that some items all have. */
export function sharedFields(entries: readonly SceneEntry[]): FieldSpec[] {
  const own = fieldsOf(entries[0]).filter((spec) => entries.every((entry) => fieldsOf(entry).includes(spec)));
  return [NAME, ...own, ...LAST];
}
