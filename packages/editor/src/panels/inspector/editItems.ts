import type { Vec3 } from "@jgengine/core";
import type { EditorCommand, EditorSession, SceneEntry } from "@jgengine/core/scene";
import { ancestorsOf } from "../../itemTree.js";
import { patchBetween, readKey, type Update, withKey } from "../fields/fieldSpec.js";

/** The command that changes one field of some items. Their children move, turn and scale with them, as in a drag. */
export function editItems(session: EditorSession, ids: readonly string[], key: string, update: Update): EditorCommand {
  if (key === "parent") return { type: "reparent", ids, parent: (update(undefined) as string | undefined) ?? null };
  const chosen = new Set(ids);
  const carries: EditorCommand[] = [];
  const patches: EditorCommand[] = [];
  for (const id of ids) {
    const entry = session.get(id);
    if (!entry) continue;
    const old = readKey(entry.item, key);
    const value = update(old);
    const isCarrier = session.children(id).length > 0 && !ancestorsOf(session, id).some((above) => chosen.has(above));
    const carry = isCarrier && carryOf(key, old, value);
    if (carry) carries.push({ type: "transform", ids: [id], ...carry });
    const patch = { ...patchBetween(entry.item, withKey(entry.item, key, value)), ...knockOn(entry, key, value) };
    patches.push({ type: "patch", ids: [id], patch });
  }
  const commands = [...carries, ...patches];
  return commands.length === 1 ? commands[0] : { type: "batch", commands };
}

function carryOf(
  key: string,
  old: unknown,
  value: unknown,
): { translate?: Vec3; rotateY?: number; scale?: number } | null {
  if (key === "rotationY") return { rotateY: Number(value ?? 0) - Number(old ?? 0) };
  if (key === "scale") return { scale: Number(value ?? 1) / Number(old ?? 1) };
  if (key !== "position") return null;
  const [from, to] = [old as Vec3, value as Vec3];
  return { translate: [to[0] - from[0], to[1] - from[1], to[2] - from[2]] };
}

/** What else must change for the item to stay valid. */
function knockOn({ section, item }: SceneEntry, key: string, value: unknown): object {
  if (section === "lights" && key === "type" && value !== "spot")
    return { direction: null, angle: null, penumbra: null };
  if (section !== "volumes" || (key !== "shape" && key !== "size")) return {};
  const shape = key === "shape" ? value : item.shape;
  const size = key === "size" ? (value as Vec3) : item.size;
  const tied = shape === "sphere" ? [0, 1, 2] : shape === "cylinder" ? [0, 2] : [];
  const across = size[tied.find((axis) => size[axis] !== item.size[axis]) ?? 0];
  return { size: size.map((side, axis) => (tied.includes(axis) ? across : side)) };
}
