import { describeValue } from "../../codec/plainValue.js";
import type { Vec3 } from "../../math/vec3.js";
import { generateStreets } from "../../world/city/generateStreets.js";
import type { PlanPoint } from "../../world/plan/planGeometry.js";
import { addItem, type CommandOf, patchItems, removeItems } from "./itemEdits.js";
import { SceneFault } from "./sceneFault.js";
import type { SceneStore } from "./sceneStore.js";
import { checked, forbid } from "./shapes.js";
import { tidy } from "./transformItem.js";

/** Lays generated streets as roads under a group, which keeps the rules as `meta.streets`. */
export function layStreetPaths(store: SceneStore, { id, rules = {} }: CommandOf<"generateStreets">): string[] {
  forbid(rules, ["sidewalkWidth", "elevation", "maxGrade"], "is not for roads, which lie on the scene's ground.");
  const network = checked(() => generateStreets(rules), "has bad rules. ");
  const point = ([x, z]: PlanPoint): Vec3 => [tidy(x), 0, tidy(z)];
  const position = point(network.rules.center);
  const group = store.get(id)?.item;
  if (!group) addItem(store, { type: "add", section: "markers", item: { id, kind: "group", position } });
  else if (!group.meta?.streets)
    throw new SceneFault(`names ${describeValue(id)}, which is not a group of streets.`, "duplicate-id");
  patchItems(store, [id], { position, rotationY: null, meta: { ...group?.meta, streets: rules } });
  // What an author has put in the group stays.
  removeItems(store, { ids: store.children(id).filter((child) => store.get(child)?.item.meta?.street) });
  for (const [index, { from, to, width, class: street }] of network.streets.entries()) {
    const usual = `${id.slice(0, 170)}-street-${index + 1}`;
    const points = [from, to].map((end) => point(network.junctions[end].position));
    const item = {
      id: store.get(usual) ? store.freeId(usual) : usual,
      kind: "road",
      width,
      points,
      parent: id,
      meta: { street },
    };
    addItem(store, { type: "add", section: "paths", item });
  }
  return [id];
}
