import {
  checkChoice,
  checkList,
  checkNumber,
  checkOptions,
  checkString,
  isPlainObject,
  MAX_ASSET_BOXES,
} from "@jgengine/core/internal";

/** Throws the first fault of a rule's `boxes`. */
export function checkBoxes(name: string, given: unknown): void {
  if (Array.isArray(given)) {
    if (given.length < 1 || given.length > MAX_ASSET_BOXES)
      throw new RangeError(`${name} must list 1 to ${MAX_ASSET_BOXES} boxes, not ${given.length}.`);
    for (const [index, box] of given.entries()) checkBox(`${name}[${index}]`, box);
  } else if (isPlainObject(given)) {
    checkOptions(name, given, ["cellSize", "skipNodes", "maxLedge"]);
    const { cellSize = 1, skipNodes = [], maxLedge = 0 } = given;
    checkNumber(`${name}.cellSize`, cellSize, 0.01);
    checkNumber(`${name}.maxLedge`, maxLedge, 0);
    for (const node of checkList(`${name}.skipNodes`, skipNodes as string[]))
      checkString(`Each of ${name}.skipNodes`, node);
  } else checkChoice(`${name}, unless it is a list or an object,`, given, ["fit"]);
}

function checkBox(name: string, box: unknown): void {
  const [min, max] = isPlainObject(box) ? [box.min, box.max] : [];
  if (!Array.isArray(min) || !Array.isArray(max) || min.length !== 3 || max.length !== 3)
    throw new TypeError(`${name} must be { "min": [x, y, z], "max": [x, y, z] }.`);
  checkOptions(name, box as object, ["min", "max"]);
  for (const axis of [0, 1, 2])
    checkNumber(`${name}.max[${axis}]`, max[axis], checkNumber(`${name}.min[${axis}]`, min[axis]));
}
