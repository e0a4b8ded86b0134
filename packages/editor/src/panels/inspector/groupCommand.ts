import type { EditorCommand, EditorSession, SceneEntry } from "@jgengine/core/scene";
import { ancestorsOf } from "../../itemTree.js";

/** The command that puts some items under a new group, which stands in their middle. */
export function groupCommand(session: EditorSession, entries: readonly SceneEntry[]): EditorCommand {
  const chosen = new Set(entries.map(({ item }) => item.id));
  const tops = entries
    .map(({ item }) => item)
    .filter(({ id }) => !ancestorsOf(session, id).some((up) => chosen.has(up)));
  const places = tops.flatMap((item) => ("points" in item ? item.points : [item.position]));
  const middle = (axis: number): number =>
    Math.round((100 * places.reduce((sum, place) => sum + place[axis], 0)) / places.length) / 100;
  const parent = tops.every((item) => item.parent === tops[0].parent) ? tops[0].parent : undefined;
  let count = 1;
  while (session.get(`group-${count}`)) count++;
  const id = `group-${count}`;
  const item = { id, kind: "group", position: [middle(0), middle(1), middle(2)] as const, ...(parent && { parent }) };
  return {
    type: "batch",
    commands: [
      { type: "add", section: "markers", item },
      { type: "reparent", ids: tops.map((top) => top.id), parent: id },
    ],
  };
}
