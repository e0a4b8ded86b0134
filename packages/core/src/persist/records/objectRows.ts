import { freezeValue } from "../../codec/plainValue.js";
import type { SceneObject } from "../../state/sceneTypes.js";
import type { RuntimeObjectRow } from "./runtimeRows.js";

/** A placed object, with what only a row says of it. */
type PlacedObject = SceneObject & Pick<RuntimeObjectRow, "parentSpace">;

/**
 * A live world's placed object as a command world's row. Its `state` becomes `flags`.
 * @capability Store a placed object in a command world's chunk
 */
export function toRuntimeObjectRow(object: PlacedObject): RuntimeObjectRow {
  const { instanceId, catalogId, position, rotationY, state } = object;
  const row: RuntimeObjectRow = { instanceId, catalogId, position: [...position], rotationY, ...extrasOf(object) };
  return state ? { ...row, flags: { ...state } } : row;
}

/** The reverse of `toRuntimeObjectRow`, as a frozen copy. */
export function fromRuntimeObjectRow(row: RuntimeObjectRow): PlacedObject {
  const { instanceId, catalogId, position, rotationY = 0, flags } = row;
  const object = { instanceId, catalogId, position, rotationY, ...extrasOf(row) };
  return freezeValue(flags ? { ...object, state: flags } : object, "The object");
}

function extrasOf({
  parentSpace,
  slots,
}: PlacedObject | RuntimeObjectRow): Pick<PlacedObject, "parentSpace" | "slots"> {
  return { ...(parentSpace !== undefined && { parentSpace }), ...(slots && { slots: freezeValue(slots, "slots") }) };
}
