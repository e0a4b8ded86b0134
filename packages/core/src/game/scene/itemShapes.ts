import { checkPath } from "../../world/environment/groundEdits.js";
import { SceneFault } from "./sceneFault.js";
import type {
  SceneItemSection,
  SceneItems,
  SceneLight,
  SceneMarker,
  ScenePath,
  ScenePlacement,
  SceneVolume,
} from "./sceneItems.js";
import {
  checked,
  choice,
  color,
  data,
  direction,
  flag,
  forbid,
  list,
  name,
  number,
  record,
  type Shape,
  text,
  unless,
  unlessEmpty,
  vector,
} from "./shapes.js";

const off = unless(false, flag);
const rotationY = unless(0, number());
const FIRST = { id: name, label: unless("", text(0, 1000)) };
const LAST = { parent: name, locked: off, hidden: off, meta: unlessEmpty(data) };

function checkLight(light: SceneLight): void {
  if (light.type !== "spot") forbid(light, ["direction", "angle", "penumbra"], 'is only for a light of type "spot".');
}

function checkVolume({ shape, size: [x, y, z] }: SceneVolume): void {
  if (shape === "box" || (x === z && (shape === "cylinder" || x === y))) return;
  const axes = shape === "sphere" ? "X, Y and Z" : "X and Z";
  throw new SceneFault(`must have the same ${axes} for a ${shape}.`, "bad-value", ["size"]);
}

function checkRoad({ kind, points }: ScenePath): void {
  if (kind === "road")
    checked(
      () =>
        checkPath(
          "a road",
          points.map(([x, , z]) => [x, z]),
        ),
      "cannot be laid. ",
    );
}

/** The shape of an item in each section. The order of the fields is that of the text. */
export const ITEM_SHAPES: { readonly [S in SceneItemSection]: Shape<SceneItems[S]> } = {
  objects: record<ScenePlacement>(
    {
      ...FIRST,
      catalogId: name,
      position: vector,
      rotationY,
      scale: unless(1, number(0.001, 1000)),
      grounded: off,
      ...LAST,
    },
    ["id", "catalogId", "position"],
  ),
  markers: record<SceneMarker>({ ...FIRST, kind: name, position: vector, rotationY, grounded: off, ...LAST }, [
    "id",
    "kind",
    "position",
  ]),
  lights: record<SceneLight>(
    {
      ...FIRST,
      type: unless("point", choice("point", "spot")),
      position: vector,
      color,
      intensity: number(0),
      range: number(0.01),
      direction,
      angle: number(0.01, Math.PI / 2),
      penumbra: number(0, 1),
      ...LAST,
    },
    ["id", "position"],
    checkLight,
  ),
  volumes: record<SceneVolume>(
    {
      ...FIRST,
      kind: name,
      shape: choice("box", "sphere", "cylinder"),
      position: vector,
      rotationY,
      size: list(number(0.01, 100_000), 3, 3),
      ...LAST,
    },
    ["id", "kind", "shape", "position", "size"],
    checkVolume,
  ),
  paths: record<ScenePath>(
    { ...FIRST, kind: name, width: number(0.1, 200), closed: off, points: list(vector, 2, 10_000), ...LAST },
    ["id", "kind", "points"],
    checkRoad,
  ),
};
