import { freezeValue } from "../../codec/plainValue.js";
import type { SceneObject } from "../../state/sceneTypes.js";
import type { RuntimeObjectRow } from "./runtimeRows.js";

/**
 * A live world's placed object as a command world's row. Its `state` becomes `flags`.
 * @capability Store a placed object in a command world's chunk
 */
export function toRuntimeObjectRow(object: SceneObject): RuntimeObjectRow {
  const { instanceId, catalogId, position, rotationY, state } = object;
  return { instanceId, catalogId, position: [...position], rotationY, ...(state && { flags: { ...state } }) };
}

/** The reverse of `toRuntimeObjectRow`, as a frozen copy. A live object has no `parentSpace`, so that is left out. */
export function fromRuntimeObjectRow(row: RuntimeObjectRow): SceneObject {
  const { instanceId, catalogId, position, rotationY = 0, flags } = row;
  return freezeValue({ instanceId, catalogId, position, rotationY, ...(flags && { state: flags }) }, "The object");
}
